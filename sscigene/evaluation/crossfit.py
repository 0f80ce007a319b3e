"""Fit one model to many splits, side by side."""

import time
from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial

import joblib

from sscigene.data.dataset import Dataset
from sscigene.evaluation.negatives import ExampleChooser
from sscigene.evaluation.progress import OnProgress, Tracker
from sscigene.evaluation.splits import Split
from sscigene.models.base import Fit, Model


@dataclass(frozen=True)
class FittedSplit:
    split: Split
    fit: Fit
    seconds: float


def cross_fit(
    model: Model,
    dataset: Dataset,
    splits: Sequence[Split],
    chooser: ExampleChooser,
    *,
    seed: int,
    device: str,
    jobs: int,
    on_progress: OnProgress,
) -> list[FittedSplit]:
    """Each fit keeps to one core, so the result does not depend on `jobs`."""
    with model.on_one_core():
        inputs = model.prepare(dataset, seed=seed, device=device)
        tracker = Tracker(len(splits), on_progress)

        def fit_split(number: int, split: Split) -> FittedSplit:
            started, report = time.perf_counter(), partial(tracker.report, number)
            examples = chooser.choose(split.training, split.seed(seed))
            fit = model.fit(inputs, examples, seed=split.seed(seed), report=report)
            report(1.0, None)
            return FittedSplit(split, fit, time.perf_counter() - started)

        # Threads share the inputs, and torch and scikit-learn compute without the GIL.
        try:
            return joblib.Parallel(jobs, backend="threading")(
                joblib.delayed(fit_split)(*numbered) for numbered in enumerate(splits)
            )
        finally:
            tracker.stopped = True
