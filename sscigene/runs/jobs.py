"""Trainings in processes of their own. All state is on disk, so any tab can follow or cancel one.

A job's folder holds `recipe.json`, `pid`, `progress.json`, `log.txt` and, if it ended badly,
`cancelled` or `error.txt`. It becomes the run of the same name.
"""

import json
import os
import shutil
import subprocess
import sys
import threading
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Literal

import psutil
from filelock import FileLock
from pydantic import TypeAdapter

import sscigene
from sscigene.evaluation.progress import Progress
from sscigene.runs.recipe import Contest, Recipe
from sscigene.runs.store import Comparison, Run, new_name
from sscigene.storage import home, replace_text, visible_folders

State = Literal["running", "finished", "cancelled", "failed"]
_PLANS: TypeAdapter[Recipe | Contest] = TypeAdapter(Recipe | Contest)


@dataclass(frozen=True)
class Job:
    folder: Path

    @property
    def name(self) -> str:
        return self.folder.name

    @cached_property
    def recipe(self) -> Recipe | Contest:
        return _PLANS.validate_json((self.folder / "recipe.json").read_bytes())

    @property
    def destination(self) -> Path:
        return (Run if isinstance(self.recipe, Recipe) else Comparison).shelf() / self.name

    @property
    def state(self) -> State:
        # In this order, a job that finishes between the checks cannot pass for a failed one.
        alive = self._process() is not None
        if self.destination.exists():
            return "finished"
        if (self.folder / "cancelled").exists():
            return "cancelled"
        return "running" if alive else "failed"

    @property
    def progress(self) -> Progress:
        with suppress(OSError, ValueError):
            return Progress(**json.loads((self.folder / "progress.json").read_bytes()))
        return Progress("Starting")

    @property
    def error(self) -> str:
        with suppress(OSError):
            return (self.folder / "error.txt").read_text(encoding="utf-8")
        return (
            "It stopped unexpectedly; the computer may have shut down or run out of memory. "
            f"Details may be in {self.folder / 'log.txt'}."
        )

    def cancel(self) -> None:
        (self.folder / "cancelled").touch()
        with suppress(psutil.NoSuchProcess):
            if process := self._process():
                # On Windows, a virtual environment's python starts the real one as its child.
                for each in [*process.children(recursive=True), process]:
                    each.kill()

    def dismiss(self) -> None:
        """Forget a job that has ended. Its run, if any, stays."""
        shutil.rmtree(self.folder, ignore_errors=True)

    def _process(self) -> psutil.Process | None:
        with suppress(OSError, ValueError, psutil.Error):
            process = psutil.Process(int((self.folder / "pid").read_text()))
            # After a restart, the number may belong to some other program.
            if any(self.name in argument for argument in process.cmdline()):
                return process
        return None


def _jobs_folder() -> Path:
    return home() / "jobs"


def list_jobs() -> list[Job]:
    """Oldest first."""
    folders = visible_folders(_jobs_folder())
    jobs = []
    for job in map(Job, folders):
        with suppress(OSError, ValueError):  # dismissed this moment, or damaged
            if (job.folder / "pid").exists() and job.recipe:
                jobs.append(job)
    return jobs


def start_job(recipe: Recipe | Contest) -> Job:
    """Start training and return at once. The job outlives this process."""
    folder = _jobs_folder() / new_name(recipe)
    replace_text(folder / "recipe.json", recipe.model_dump_json())
    with (folder / "log.txt").open("wb") as log:
        process = subprocess.Popen(
            [sys.executable, "-m", "sscigene.runs.worker", folder],
            cwd=Path(sscigene.__file__).parents[1],  # finds the package in an uninstalled checkout
            env=os.environ | _absolute_locations(),
            stdin=subprocess.DEVNULL,
            stdout=log,
            stderr=log,
            start_new_session=True,
            creationflags=getattr(subprocess, "CREATE_NO_WINDOW", 0),
        )
    threading.Thread(target=process.wait, daemon=True).start()
    replace_text(folder / "pid", str(process.pid))
    return Job(folder)


def _absolute_locations() -> dict[str, str]:
    """The settings that may be relative to a working folder which the worker does not share."""
    locations = {"SSCIGENE_HOME": str(home())}
    if os.path.isdir(mirror := os.environ.get("SSCIGENE_MIRROR", "")):
        locations["SSCIGENE_MIRROR"] = os.path.abspath(mirror)
    return locations


def start_first_job() -> None:
    """Start the default run, once ever, unless the user has already asked for one."""
    with FileLock(home() / "first-run.lock"):
        started_before = (marker := home() / "first-run-started").exists()
        if not started_before and not any(job.recipe.kind == "ranking" for job in list_jobs()):
            start_job(Recipe())
            marker.touch()
