"""What users stored with any release must open. Never regenerate `tests/stored`."""

import shutil

from sscigene import candidates, load_dataset, load_run, train, write_report
from tests.support import ROOT

STORED = ROOT / "tests" / "stored"


def test_a_stored_data_set_opens_whole_and_trains(home):
    shutil.copytree(STORED / "dataset-format-1", home / "own-data" / "stored")
    dataset, run = load_dataset("stored"), load_run(STORED / "fusion-run-format-1")
    assert dataset.hashes() == run.record["input_hashes"] and len(dataset.reference) == 4
    assert (len(dataset), dataset.is_driver.sum(), dataset.is_human) == (60, 12, False)
    assert len(train("stored", repeats=2).ranking) == 60


def test_stored_runs_are_explained_and_reported(tmp_path):
    fusion, ssci = (load_run(STORED / name) for name in ("fusion-run-format-1", "run-format-1"))
    table = candidates(fusion)
    assert (table.filter(regex="^from_").sum(axis=1) - table["score"]).abs().max() < 0.01
    for run in (fusion, ssci):
        page, _ = write_report(run, 10, out=tmp_path)
        assert run.record["input_hashes"]["edges"] in page.read_text(encoding="utf-8")
