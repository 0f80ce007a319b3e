"""Finished folds of unfinished comparisons. The same request finds them again and resumes."""

import hashlib
import io
import json
import shutil
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Self
from zipfile import BadZipFile

import numpy as np

from sscigene.evaluation.crossfit import FittedSplit
from sscigene.evaluation.splits import Split
from sscigene.models.base import Fit
from sscigene.runs.provenance import package_versions
from sscigene.storage import home, replace_bytes


@dataclass(frozen=True)
class Checkpoints:
    folder: Path

    @classmethod
    def of(cls, *identity: Any) -> Self:
        """`identity` is all that decides a fit, apart from its split."""
        text = json.dumps([*identity, package_versions()], sort_keys=True)
        return cls(home() / "checkpoints" / hashlib.sha256(text.encode()).hexdigest()[:24])

    def _path(self, split: Split) -> Path:
        genes = hashlib.sha256(split.training.tobytes()).hexdigest()[:16]
        return self.folder / f"{split.repeat}-{split.fold}-{genes}.npz"

    def load(self, split: Split) -> FittedSplit | None:
        with (
            suppress(OSError, ValueError, EOFError, BadZipFile),
            np.load(self._path(split)) as kept,
        ):
            seconds, seconds_per_epoch = kept["seconds"].tolist()
            return FittedSplit(split, Fit(kept["scores"], None, seconds_per_epoch or None), seconds)
        return None

    def save(self, fitted: FittedSplit) -> None:
        file, seconds = io.BytesIO(), [fitted.seconds, fitted.fit.seconds_per_epoch or 0]
        np.savez(file, scores=fitted.fit.scores, seconds=seconds)
        replace_bytes(self._path(fitted.split), file.getvalue())

    def discard(self) -> None:
        shutil.rmtree(self.folder, ignore_errors=True)
