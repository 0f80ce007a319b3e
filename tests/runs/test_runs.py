import csv
import errno
import io
import json

import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st

from sscigene import list_runs, load_run, train
from sscigene.data.dataset import Dataset
from sscigene.errors import RunError
from sscigene.runs.store import Run
from sscigene.spreadsheets import to_csv, unquote
from tests.support import ROOT, toy_dataset

QUICK = {"model": "ssci", "repeats": 2, "folds": 3, "settings": {"epochs": 5}}


def test_a_run_folder_holds_what_the_manual_says(toy, tmp_path):
    seen = []
    run = train(toy, out=tmp_path / "out", seed=7, on_progress=seen.append, **QUICK)
    record = json.loads((tmp_path / "out" / "run.json").read_text())
    assert (record["format_version"], record["seed"], record["settings"]["epochs"]) == (1, 7, 5)
    assert record["seconds_per_epoch"] > 0 and "torch" in record["package_versions"]
    assert record["input_hashes"] == toy.hashes() == run.dataset.hashes()
    assert {file.suffix for file in run.folder.rglob("*.*")} == {".json", ".csv", ".parquet"}
    assert sorted(run.ranking["gene"]) == sorted(toy.genes["gene"])
    assert {"model", "protocol", "repeat", "fold", "auroc", "auprc", "f1", "seconds"} <= {
        *run.metrics
    }
    assert len(run.metrics) == 6 and run.learned_edges["agreement"].between(0, 1).all()
    assert seen[-1].share_done == 1 and len(seen[-1].losses) == 5


def test_the_seed_alone_decides_the_csv(toy):
    first, again, other = (
        (train(toy, seed=seed, jobs=jobs, **QUICK).folder / "ranking.csv").read_bytes()
        for seed, jobs in [(1, 1), (1, 3), (2, 1)]
    )
    assert first == again != other


def test_degree_ranks_by_degree(toy):
    ranking = train(toy, model="degree").ranking
    degree = ranking["gene"].map(dict(zip(toy.genes["gene"], toy.degree, strict=True)))
    assert degree.is_monotonic_decreasing
    assert (ranking["rank_low"] == degree.rank(ascending=False, method="min")).all()


def test_a_run_is_never_overwritten(toy, tmp_path):
    (tmp_path / "out").mkdir()
    before = train(toy, model="degree", out=tmp_path / "out").record
    with pytest.raises(RunError, match="never overwritten"):
        train(toy, out=tmp_path / "out")
    assert load_run(tmp_path / "out").record == before


def test_a_full_disk_leaves_no_half_written_run(toy, home, monkeypatch):
    def fail(*_):
        raise OSError(errno.ENOSPC, "No space left on device")

    monkeypatch.setattr(Dataset, "write", fail)
    with pytest.raises(RunError, match="No space left"):
        train(toy, model="degree")
    assert list((home / "runs").iterdir()) == []


def test_a_damaged_run_is_named_and_hides_no_other(toy):
    broken, cut, whole = (train(toy, model="degree") for _ in range(3))
    (broken.folder / "run.json").write_text('{"format_ver')
    path = cut.folder / "ranking.csv"
    path.write_bytes(path.read_bytes()[:900])
    assert [run.name for run in list_runs()] == [whole.name, cut.name]
    assert broken.name in Run.problems()[0]
    with pytest.raises(RunError, match="damaged"):
        _ = load_run(cut.name).ranking


def test_odd_gene_names_survive_as_text():
    names = ["NA", "=1+1", "007", "'-x", 'a,"b"']
    run = train(toy_dataset(names=names), model="degree")
    assert set(names) <= set(run.ranking["gene"])
    assert b",'=1+1," in (run.folder / "ranking.csv").read_bytes()


@given(st.lists(st.text("=+-@'a,\t", min_size=1), min_size=1))
def test_no_exported_text_is_a_formula_and_quoting_can_be_undone(texts):
    exported = to_csv(pd.DataFrame({"text": texts, "number": -1})).decode()
    _, *rows = csv.reader(io.StringIO(exported))
    assert all(text[0] not in "=+-@\t" and number == "-1" for text, number in rows)
    assert unquote(pd.Series([text for text, _ in rows])).tolist() == texts


def test_a_run_of_format_1_opens_whole():
    run = load_run(ROOT / "tests" / "stored" / "run-format-1")
    assert run.recipe.model == "ssci" and run.dataset.cancer == "A"
    assert (len(run.ranking), len(run.metrics), run.dataset.features.shape) == (120, 6, (120, 6))
    assert run.dataset.is_driver.sum() == (run.ranking["label"] == "driver").sum() == 12
    assert (run.learned_edges["before"] == 1).sum() == len(run.dataset.edges)
