import json
import re
import subprocess
import sys

import numpy as np
import pandas as pd
import pytest
from sklearn.metrics import roc_auc_score

from sscigene import evaluate, list_comparisons, load_comparison, summarise, train
from sscigene.analysis.comparison import agreement, curves, verdict_in_words
from sscigene.errors import DataError, SettingsError
from sscigene.models.gcn import Gcn
from tests.support import ROOT, wait_for

QUICK = {"models": ["gcn", "knn"], "settings": {"epochs": 20}}


@pytest.mark.parametrize(("protocol", "genes"), [("genome", 240), ("curated", 96), ("paper", 67)])
def test_all_models_meet_the_same_folds_of_the_protocols_genes(toy, protocol, genes):
    scores = evaluate(toy, protocol=protocol, repeats=2, **QUICK).scores
    folds = scores.pivot(index=["repeat", "gene"], columns="model", values="fold")
    assert folds.shape == (2 * genes, 3) and (folds.nunique(axis="columns") == 1).all()
    assert (folds.loc[0] != folds.loc[1]).any(axis=None)


def test_the_summary_curves_and_agreement_follow_from_the_scores(toy):
    comparison = evaluate(toy, drop_edges=[0, 1], **QUICK)
    summary = summarise(comparison).set_index(["drop_edges", "model"])
    scores = comparison.scores.query("drop_edges == 0")
    for model, rows in scores.groupby("model"):
        auroc = np.mean(
            [roc_auc_score(f["is_driver"], f["score"]) for _, f in rows.groupby("fold")]
        )
        row = summary.loc[0, model]
        assert row["auroc"] == pytest.approx(auroc, abs=1e-4)
        for kind, area in (("roc", row["auroc"]), ("pr", row["auprc"])):
            curve = curves(comparison, kind).query("model == @model")
            assert np.trapezoid(curve["mean"], curve["x"]) == pytest.approx(area, abs=0.01)
        assert row["gain"] == pytest.approx(row["auprc"] - summary.loc[(0, "degree"), "auprc"])
    assert summary.loc[(1, "degree"), "auroc"] == 0.5
    assert summary["fame_matched_auroc"].isna().all()  # offline: unknown, not zero
    assert 0 < agreement(comparison).loc["gcn", "knn"] < 1
    assert "gcn" in verdict_in_words(comparison)


def test_an_interrupted_comparison_resumes_with_the_same_result(toy, home, monkeypatch):
    whole, fit, calls = evaluate(toy, **QUICK), Gcn.fit, []

    def fail_once(self, *arguments, **options):
        calls.append(options["seed"])
        if len(calls) == 4:
            raise KeyboardInterrupt
        return fit(self, *arguments, **options)

    monkeypatch.setattr(Gcn, "fit", fail_once)
    with pytest.raises(KeyboardInterrupt):
        evaluate(toy, jobs=1, **QUICK)
    assert len(list_comparisons()) == 1
    next(home.glob("checkpoints/*/0-0-*")).write_bytes(b"cut short")
    pd.testing.assert_frame_equal(evaluate(toy, jobs=1, **QUICK).scores, whole.scores)
    assert calls[4:] == [calls[0], calls[3], calls[-1]] and not list(home.glob("checkpoints/*"))


def test_published_folds_give_the_known_figures_for_degree(pancancer, shared, mirror):
    path = shared / "benchmark" / "cpdb_folds.tsv"
    comparison = evaluate(pancancer, models=["degree"], protocol="curated", folds_file=str(path))
    mean = summarise(comparison).iloc[0]
    assert len(comparison.metrics) == 50
    assert (mean["auroc"], mean["auprc"]) == pytest.approx((0.785, 0.599), abs=0.003)
    egfr = comparison.scores.query("gene == 'EGFR'")["fold"].tolist()
    assert egfr == pd.read_csv(path, sep="\t", index_col=0).loc["EGFR"].tolist()

    mean = summarise(evaluate(pancancer, models=["degree"])).iloc[0]
    assert (mean["auprc"], mean["fame_matched_auroc"]) == pytest.approx((0.16, 0.57), abs=0.02)


