import os
import subprocess
import sys

import pytest

from sscigene import SscigeneError, candidates, list_runs, load_run, train
from sscigene.cli import main
from sscigene.runs.jobs import list_jobs, start_job
from sscigene.runs.recipe import Recipe
from tests.support import ROOT, wait_for


@pytest.mark.skipif(not hasattr(os, "fork"), reason="needs fork")
@pytest.mark.parametrize("fault", ["kill", "full"])
@pytest.mark.parametrize(
    "command",
    [
        "train --data mine --model degree --repeats 2 --folds 2",
        "data import new --base mine --positives {examples}/positives.csv --species human",
        "data fetch evidence",
    ],
    ids=["train", "import", "download"],
)
def test_a_fault_at_any_write_damages_nothing_and_a_retry_succeeds(
    fault, command, tmp_path, request
):
    examples = tmp_path / "examples"
    main(["data", "examples", str(examples)])
    parts = [f"--{part}={examples}/{part}.csv" for part in ("network", "features", "positives")]
    main(["data", "import", "mine", *parts])
    train("mine", model="degree", repeats=2)
    if "fetch" in command:
        request.getfixturevalue("mirror")
    arguments = command.format(examples=examples).split()
    done = subprocess.run(
        [sys.executable, "-m", "tests.faults", fault, *arguments],
        cwd=ROOT,
        capture_output=True,
        text=True,
    )
    assert done.returncode == 0 and "Traceback" not in done.stderr, done.stderr
    assert int(done.stdout.split()[-1]) >= 3


def test_two_jobs_started_at_once_both_finish():
    jobs = [start_job(Recipe(model="degree", seed=seed)) for seed in range(2)]
    wait_for(lambda: all(job.state == "finished" for job in jobs))
    assert sorted(run.recipe.seed for run in list_runs()) == [0, 1]
    (jobs[0].folder / "recipe.json").write_text("{")
    assert list_jobs() == jobs[1:]


def test_any_truncated_file_gets_a_message_and_hides_no_other_run(toy):
    whole, damaged = train(toy, model="knn", repeats=2), train(toy, repeats=2)
    for file in filter(os.path.isfile, damaged.folder.rglob("*")):
        content = file.read_bytes()
        file.write_bytes(content[: len(content) // 2])
        with pytest.raises(SscigeneError, match="damaged"):
            run = load_run(damaged.name)
            _ = run.ranking, run.metrics, run.dataset, run.contributions
        assert whole in list_runs() and len(candidates(whole)) == len(toy)
        file.write_bytes(content)
