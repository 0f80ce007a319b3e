"""Run folders: written once, whole, and read by every later release."""

import json
import os
import re
import uuid
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from datetime import datetime
from functools import cached_property
from pathlib import Path
from typing import Any

import pandas as pd

from sscigene.data.dataset import Dataset
from sscigene.errors import RunError
from sscigene.runs.exports import to_csv, unquote
from sscigene.runs.recipe import Recipe
from sscigene.storage import FORMAT_VERSION, home, new_folder, visible_folders


@contextmanager
def _reading(folder: Path) -> Iterator[None]:
    try:
        yield
    except (OSError, ValueError, KeyError, TypeError) as error:
        raise RunError(f"The run in {folder} is damaged: {error}") from error


@dataclass(frozen=True, eq=False)
class Run:
    """A finished ranking. It holds a copy of its data set, so nothing outside can change it."""

    folder: Path
    record: dict[str, Any]  # run.json
    recipe: Recipe
    created: datetime

    @property
    def name(self) -> str:
        return self.folder.name

    @property
    def title(self) -> str:
        return f"{self.recipe.title} · {self.created.astimezone():%d %b %Y %H:%M:%S}"

    @cached_property
    def ranking(self) -> pd.DataFrame:
        """`rank`, `gene`, `input_name`, `score`, `label`, `rank_low` and `rank_high`."""
        names = ["gene", "input_name"]
        with _reading(self.folder):
            table = pd.read_csv(
                self.folder / "ranking.csv", dtype=dict.fromkeys(names, "str"), na_filter=False
            )
            if len(table) != self.record["genes"] or table["rank_high"].dtype.kind != "i":
                raise ValueError("ranking.csv is incomplete")
            return table.assign(**{name: unquote(table[name]) for name in names})

    @cached_property
    def metrics(self) -> pd.DataFrame:
        """How each fold ranked its held-out drivers, beside the degree baseline."""
        with _reading(self.folder):
            return pd.read_csv(self.folder / "metrics.csv")

    @cached_property
    def dataset(self) -> Dataset:
        return Dataset.read(self.folder / "dataset")

    @cached_property
    def learned_edges(self) -> pd.DataFrame | None:
        """Each edge's strength `before` and `after` training, if the model learns the network."""
        path = self.folder / "learned_edges.parquet"
        if not path.exists():
            return None
        with _reading(self.folder):
            edges = pd.read_parquet(path)
        genes = self.dataset.genes["gene"].to_numpy()
        return edges.assign(source=genes[edges["source"]], target=genes[edges["target"]])


def runs_folder() -> Path:
    return home() / "runs"


def new_run_name(recipe: Recipe) -> str:
    parts = [f"{datetime.now():%Y%m%d-%H%M%S}", recipe.data, recipe.cancer, recipe.model]
    words = re.findall(r"\w+", " ".join(filter(None, parts)).lower(), re.ASCII)
    return "-".join([*words, uuid.uuid4().hex[:4]])


@contextmanager
def _writing(folder: Path) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise RunError(f"Cannot write the run to {folder}: {error.strerror or error}.") from error


def check_free(folder: Path) -> None:
    """Refuse, before any training, a place where the run could not be saved."""
    with _writing(folder):
        if folder.exists() and (folder.is_file() or any(folder.iterdir())):
            raise RunError(f"{folder} already exists, and runs are never overwritten.")
        if folder == Path.cwd() or os.path.ismount(folder):
            raise RunError(f"A run needs a folder of its own. Name a new one inside {folder}.")
        with new_folder(probe := folder.with_name(f".probe-{uuid.uuid4().hex}")):
            pass
        probe.rmdir()


def save_run(
    folder: Path,
    *,
    record: dict[str, Any],
    dataset: Dataset,
    ranking: pd.DataFrame,
    metrics: pd.DataFrame,
    learned_edges: pd.DataFrame | None,
) -> Run:
    record = {"format_version": FORMAT_VERSION, "genes": len(ranking), **record}
    with _writing(folder), new_folder(folder) as draft:
        (draft / "run.json").write_text(json.dumps(record, indent=2) + "\n", encoding="utf-8")
        (draft / "ranking.csv").write_bytes(to_csv(ranking))
        (draft / "metrics.csv").write_bytes(to_csv(metrics))
        dataset.write(draft / "dataset")
        if learned_edges is not None:
            learned_edges.to_parquet(draft / "learned_edges.parquet", compression="zstd")
    return load_run(folder)


def load_run(run: str | Path) -> Run:
    """Open a run by its name in `list_runs`, or by its folder."""
    places = (runs_folder() / run, Path(run).expanduser().absolute())
    folder = next((place for place in places if place.is_dir()), None)
    if folder is None:
        raise RunError(f"There is no run {str(run)!r}.")
    with _reading(folder):
        record = json.loads((folder / "run.json").read_bytes())
        if record["format_version"] > FORMAT_VERSION:
            raise RunError(f"The run in {folder} needs a newer version of sscigene.")
        recipe = Recipe(**{name: record[name] for name in Recipe.model_fields if name in record})
        return Run(folder, record, recipe, datetime.fromisoformat(record["created"]))


def list_runs() -> list[Run]:
    """The runs that open, newest first."""
    runs = []
    for folder in visible_folders(runs_folder()):
        with suppress(RunError):
            runs.append(load_run(folder))
    return sorted(runs, key=lambda run: run.created, reverse=True)


def run_problems() -> list[str]:
    """Why each run that `list_runs` leaves out does not open."""
    problems = []
    for folder in visible_folders(runs_folder()):
        try:
            load_run(folder)
        except RunError as error:
            problems.append(str(error))
    return problems
