"""From a recipe to a saved run."""

import platform
import statistics
import time
from datetime import UTC, datetime
from importlib.metadata import version
from pathlib import Path
from typing import Any

import joblib
import pandas as pd

import sscigene
from sscigene.data.catalog import load_dataset
from sscigene.data.dataset import Dataset
from sscigene.evaluation.crossfit import FittedSplit, cross_fit
from sscigene.evaluation.metrics import fold_metrics
from sscigene.evaluation.negatives import ExampleChooser, check_labels
from sscigene.evaluation.progress import OnProgress, Progress, download_progress
from sscigene.evaluation.ranking import out_of_fold_scores, rank_genes, summarise_edges
from sscigene.evaluation.splits import stratified_splits
from sscigene.models.registry import create_model
from sscigene.runs.recipe import Recipe
from sscigene.runs.store import Run, check_free, new_run_name, runs_folder, save_run

_PACKAGES = ("torch", "numpy", "scipy", "pandas", "scikit-learn", "gensim")


def train(
    data: str | Dataset = "starter",
    *,
    out: str | Path | None = None,
    on_progress: OnProgress | None = None,
    **choices: Any,
) -> Run:
    """Rank every gene of a data set, save the run and return it.

    `choices` are the fields of `Recipe`: `model`, `cancer`, `preset`, `negatives`, `folds`,
    `repeats`, `seed`, `device`, `jobs`, and the model's own `settings`.

    >>> run = train("starter", model="gcn", cancer="BRCA", repeats=2, settings={"epochs": 2})
    >>> list(run.ranking.columns[:4])
    ['rank', 'gene', 'input_name', 'score']
    """
    started, report = time.perf_counter(), on_progress or (lambda progress: None)
    recipe = Recipe.of(data=data if isinstance(data, str) else data.name, **choices)
    model = create_model(recipe.model, recipe.preset, recipe.settings)
    folder = Path(out).expanduser().resolve() if out else runs_folder() / new_run_name(recipe)
    check_free(folder)

    if isinstance(data, str):
        data = load_dataset(data, progress=download_progress(report))
    dataset = data.for_cancer(recipe.cancer)
    check_labels(dataset, recipe.negatives, recipe.folds)
    jobs = model.fits_at_once(dataset, jobs=recipe.jobs or joblib.cpu_count(), device=recipe.device)

    report(Progress("Preparing the network"))
    fitted = cross_fit(
        model,
        dataset,
        stratified_splits(dataset, folds=recipe.folds, repeats=recipe.repeats, seed=recipe.seed),
        ExampleChooser.of(dataset, recipe.negatives, preset=recipe.preset, seed=recipe.seed),
        seed=recipe.seed,
        device=recipe.device,
        jobs=jobs,
        on_progress=report,
    )
    epoch_times = [each.fit.seconds_per_epoch for each in fitted if each.fit.seconds_per_epoch]
    record = recipe.model_dump() | {
        "cancer": dataset.cancer,
        "settings": model.model_dump(),
        "created": datetime.now(UTC).isoformat(),
        "seconds": time.perf_counter() - started,
        "seconds_per_epoch": statistics.median(epoch_times) if epoch_times else None,
        "input_hashes": dataset.hashes(),
        "package_versions": {"sscigene": sscigene.__version__, "python": platform.python_version()}
        | {package: version(package) for package in _PACKAGES},
    }
    return save_run(
        folder,
        record=record,
        dataset=dataset,
        ranking=rank_genes(dataset, out_of_fold_scores(fitted)),
        metrics=_metrics_table(recipe.model, dataset, fitted),
        learned_edges=summarise_edges(fitted),
    )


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
