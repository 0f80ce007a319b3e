"""No gene is proven not to drive cancer, so what a model trains against is a choice."""

from dataclasses import dataclass
from typing import Literal

import numpy as np

from sscigene.data.dataset import MIN_DRIVERS, Dataset
from sscigene.errors import DataError
from sscigene.models.base import Examples
from sscigene.models.registry import Preset

Negatives = Literal["unlabelled", "curated", "inferred"]

_ROUNDS = 5
_ASSUMED_SHARE = 0.2
_RELIABLE_SHARE = 0.1
_CASCADES = {"default": {"trees": 20, "patience": 1}, "paper": {"trees": 100, "patience": 3}}


def infer_negatives(
    embedding: np.ndarray, drivers: np.ndarray, unknown: np.ndarray, *, preset: Preset, seed: int
) -> np.ndarray:
    """The tenth of `unknown` that looks least like `drivers` (SSCI's Algorithm 1).

    Each round takes a fifth of the unknown genes for negatives, trains a deep forest, and
    nominates the least driver-like tenth of the rest. The most confident nominees are kept.
    """
    from sscigene.evaluation.deep_forest import deep_forest_scores

    rng = np.random.default_rng(seed)
    votes = np.full((_ROUNDS, len(unknown)), np.nan)
    nominated = np.zeros(len(unknown), dtype=bool)
    for round_votes in votes:
        cut = max(MIN_DRIVERS, round(_ASSUMED_SHARE * len(unknown)))
        assumed, rest = np.split(rng.permutation(len(unknown)), [cut])
        training = np.concatenate([drivers, unknown[assumed]])
        is_driver = np.arange(len(training)) < len(drivers)
        round_votes[rest] = deep_forest_scores(
            embedding[training], is_driver, embedding[unknown[rest]], rng=rng, **_CASCADES[preset]
        )
        lowest = rest[np.argsort(round_votes[rest], kind="stable")]
        nominated[lowest[: max(MIN_DRIVERS, round(_RELIABLE_SHARE * len(rest)))]] = True
    by_confidence = np.argsort(np.nanmean(votes[:, nominated], axis=0), kind="stable")
    kept = max(MIN_DRIVERS, round(_RELIABLE_SHARE * len(unknown)))
    return np.sort(unknown[nominated][by_confidence[:kept]])


def check_labels(dataset: Dataset, negatives: Negatives, folds: int) -> None:
    """Refuse, before any work, labels too few to give every fold both classes."""
    needed = max(MIN_DRIVERS, 2 * folds)
    if negatives == "curated" and dataset.is_curated_non_driver.sum() < needed:
        raise DataError(
            f"{dataset.name} has no curated list of at least {needed} non-drivers. "
            "Train against unlabelled or inferred negatives instead."
        )
    for kind, found, least in (
        ("known drivers", dataset.is_driver.sum(), needed),
        ("genes that are not known drivers", dataset.is_background.sum(), 3 * needed),
    ):
        if found < least:
            raise DataError(f"{folds} folds need {least} {kind}, and {dataset.name} has {found}.")


@dataclass(frozen=True)
class ExampleChooser:
    """Turns the genes of a training fold into drivers and negatives."""

    is_driver: np.ndarray
    is_eligible: np.ndarray
    embedding: np.ndarray | None  # only for inferring negatives
    preset: Preset

    @classmethod
    def of(
        cls, dataset: Dataset, negatives: Negatives, *, preset: Preset, seed: int
    ) -> "ExampleChooser":
        embedding = None
        if negatives == "inferred":
            from sscigene.graph.deepwalk import deepwalk

            embedding = deepwalk(dataset.adjacency, seed=seed)
        curated = negatives == "curated"
        eligible = dataset.is_curated_non_driver if curated else dataset.is_background
        return cls(dataset.is_driver, eligible, embedding, preset)

    def choose(self, training: np.ndarray, seed: int) -> Examples:
        drivers, others = training[self.is_driver[training]], training[self.is_eligible[training]]
        if self.embedding is not None:
            others = infer_negatives(self.embedding, drivers, others, preset=self.preset, seed=seed)
        genes = np.sort(np.concatenate([drivers, others]))
        return Examples(genes, self.is_driver[genes])
