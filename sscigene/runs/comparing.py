"""From a contest to a saved comparison."""

import time
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

import joblib
import numpy as np
import pandas as pd

from sscigene.data.catalog import load_dataset
from sscigene.data.dataset import Dataset
from sscigene.data.public_tables import publication_counts
from sscigene.data.tables import open_table
from sscigene.data.text_files import MOST_SMALL_BYTES
from sscigene.errors import DownloadError, SettingsError
from sscigene.evaluation.crossfit import CrossFit, FittedSplit, in_order
from sscigene.evaluation.metrics import fold_metrics
from sscigene.evaluation.negatives import ExampleChooser
from sscigene.evaluation.progress import OnProgress, Progress, Tracker, download_progress
from sscigene.evaluation.protocols import protocol_splits, without_edges
from sscigene.evaluation.splits import Split
from sscigene.models.base import Model
from sscigene.models.registry import create_model, model_class
from sscigene.runs.checkpoints import Checkpoints
from sscigene.runs.provenance import record_of, typical
from sscigene.runs.recipe import Contest
from sscigene.runs.store import Comparison


@dataclass(frozen=True)
class _Heat:
    """One model on one version of the network."""

    name: str
    dropped: float
    task: CrossFit
    checkpoints: Checkpoints


def create_entrants(contest: Contest) -> dict[str, Model]:
    """Each model, written `name` or `name:setting=value,...`, with the shared settings it has."""
    models, unused = {}, set(contest.settings)
    for entrant in contest.entrants:
        name, _, own = entrant.partition(":")
        fields = model_class(name).model_fields
        settings = {key: value for key, value in contest.settings.items() if key in fields}
        settings |= dict(pair.partition("=")[::2] for pair in own.split(",") if pair)
        models[entrant] = create_model(name, contest.preset, settings)
        unused -= fields.keys()
    if unused := unused - {"epochs"}:
        raise SettingsError(f"None of these models has a setting {min(unused)!r}.")
    return models


def estimate_seconds(contest: Contest, dataset: Dataset) -> float:
    """Roughly how long a contest takes on this machine."""
    fits = contest.fold_count() * (contest.repeats or 1) * len(contest.drop_edges)
    seconds = sum(model.seconds_per_fit(dataset) for model in create_entrants(contest).values())
    inferring = 60 if contest.protocol == "paper" and not dataset.disease else 0
    return 10 + inferring + fits * seconds / min(contest.jobs or joblib.cpu_count(), fits)


def evaluate(
    data: str | Dataset = "starter",
    *,
    out: str | Path | None = None,
    on_progress: OnProgress | None = None,
    **choices: Any,
) -> Comparison:
    """Score models on identical folds, beside the degree baseline. Resumes if interrupted.

    `choices` are the fields of `Contest`: `models`, `protocol`, `folds` or `folds_file`,
    `repeats`, `drop_edges`, `cancer`, `preset`, `seed`, `device`, `jobs`, `scheduler` and
    `settings`.

    >>> evaluate("starter", models=["knn"]).metrics["model"].unique().tolist()
    ['knn', 'degree']
    """
    started, report = time.perf_counter(), on_progress or (lambda progress: None)
    contest = Contest.of(data=data if isinstance(data, str) else data.name, **choices)
    models = create_entrants(contest)
    folder = Comparison.free_folder(contest, out)
    fold_table = _read_folds(Path(contest.folds_file)) if contest.folds_file else None
    if isinstance(data, str):
        data = load_dataset(data, progress=download_progress(report))
    dataset = data.for_cancer(contest.cancer)

    report(Progress("Choosing negatives and folds"))
    splits = protocol_splits(
        dataset,
        contest.protocol,
        folds=contest.fold_count(),
        repeats=contest.repeats,
        fold_table=fold_table,
        preset=contest.preset,
        seed=contest.seed,
    )
    papers, heats = _papers(dataset), list(_heats(contest, models, dataset))
    results = _run_heats(contest, heats, splits, report)

    metrics = [
        {"model": heat.name, "protocol": contest.protocol, "drop_edges": heat.dropped}
        | fold_metrics(dataset, each.split, each.fit.scores, papers)
        | {"seconds": each.seconds}
        for heat, each in results
    ]
    record = record_of(contest, dataset, started) | {
        "folds": splits[-1].fold + 1,
        "repeats": splits[-1].repeat + 1,
        "model_settings": {name: model.model_dump() for name, model in models.items()},
        "seconds_per_epoch": {
            name: typical(each.fit.seconds_per_epoch for heat, each in results if heat.name == name)
            for name in models
        },
    }
    tables = {
        "metrics.csv": pd.DataFrame(metrics).round(5),
        "scores.parquet": pd.concat(_held_out_scores(*result) for result in results),
    }
    comparison = Comparison.save(folder, record, dataset, tables)
    for heat in heats:
        heat.checkpoints.discard()
    return comparison


def _read_folds(path: Path) -> pd.DataFrame:
    table = open_table(path, MOST_SMALL_BYTES)
    return table.text().rename(columns=table.names)


def _heats(contest: Contest, models: dict[str, Model], dataset: Dataset) -> Iterator[_Heat]:
    # The splits hold only the protocol's negatives, so a model trains against all of those.
    chooser = ExampleChooser.of(dataset, "unlabelled", preset=contest.preset, seed=contest.seed)
    for dropped in sorted(set(contest.drop_edges)):
        thinned = without_edges(dataset, dropped, contest.seed)
        shared = thinned.hashes(), contest.seed, contest.device
        for name, model in models.items():
            task = CrossFit(model, thinned, chooser, contest.seed, contest.device)
            yield _Heat(name, dropped, task, Checkpoints.of(name, model.model_dump(), *shared))


def _run_heats(
    contest: Contest, heats: list[_Heat], splits: list[Split], report: OnProgress
) -> list[tuple[_Heat, FittedSplit]]:
    kept = [[heat.checkpoints.load(split) for split in splits] for heat in heats]
    costs = [
        heat.task.model.seconds_per_fit(heat.task.dataset)
        for heat, folds in zip(heats, kept, strict=True)
        for _ in range(folds.count(None))
    ]
    tracker, results = Tracker(costs, report), []
    for heat, folds in zip(heats, kept, strict=True):
        finished = list(filter(None, folds))
        missing = [split for split, fold in zip(splits, folds, strict=True) if fold is None]
        for each in heat.task.run(missing, tracker, jobs=contest.jobs, scheduler=contest.scheduler):
            heat.checkpoints.save(each)
            finished.append(replace(each, fit=replace(each.fit, edges=None, contributions=None)))
        results += [(heat, each) for each in in_order(finished)]
    return results


def _papers(dataset: Dataset) -> np.ndarray:
    """Each gene's publication count. Offline they are unknown, and so is fame-matched AUROC."""
    with suppress(DownloadError):
        if dataset.is_human:
            return dataset.genes["gene"].map(publication_counts()).to_numpy(float)
    return np.full(len(dataset), np.nan)


def _held_out_scores(heat: _Heat, fitted: FittedSplit) -> pd.DataFrame:
    split, dataset = fitted.split, heat.task.dataset
    return pd.DataFrame(
        {
            "model": heat.name,
            "drop_edges": heat.dropped,
            "repeat": split.repeat,
            "fold": split.fold,
            "gene": dataset.genes["gene"].array[split.held_out],
            "is_driver": dataset.is_driver[split.held_out],
            "score": fitted.fit.scores[split.held_out].astype(np.float32),
        }
    )
