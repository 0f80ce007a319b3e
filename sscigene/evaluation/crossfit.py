"""Fit one model to many splits, side by side: on this machine's cores or on a Dask cluster."""

import time
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import partial
from typing import Any

import joblib

from sscigene.data.dataset import Dataset
from sscigene.errors import SettingsError
from sscigene.evaluation.negatives import ExampleChooser
from sscigene.evaluation.progress import Tracker
from sscigene.evaluation.splits import Split
from sscigene.models.base import Fit, Model, Report

_CONNECT_SECONDS = 10


@dataclass(frozen=True)
class FittedSplit:
    split: Split
    fit: Fit
    seconds: float


def in_order(fitted: Iterable[FittedSplit]) -> list[FittedSplit]:
    return sorted(fitted, key=lambda each: (each.split.repeat, each.split.fold))


@dataclass(frozen=True)
class CrossFit:
    """Each fit keeps to one core and has its own seed, so where it runs changes nothing."""

    model: Model
    dataset: Dataset
    chooser: ExampleChooser
    seed: int = 0
    device: str = "cpu"

    def run(
        self,
        splits: Sequence[Split],
        tracker: Tracker,
        *,
        jobs: int | None = None,
        scheduler: str | None = None,
    ) -> Iterator[FittedSplit]:
        """Yield each fit as it finishes, in any order."""
        if not splits:
            return
        reports = [tracker.next_fit() for _ in splits]
        if scheduler:
            yield from self._on_cluster(splits, reports, scheduler)
            return
        jobs = jobs or joblib.cpu_count()
        jobs = self.model.fits_at_once(self.dataset, jobs=jobs, device=self.device)
        with self.model.on_one_core(), tracker.stopping_on_error():
            fit = joblib.delayed(partial(self._fit, self._prepare()))
            # Threads share the inputs, and torch and scikit-learn compute without the GIL.
            threads = joblib.Parallel(
                jobs, backend="threading", batch_size=1, return_as="generator_unordered"
            )
            yield from threads(map(fit, splits, reports))

    def _prepare(self) -> Any:
        return self.model.prepare(self.dataset, seed=self.seed, device=self.device)

    def _fit(self, inputs: Any, split: Split, report: Report) -> FittedSplit:
        started, seed = time.perf_counter(), split.seed(self.seed)
        examples = self.chooser.choose(split.training, seed)
        fit = self.model.fit(inputs, examples, seed=seed, report=report)
        report(1.0, None)
        return FittedSplit(split, fit, time.perf_counter() - started)

    def _on_cluster(
        self, splits: Sequence[Split], reports: Sequence[Report], scheduler: str
    ) -> Iterator[FittedSplit]:
        try:
            import distributed

            client = distributed.Client(scheduler, timeout=_CONNECT_SECONDS)
        except ImportError as error:
            raise SettingsError('A scheduler needs Dask: pip install ".[dask]"') from error
        except (OSError, ValueError) as error:
            raise SettingsError(f"No Dask scheduler answers at {scheduler}.") from error
        with client:
            # Tasks rather than scattered data: Dask can redo them when a worker dies.
            prepared = client.submit(_prepare_on_worker, self, pure=False)
            futures = {
                client.submit(_fit_on_worker, prepared, split, pure=False): report
                for split, report in zip(splits, reports, strict=True)
            }
            for future in distributed.as_completed(futures):
                fitted = future.result()
                futures[future](1.0, None)
                yield fitted


def _prepare_on_worker(task: CrossFit) -> tuple[CrossFit, Any]:
    task.model.fits_at_once(task.dataset, jobs=1, device=task.device)
    with task.model.on_one_core():
        return task, task._prepare()


def _fit_on_worker(prepared: tuple[CrossFit, Any], split: Split) -> FittedSplit:
    task, inputs = prepared
    with task.model.on_one_core():
        return task._fit(inputs, split, lambda share_done, loss: None)
