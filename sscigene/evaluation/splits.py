"""Which genes each fit may learn from."""

from dataclasses import dataclass

import numpy as np
import pandas as pd

from sscigene.data.dataset import Dataset
from sscigene.errors import DataError

_MOST_FOLDS = 20


@dataclass(frozen=True)
class Split:
    repeat: int
    fold: int
    training: np.ndarray
    held_out: np.ndarray

    def seed(self, run_seed: int) -> int:
        """A seed of this fold's own, so that the order in which folds run does not matter."""
        return int(np.random.SeedSequence([run_seed, self.repeat, self.fold]).generate_state(1)[0])


def deal(dataset: Dataset, genes: np.ndarray, folds: int, rng: np.random.Generator) -> np.ndarray:
    """A fold for each of `genes`, with every label spread evenly."""
    labels = dataset.genes["label"].factorize(sort=True)[0][genes]
    shuffled = rng.permutation(len(genes))
    return np.argsort(shuffled[np.argsort(labels[shuffled], kind="stable")]) % folds


def splits_of(genes: np.ndarray, fold_of: np.ndarray, repeat: int) -> list[Split]:
    return [
        Split(repeat, fold, genes[fold_of != fold], genes[fold_of == fold])
        for fold in range(fold_of.max() + 1)
    ]


def stratified_splits(dataset: Dataset, *, folds: int, repeats: int, seed: int) -> list[Split]:
    """Every gene is held out once a repeat."""
    genes, splits = np.arange(len(dataset)), []
    for repeat in range(repeats):
        fold_of = deal(dataset, genes, folds, np.random.default_rng([seed, repeat]))
        splits += splits_of(genes, fold_of, repeat)
    return splits


def published_folds(dataset: Dataset, table: pd.DataFrame) -> np.ndarray:
    """Each gene's fold (from 0) in each repeat of a folds file; -1 for a gene it does not list.

    The file has a column of genes, and a column of fold numbers for each repeat.
    """
    found = [dataset.rows_of(column.fillna("")) for _, column in table.items()]
    numbers = table.apply(pd.to_numeric, errors="coerce")
    is_repeat = ((numbers.abs() <= _MOST_FOLDS).mean() > 0.5).to_numpy()
    genes = int(np.argmax([(rows >= 0).sum() for rows in found] * ~is_repeat))
    if dataset.rows_of(pd.Series([table.columns[genes]]))[0] >= 0:
        raise DataError("The folds file needs a header row above its first gene.")
    names, rows = table.iloc[:, genes].fillna(""), pd.Series(found[genes], index=table.index)
    numbers = numbers.loc[:, is_repeat]
    for wrong, problem in (
        (numbers.mod(1).ne(0).any(axis="columns"), "needs a whole fold number in each column"),
        (rows < 0, f"is not a gene of {dataset.name}"),
        (rows.duplicated(), "is listed twice"),
    ):
        if wrong.any():
            line = wrong.idxmax()
            raise DataError(f"Line {line} of the folds file: {names[line]!r} {problem}.")
    counts = set(numbers.nunique())
    if len(counts) != 1 or not 2 <= counts.pop() <= _MOST_FOLDS:
        raise DataError("Each repeat of the folds file needs the same number of folds, 2 to 20.")
    folds = np.full((len(dataset), numbers.shape[1]), -1)
    folds[rows] = numbers.rank(method="dense") - 1
    return folds
