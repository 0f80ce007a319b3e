"""Result folders: written once, whole, and read by every later release."""

import json
import os
import re
import uuid
from collections.abc import Iterator, Mapping
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from datetime import datetime
from functools import cached_property
from pathlib import Path
from typing import Any, ClassVar, Self

import pandas as pd

from sscigene.data.dataset import Dataset, named_edges
from sscigene.errors import RunError
from sscigene.runs.recipe import Contest, Plan, Recipe
from sscigene.spreadsheets import to_csv, unquote
from sscigene.storage import FORMAT_VERSION, home, new_folder, remove_folder, visible_folders


@contextmanager
def _reading(folder: Path) -> Iterator[None]:
    try:
        yield
    except (OSError, ValueError, KeyError, TypeError) as error:
        raise RunError(f"The run in {folder} is damaged: {error}") from error


@contextmanager
def _writing(folder: Path) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise RunError(f"Cannot write the run to {folder}: {error.strerror or error}.") from error


def new_name(plan: Plan) -> str:
    about = f"{plan.data} {plan.cancer or ''} {plan.method}".lower()
    words = re.findall(r"[a-z0-9]+", about)[:6]
    return "-".join([f"{datetime.now():%Y%m%d-%H%M%S}", *words, uuid.uuid4().hex[:4]])


@dataclass(frozen=True, eq=False)
class Result:
    """A finished folder. It holds a copy of its data set, so nothing outside can change it."""

    SHELF: ClassVar[str]
    PLAN: ClassVar[type[Plan]]

    folder: Path
    record: dict[str, Any]  # run.json
    recipe: Plan
    created: datetime

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Result) and (self.folder, self.created) == (
            other.folder,
            other.created,
        )

    def __hash__(self) -> int:
        return hash(self.folder)

    @property
    def name(self) -> str:
        return self.folder.name

    @property
    def title(self) -> str:
        return f"{self.recipe.title} · {self.created.astimezone():%d %b %Y %H:%M:%S}"

    @cached_property
    def metrics(self) -> pd.DataFrame:
        """How each fold ranked its held-out drivers."""
        with _reading(self.folder):
            table = pd.read_csv(self.folder / "metrics.csv")
            if table.empty or table["seconds"].isna().any():
                raise ValueError("metrics.csv is incomplete")
            return table

    @cached_property
    def dataset(self) -> Dataset:
        return Dataset.read(self.folder / "dataset")

    def delete(self) -> None:
        remove_folder(self.folder)

    @classmethod
    def shelf(cls) -> Path:
        return home() / cls.SHELF

    @classmethod
    def free_folder(cls, plan: Plan, out: str | Path | None) -> Path:
        """Where to save. Refuses, before any training, a place that would not do."""
        folder = Path(out).expanduser().resolve() if out else cls.shelf() / new_name(plan)
        with _writing(folder):
            if folder.exists() and (folder.is_file() or any(folder.iterdir())):
                raise RunError(f"{folder} already exists, and runs are never overwritten.")
            if folder == Path.cwd() or os.path.ismount(folder):
                raise RunError(f"A run needs a folder of its own. Name a new one inside {folder}.")
            probe = folder.with_name(f".probe-{uuid.uuid4().hex}")
            probe.mkdir(parents=True)
            probe.rmdir()
        return folder

    @classmethod
    def save(
        cls,
        folder: Path,
        record: dict[str, Any],
        dataset: Dataset,
        tables: Mapping[str, pd.DataFrame | None],
    ) -> Self:
        with _writing(folder), new_folder(folder) as draft:
            (draft / "run.json").write_text(json.dumps(record, indent=2) + "\n", encoding="utf-8")
            dataset.write(draft / "dataset")
            for name, table in tables.items():
                if table is not None and name.endswith(".csv"):
                    (draft / name).write_bytes(to_csv(table))
                elif table is not None:
                    table.to_parquet(draft / name, compression="zstd", index=False)
        return cls.load(folder)

    @classmethod
    def load(cls, name: str | Path) -> Self:
        """Open a saved result by its name, or by its folder."""
        places = (cls.shelf() / name, Path(name).expanduser().absolute())
        folder = next((place for place in places if place.is_dir()), None)
        if folder is None:
            raise RunError(f"There is no run {str(name)!r}.")
        with _reading(folder):
            record = json.loads((folder / "run.json").read_bytes())
            if record["format_version"] > FORMAT_VERSION:
                raise RunError(f"The run in {folder} needs a newer version of sscigene.")
            if record["kind"] != cls.PLAN.model_fields["kind"].default:
                raise RunError(f"{folder} holds a {record['kind']}.")
            plan = cls.PLAN(**{key: record[key] for key in cls.PLAN.model_fields if key in record})
            return cls(folder, record, plan, datetime.fromisoformat(record["created"]))

    @classmethod
    def all(cls) -> list[Self]:
        """The saved results that open, newest first."""
        results = []
        for folder in visible_folders(cls.shelf()):
            with suppress(RunError):
                results.append(cls.load(folder))
        return sorted(results, key=lambda result: result.created, reverse=True)

    @classmethod
    def problems(cls) -> list[str]:
        """Why each result that `all` leaves out does not open."""
        problems = []
        for folder in visible_folders(cls.shelf()):
            try:
                cls.load(folder)
            except RunError as error:
                problems.append(str(error))
        return problems


class Run(Result):
    """One ranking of all genes."""

    SHELF, PLAN = "runs", Recipe
    recipe: Recipe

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
    def contributions(self) -> pd.DataFrame | None:
        """What each kind of evidence adds to the score of each data set row, for `fusion`."""
        return self._optional("contributions.parquet")

    @cached_property
    def learned_edges(self) -> pd.DataFrame | None:
        """Each edge's strength `before` and `after` training, if the model learns the network."""
        if (edges := self._optional("learned_edges.parquet")) is None:
            return None
        return named_edges(edges, self.dataset.genes["gene"])

    def _optional(self, name: str) -> pd.DataFrame | None:
        with _reading(self.folder):
            return pd.read_parquet(self.folder / name) if (self.folder / name).exists() else None


class Comparison(Result):
    """Several models scored on identical folds."""

    SHELF, PLAN = "comparisons", Contest
    recipe: Contest

    @cached_property
    def scores(self) -> pd.DataFrame:
        """Every held-out gene's `score` and `is_driver`, by model, `drop_edges` and fold."""
        with _reading(self.folder):
            return pd.read_parquet(self.folder / "scores.parquet")


load_run, list_runs = Run.load, Run.all
load_comparison, list_comparisons = Comparison.load, Comparison.all
