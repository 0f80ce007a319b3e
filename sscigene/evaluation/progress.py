"""How far a training has come."""

import threading
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from functools import partial

import numpy as np

from sscigene.data.downloads import DownloadProgress
from sscigene.models.base import Report

_SECONDS_BETWEEN_REPORTS = 0.25


@dataclass(frozen=True)
class Progress:
    stage: str
    share_done: float = 0.0
    seconds_left: float | None = None
    losses: tuple[float, ...] = ()  # by epoch, of the oldest fit still running

    @property
    def text(self) -> str:
        if not self.seconds_left:
            return self.stage
        return f"{self.stage}, about {time_in_words(self.seconds_left)} left"


OnProgress = Callable[[Progress], None]


def download_progress(on_progress: OnProgress) -> DownloadProgress:
    def report(done: int, total: int) -> None:
        downloading = f"Downloading, {done / 1e6:.1f} of {total / 1e6:.1f} MB"
        converting = "Converting the download, which can take a minute"
        on_progress(Progress(downloading if done < total else converting, done / total))

    return report


def time_in_words(seconds: float) -> str:
    if seconds < 55:
        return f"{max(5, 5 * round(seconds / 5))} seconds"
    minutes = round(seconds / 60)
    if minutes >= 120:
        return f"{minutes / 60:.1f} hours"
    return "1 minute" if minutes == 1 else f"{minutes} minutes"


class Tracker:
    """Adds up the progress of fits that run side by side, each weighted by its expected cost."""

    def __init__(self, costs: Sequence[float], on_progress: OnProgress) -> None:
        self._costs = np.maximum(costs, 1e-3)
        self._done = np.zeros(len(costs))
        self._losses: list[list[float]] = []
        self._on_progress = on_progress
        self._started, self._reported = time.monotonic(), 0.0
        self._lock = threading.Lock()
        self._stopped = False

    def next_fit(self) -> Report:
        self._losses.append([])
        return partial(self._report, len(self._losses) - 1)

    @contextmanager
    def stopping_on_error(self) -> Iterator[None]:
        """After an error or Ctrl+C, end the fits in other threads at their next report."""
        try:
            yield
        except BaseException:
            self._stopped = True
            raise

    def _report(self, fit: int, share_done: float, loss: float | None) -> None:
        if self._stopped:
            raise InterruptedError
        with self._lock:
            self._done[fit] = share_done
            if loss is not None:
                self._losses[fit].append(loss)
            now = time.monotonic()
            if now - self._reported >= _SECONDS_BETWEEN_REPORTS or self._done.min() == 1:
                self._reported = now
                self._on_progress(self._snapshot(now - self._started))

    def _snapshot(self, elapsed: float) -> Progress:
        share = float(np.average(self._done, weights=self._costs))
        started = self._done[: len(self._losses)]
        current = int(np.argmax(started < 1)) if started.min() < 1 else len(started) - 1
        left = elapsed * (1 - share) / share if share and elapsed > 2 else None
        stage = f"Training model {current + 1} of {len(self._done)}"
        return Progress(stage, min(share, 1), left, tuple(self._losses[current]))
