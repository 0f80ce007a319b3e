"""Check the defaults: SSCI's two presets, and the three kinds of negatives.

One repeat of five folds under the `genome` protocol; the slow paper preset gets the first two.
Finished rows are kept, so it resumes.

Usage: python -m benchmarks.defaults [JOBS]
"""

import sys
from pathlib import Path

import pandas as pd

from sscigene.data.catalog import load_dataset
from sscigene.evaluation.crossfit import CrossFit, in_order
from sscigene.evaluation.metrics import fold_metrics
from sscigene.evaluation.negatives import ExampleChooser, Negatives
from sscigene.evaluation.progress import Tracker
from sscigene.evaluation.splits import stratified_splits
from sscigene.models.registry import Preset, create_model

WORK = Path(__file__).parent / "work" / "defaults"
PAPER_FOLDS = 2
CASES: list[tuple[str, str, Preset, Negatives]] = [
    ("pancancer", "ssci", "paper", "unlabelled"),
    ("pancancer", "ssci", "default", "unlabelled"),
    ("pancancer", "ssci", "default", "curated"),
    ("pancancer", "ssci", "default", "inferred"),
    ("pancancer", "degree", "default", "unlabelled"),
    ("starter", "ssci", "paper", "unlabelled"),
    ("starter", "ssci", "default", "unlabelled"),
    ("starter", "ssci", "default", "inferred"),
    ("starter", "degree", "default", "unlabelled"),
]


def measure(data: str, model: str, preset: Preset, negatives: Negatives, jobs: int) -> pd.DataFrame:
    path = WORK / f"{data}-{model}-{preset}-{negatives}.csv"
    if not path.exists():
        dataset = load_dataset(data)
        chooser = ExampleChooser.of(dataset, negatives, preset=preset, seed=0)
        task = CrossFit(create_model(model, preset), dataset, chooser)
        splits = stratified_splits(dataset, folds=5, repeats=1, seed=0)
        splits = splits[:PAPER_FOLDS] if preset == "paper" else splits
        fitted = in_order(
            task.run(splits, Tracker([1] * len(splits), lambda progress: None), jobs=jobs)
        )
        WORK.mkdir(parents=True, exist_ok=True)
        rows = [fold_metrics(dataset, each.split, each.fit.scores) for each in fitted]
        pd.DataFrame(rows).to_csv(path, index=False)
    return pd.read_csv(path)


if __name__ == "__main__":
    for case in CASES:
        folds = measure(*case, jobs=int(sys.argv[1]) if sys.argv[1:] else 2)
        spread = [f"{m} {folds[m].mean():.3f} ± {folds[m].std():.3f}" for m in ("auroc", "auprc")]
        first = folds[["auroc", "auprc"]].head(PAPER_FOLDS).mean().round(3).tolist()
        print(*case, *spread, f"first two folds {first}", sep="\t", flush=True)
