"""Which genes each fit may learn from."""

from dataclasses import dataclass

import numpy as np

from sscigene.data.dataset import Dataset


@dataclass(frozen=True)
class Split:
    repeat: int
    fold: int
    training: np.ndarray
    held_out: np.ndarray

    def seed(self, run_seed: int) -> int:
        """A seed of this fold's own, so that the order in which folds run does not matter."""
        return int(np.random.SeedSequence([run_seed, self.repeat, self.fold]).generate_state(1)[0])


def stratified_splits(dataset: Dataset, *, folds: int, repeats: int, seed: int) -> list[Split]:
    """Every gene is held out once a repeat. Each label is dealt evenly among the folds."""
    labels = dataset.genes["label"].factorize(sort=True)[0]
    splits = []
    for repeat in range(repeats):
        shuffled = np.random.default_rng([seed, repeat]).permutation(len(dataset))
        dealt = shuffled[np.argsort(labels[shuffled], kind="stable")]
        fold_of = np.argsort(dealt) % folds
        splits += [
            Split(repeat, fold, np.flatnonzero(fold_of != fold), np.flatnonzero(fold_of == fold))
            for fold in range(folds)
        ]
    return splits
