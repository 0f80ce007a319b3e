"""How far a training has come."""

import threading
import time
from collections.abc import Callable
from dataclasses import dataclass

from sscigene.data.downloads import DownloadProgress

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
        return f"{self.stage}, about {_time_in_words(self.seconds_left)} left"


OnProgress = Callable[[Progress], None]


def download_progress(on_progress: OnProgress) -> DownloadProgress:
    return lambda done, total: on_progress(
        Progress(f"Downloading, {done / 1e6:.1f} of {total / 1e6:.1f} MB", done / total)
    )


def _time_in_words(seconds: float) -> str:
    if seconds < 55:
        return f"{max(5, 5 * round(seconds / 5))} seconds"
    minutes = round(seconds / 60)
    if minutes >= 120:
        return f"{minutes / 60:.1f} hours"
    return "1 minute" if minutes == 1 else f"{minutes} minutes"


class Tracker:
    """Adds up the progress of fits that run side by side."""

    def __init__(self, fits: int, on_progress: OnProgress) -> None:
        self._done = [0.0] * fits
        self._losses: list[list[float]] = [[] for _ in range(fits)]
        self._on_progress = on_progress
        self._started, self._reported = time.monotonic(), 0.0
        self._lock = threading.Lock()
        self.stopped = False

    def report(self, fit: int, share_done: float, loss: float | None) -> None:
        if self.stopped:
            raise InterruptedError  # the only way to end a fit in another thread
        with self._lock:
            self._done[fit] = share_done
            if loss is not None:
                self._losses[fit].append(loss)
            now = time.monotonic()
            if now - self._reported >= _SECONDS_BETWEEN_REPORTS or min(self._done) == 1:
                self._reported = now
                self._on_progress(self._snapshot(now - self._started))

    def _snapshot(self, elapsed: float) -> Progress:
        fits, share = len(self._done), sum(self._done) / len(self._done)
        current = next((fit for fit, done in enumerate(self._done) if done < 1), fits - 1)
        left = elapsed * (1 - share) / share if share and elapsed > 2 else None
        stage = f"Training model {current + 1} of {fits}"
        return Progress(stage, share, left, tuple(self._losses[current]))
