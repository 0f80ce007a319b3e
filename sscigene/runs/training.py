"""From a recipe to a saved run."""

import time
from pathlib import Path
from typing import Any

import pandas as pd

from sscigene.data.catalog import load_dataset
from sscigene.data.dataset import Dataset
from sscigene.evaluation.crossfit import CrossFit, FittedSplit, in_order
from sscigene.evaluation.metrics import fold_metrics
from sscigene.evaluation.negatives import ExampleChooser, check_labels
from sscigene.evaluation.progress import OnProgress, Progress, Tracker, download_progress
from sscigene.evaluation.ranking import (
    out_of_fold_contributions,
    out_of_fold_scores,
    rank_genes,
    summarise_edges,
)
from sscigene.evaluation.splits import stratified_splits
from sscigene.models.registry import create_model
from sscigene.runs.provenance import record_of, typical
from sscigene.runs.recipe import Recipe
from sscigene.runs.store import Run


def train(
    data: str | Dataset = "starter",
    *,
    out: str | Path | None = None,
    on_progress: OnProgress | None = None,
    **choices: Any,
) -> Run:
    """Rank every gene of a data set, save the run and return it.

    `choices` are the fields of `Recipe`: `model`, `cancer`, `preset`, `negatives`, `folds`,
    `repeats`, `seed`, `device`, `jobs`, `scheduler`, and the model's own `settings`.

    >>> run = train("starter", model="gcn", cancer="BRCA", repeats=2, settings={"epochs": 2})
    >>> list(run.ranking.columns[:4])
    ['rank', 'gene', 'input_name', 'score']
    """
    started, report = time.perf_counter(), on_progress or (lambda progress: None)
    recipe = Recipe.of(data=data if isinstance(data, str) else data.name, **choices)
    model = create_model(recipe.model, recipe.preset, recipe.settings)
    folder = Run.free_folder(recipe, out)
    if isinstance(data, str):
        data = load_dataset(data, progress=download_progress(report))
    dataset = data.for_cancer(recipe.cancer)
    check_labels(dataset, recipe.negatives, recipe.folds)
    if not recipe.scheduler:
        model.fits_at_once(dataset, jobs=1, device=recipe.device)

    report(Progress("Preparing the network"))
    splits = stratified_splits(
        dataset, folds=recipe.folds, repeats=recipe.repeats, seed=recipe.seed
    )
    chooser = ExampleChooser.of(dataset, recipe.negatives, preset=recipe.preset, seed=recipe.seed)
    task = CrossFit(model, dataset, chooser, recipe.seed, recipe.device)
    tracker = Tracker([1.0] * len(splits), report)
    fitted = in_order(task.run(splits, tracker, jobs=recipe.jobs, scheduler=recipe.scheduler))

    record = record_of(recipe, dataset, started) | {
        "settings": model.model_dump(),
        "seconds_per_epoch": typical(each.fit.seconds_per_epoch for each in fitted),
    }
    tables = {
        "ranking.csv": rank_genes(dataset, out_of_fold_scores(fitted)),
        "metrics.csv": _metrics_table(recipe.model, dataset, fitted),
        "learned_edges.parquet": summarise_edges(fitted),
        "contributions.parquet": out_of_fold_contributions(fitted),
    }
    return Run.save(folder, record, dataset, tables)


def _metrics_table(model: str, dataset: Dataset, fitted: list[FittedSplit]) -> pd.DataFrame:
    """One row a fold, with what degree alone scores on the same genes."""
    rows = []
    for each in fitted:
        baseline = fold_metrics(dataset, each.split, dataset.degree)
        rows.append(
            {"model": model, "protocol": "genome"}
            | fold_metrics(dataset, each.split, each.fit.scores)
            | {f"degree_{name}": baseline[name] for name in ("auroc", "auprc")}
            | {"seconds": each.seconds}
        )
    return pd.DataFrame(rows).round(5)