def folds_text(rows=240):
    return "gene,first\n" + "".join(f"G{row},{row % 3 + 1}\n" for row in range(rows))


@pytest.mark.parametrize(
    "rewrite",
    [
        lambda text: re.sub(r"(.+),(.+)", r"\2,note,\1", text),
        lambda text: "\ufeff" + text.replace(",", ";").replace("\n", "\r\n"),
        lambda text: (
            "My folds\n\n# a note, at length\n" + text.replace(",", " \t").lower() + "\t\n"
        ),
    ],
)
def test_a_folds_file_is_read_however_it_was_saved(toy, tmp_path, rewrite):
    (path := tmp_path / "folds.csv").write_text(rewrite(folds_text()), encoding="utf-8")
    scores = evaluate(toy, models=["degree"], folds_file=str(path)).scores
    assert (scores["fold"] == scores["gene"].str[1:].astype(int) % 3).all()


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (folds_text() + "X,1", "Line 242 .* not a gene"),
        (folds_text() + "g7,1", "Line 242 .* twice"),
        (folds_text(30) + "G99,", "Line 32 .* whole fold number"),
        ("gene\nG1\nG2", "same number of folds"),
        (folds_text().partition("\n")[2], "needs a header"),
        ("", "holds no table"),
    ],
    ids=range(6),
)
def test_a_bad_folds_file_is_refused_with_its_line(toy, tmp_path, text, message):
    (path := tmp_path / "folds.csv").write_text(text)
    with pytest.raises(DataError, match=message):
        evaluate(toy, models=["degree"], folds_file=str(path))


def test_a_cluster_gives_the_same_result_even_if_a_worker_dies(toy, tmp_path):
    pytest.importorskip("distributed")
    info, dask = tmp_path / "scheduler.json", [sys.executable, "-m", "dask"]
    common = ["--host=127.0.0.1", "--no-dashboard", "--dashboard-address=127.0.0.1:0"]
    common.append(f"--scheduler-file={info}")
    commands = [["scheduler", "--port=0"], *2 * [["worker", "--no-nanny", "--nthreads=1"]]]
    processes = [subprocess.Popen([*dask, *command, *common], cwd=ROOT) for command in commands]
    options = {"models": ["ssci"], "repeats": 3, "settings": {"epochs": 40}}

    def kill_a_worker(progress):
        if 0.2 < progress.share_done < 0.9:
            processes[1].kill()

    try:
        wait_for(lambda: info.exists() and info.read_text().endswith("}"))
        address = json.loads(info.read_text())["address"]
        with sys.modules["distributed"].Client(address) as client:
            client.wait_for_workers(2, timeout=60)
        remote = evaluate(toy, scheduler=address, on_progress=kill_a_worker, **options)
        assert processes[1].wait(5) < 0
        ranking = train(toy, model="rf", repeats=2, scheduler=address).ranking
    finally:
        for process in processes:
            process.kill()
    pd.testing.assert_frame_equal(remote.scores, evaluate(toy, **options).scores, check_exact=True)
    pd.testing.assert_frame_equal(ranking, train(toy, model="rf", repeats=2).ranking)


def test_a_scheduler_address_that_makes_no_sense_gets_a_message(toy):
    pytest.importorskip("distributed")
    with pytest.raises(SettingsError, match="No Dask scheduler"):
        evaluate(toy, models=["degree"], scheduler="nonsense://127.0.0.1:1")


def test_a_comparison_of_format_1_opens_whole():
    comparison = load_comparison(ROOT / "tests" / "stored" / "comparison-format-1")
    assert set(summarise(comparison)["model"]) == {"knn", "degree"}
    assert (len(comparison.scores), len(comparison.dataset)) == (240, 120)
