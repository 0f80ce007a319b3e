import subprocess
import sys

import pandas as pd
import pytest

from sscigene.cli import main
from tests.support import ROOT


def test_fetch_train_and_list_on_real_data(mirror, capsys, home):
    assert main(["data", "fetch", "pancancer"]) == main(["data", "list"]) == 0
    assert "13,627 genes" in capsys.readouterr().out
    options = "--data pancancer --model ssci --epochs 15 --folds 2 --repeats 2 --set hidden=16"
    assert main(["train", *options.split()]) == 0
    printed = capsys.readouterr()
    (folder,) = (home / "runs").iterdir()
    assert printed.out == f"{folder}\n" and "Top new candidates" in printed.err
    metrics = pd.read_csv(folder / "metrics.csv")
    assert metrics["auprc"].mean() > metrics["degree_auprc"].mean() + 0.03
    assert main(["runs", "list"]) == 0 and folder.name in capsys.readouterr().out


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("train --data nope", "Choose from: starter"),
        ("train --model nope", "Choose from: fusion"),
        ("train --cancer XYZ", "LUAD"),
        ("train --model ssci --epochs 0", "epochs cannot be 0"),
        ("train --seed -1", "seed cannot be -1"),
        ("train --preset best", "'default' or 'paper'"),
        ("train --negatives curated", "no curated list"),
        ("train --cancer PAAD --folds 8", "8 folds need 16 known drivers"),
        ("train --set colour=red", "no setting 'colour'"),
        ("train --model ssci --set dropout=nan", "dropout cannot be"),
        ("train --model ssci --device cuda:9", "no GPU"),
        ("evaluate --model gcn --protocol curated", "no curated list"),
        ("evaluate --drop-edges 20", "drop_edges cannot be 20"),
        ("evaluate --folds missing.tsv", "Cannot read missing.tsv"),
        ("evaluate --set colour=red", "None of these models"),
        ("evaluate --model deep-lc:layers=5", "layers cannot be"),
        ("data fetch ../x", "no data set"),
        ("data import ../x --positives none.txt", "cannot be called"),
        ("data import mine", "Give a network"),
        ("data import mine --positives none.txt", "Cannot read none.txt"),
        ("data build mine", "Give a MAF"),
        ("data build mine --maf a --maf b", "need a cancer type each"),
        ("enrich none.txt", "Cannot read none.txt"),
        ("runs report nothing", "no run 'nothing'"),
        ("data fetch pancancer", "Could not fetch"),
    ],
)
def test_a_mistake_gets_one_plain_message(arguments, message, capsys, home):
    assert main(arguments.split()) == 2
    (line,) = capsys.readouterr().err.splitlines()
    assert message in line and not list(home.glob("runs/*"))


def test_help_and_browsing_import_nothing_heavy():
    code = f"""
import sys, sscigene.cli
assert "pandas" not in sys.modules
import sscigene.ui.gene_search, sscigene.ui.network_view, sscigene.analysis.confidence
run = sscigene.load_run({str(ROOT / "tests/stored/run-format-1")!r})
assert len(sscigene.candidates(run))
assert not {{"torch", "sklearn", "gensim"}} & set(sys.modules)
"""
    subprocess.run([sys.executable, "-c", code], cwd=ROOT, check=True)
