"""The process behind a job: `python -m sscigene.runs.worker JOB_FOLDER`."""

import json
import sys
from contextlib import suppress
from dataclasses import asdict
from pathlib import Path

import psutil
from filelock import FileLock

import sscigene
from sscigene.errors import SscigeneError
from sscigene.evaluation.progress import Progress
from sscigene.runs.jobs import Job
from sscigene.storage import home, replace_text


def work(job: Job) -> None:
    def report(progress: Progress) -> None:
        with suppress(OSError):  # a missed update is no reason to stop
            replace_text(job.folder / "progress.json", json.dumps(asdict(progress)))

    # The dashboard gets the processor first.
    with suppress(psutil.AccessDenied):
        psutil.Process().nice(getattr(psutil, "BELOW_NORMAL_PRIORITY_CLASS", 10))
    action = sscigene.train if job.recipe.kind == "ranking" else sscigene.evaluate

    report(Progress("Waiting for an earlier training to finish"))
    with FileLock(home() / "training.lock"):
        report(Progress("Starting"))
        try:
            action(**job.recipe.model_dump(), out=job.destination, on_progress=report)
        except (SscigeneError, OSError) as error:
            replace_text(job.folder / "error.txt", str(error))


if __name__ == "__main__":
    work(Job(Path(sys.argv[1])))
