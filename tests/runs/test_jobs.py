import os
import subprocess
import sys

import psutil

from sscigene import list_runs
from sscigene.runs.jobs import list_jobs, start_first_job, start_job
from sscigene.runs.recipe import Recipe
from tests.support import ROOT, wait_for


def test_a_job_outlives_the_process_that_started_it():
    code = "from sscigene.runs.jobs import *; start_job(Recipe(model='degree'))"
    subprocess.run([sys.executable, "-c", code], cwd=ROOT, check=True)
    (job,) = list_jobs()
    wait_for(lambda: job.state != "running")
    assert job.state == "finished" and [run.name for run in list_runs()] == [job.name]


def test_the_first_job_starts_once_ever():
    start_first_job()
    start_first_job()
    (job,) = list_jobs()
    job.cancel()
    job.dismiss()
    start_first_job()
    assert job.recipe.model == "fusion" and list_jobs() == []


def test_a_job_shows_loss_and_time_left_makes_the_next_wait_and_can_be_cancelled():
    job = start_job(Recipe(model="ssci"))
    try:
        wait_for(lambda: job.progress.losses and job.progress.seconds_left)
        waiting = start_job(Recipe(data="pancancer"))
        wait_for(lambda: waiting.progress.stage.startswith("Waiting"))
    finally:
        job.cancel()
    wait_for(lambda: not psutil.pid_exists(int((job.folder / "pid").read_text())))
    assert job.state == "cancelled" and list_runs() == []

    wait_for(lambda: waiting.state == "failed")
    assert "Could not fetch CPDB_v34.tsv" in waiting.error


def test_a_killed_job_shows_as_failed_even_if_its_number_is_reused():
    job = start_job(Recipe())
    psutil.Process(int((job.folder / "pid").read_text())).kill()
    wait_for(lambda: job.state == "failed")
    (job.folder / "pid").write_text(str(os.getpid()))
    assert job.state == "failed" and "stopped unexpectedly" in job.error
