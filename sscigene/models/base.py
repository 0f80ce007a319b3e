"""What every model is: frozen settings with two methods, `prepare` and `fit`."""

import copy
import inspect
from abc import ABC, abstractmethod
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Any, ClassVar

import numpy as np
import pandas as pd
from pydantic import BaseModel, ConfigDict
from threadpoolctl import threadpool_limits

from sscigene.data.dataset import Dataset

Report = Callable[[float, float | None], None]
"""Called with the share of one fit that is done, and the training loss if there is one."""


@dataclass(frozen=True)
class Examples:
    """The only labels that a fit sees: rows of the data set, and which of them are drivers."""

    genes: np.ndarray
    is_driver: np.ndarray

    def __getitem__(self, positions: np.ndarray) -> "Examples":
        return Examples(self.genes[positions], self.is_driver[positions])

    def split(self, share: float, rng: np.random.Generator) -> tuple["Examples", "Examples"]:
        """The rest, and a random `share` of each class: at least one gene of each."""
        aside = np.zeros(len(self.genes), dtype=bool)
        for members in map(np.flatnonzero, (self.is_driver, ~self.is_driver)):
            aside[rng.choice(members, max(1, round(share * len(members))), replace=False)] = True
        return self[~aside], self[aside]


@dataclass(frozen=True)
class Fit:
    """What one fit learned.

    Attributes:
        scores: one a gene, higher for likelier drivers.
        edges: `source`, `target`, `before` and `after`, from a model that learns the network.
        contributions: a column for each kind of evidence, from a model whose scores are their sum.
    """

    scores: np.ndarray
    edges: pd.DataFrame | None = None
    seconds_per_epoch: float | None = None
    contributions: pd.DataFrame | None = None


class Model(BaseModel, ABC):
    """A method and its settings. Field defaults are the `default` preset."""

    model_config = ConfigDict(frozen=True, extra="forbid", allow_inf_nan=False)

    PAPER: ClassVar[dict[str, Any]] = {}
    """Where the `paper` preset differs."""

    SECONDS: ClassVar[float] = 0.0
    """Roughly what a default fit, or one step of it, takes on one core for `pancancer`."""

    @classmethod
    def summary(cls) -> str:
        """What the model is good and bad at, for users: its docstring's first paragraph."""
        return " ".join((inspect.getdoc(cls) or "").partition("\n\n")[0].split())

    @classmethod
    def setting(cls, name: str, default: Any) -> Any:
        """For a subclass: this class's setting, with its limits and help, at another default."""
        field = copy.copy(cls.model_fields[name])
        field.default = default
        return field

    def seconds_per_fit(self, dataset: Dataset) -> float:
        """A rough guide, for telling users how long to expect."""
        return self.SECONDS * (len(dataset) / 13_627 + len(dataset.edges) / 252_189) / 2

    def fits_at_once(self, dataset: Dataset, *, jobs: int, device: str) -> int:
        """How many of `jobs` fits the machine can hold. Raises `SettingsError` if not one."""
        return jobs

    @contextmanager
    def on_one_core(self) -> Iterator[None]:
        """Keep each fit to one core, so that its result does not depend on the machine."""
        with threadpool_limits(1):
            yield

    @abstractmethod
    def prepare(self, dataset: Dataset, *, seed: int, device: str) -> Any:
        """The inputs that all folds share. Must not look at labels."""

    @abstractmethod
    def fit(self, inputs: Any, examples: Examples, *, seed: int, report: Report) -> Fit:
        """Learn from `examples` and score every gene. Folds may call this from several threads."""
