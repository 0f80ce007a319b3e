"""The three protocols differ in which genes take part, beside the drivers."""

from dataclasses import replace
from typing import Literal

import numpy as np
import pandas as pd

from sscigene.data.dataset import Dataset
from sscigene.errors import DataError
from sscigene.evaluation.negatives import ExampleChooser, check_labels
from sscigene.evaluation.splits import Split, deal, published_folds, splits_of
from sscigene.models.registry import Preset

Protocol = Literal["genome", "curated", "paper"]

PROTOCOL_NOTES = {
    "genome": "Held-out drivers are ranked against all other held-out genes, as in real use.",
    "curated": "Held-out drivers are ranked against the data set's curated non-drivers, as in "
    "most publications. That is easier than real use.",
    "paper": "Negatives are chosen as the paper did, using all labels, before the genes are "
    "split. That flatters every model; use it only to compare with the paper's tables.",
}


def protocol_splits(
    dataset: Dataset,
    protocol: Protocol,
    *,
    folds: int,
    repeats: int | None,
    fold_table: pd.DataFrame | None,
    preset: Preset,
    seed: int,
) -> list[Split]:
    """Splits over the drivers and the protocol's negatives. They are the same for every model."""
    given = None if fold_table is None else published_folds(dataset, fold_table)
    if given is not None:
        folds, repeats = given.max() + 1, repeats or given.shape[1]
        if repeats > given.shape[1]:
            raise DataError(f"The folds file holds {given.shape[1]} repeats, not {repeats}.")
    check_labels(dataset, "curated" if protocol == "curated" else "unlabelled", folds)

    splits = []
    for repeat, negatives in enumerate(_negatives(dataset, protocol, repeats or 1, preset, seed)):
        genes = np.union1d(np.flatnonzero(dataset.is_driver), negatives)
        fold_of = deal(dataset, genes, folds, np.random.default_rng([seed, repeat]))
        if given is not None:
            fold_of = np.where(given[genes, repeat] < 0, fold_of, given[genes, repeat])
        splits += splits_of(genes, fold_of, repeat)
    for split in splits:
        if len(set(dataset.is_driver[split.held_out])) < 2:
            raise DataError(f"Fold {split.fold} of repeat {split.repeat} holds one class only.")
    return splits


def _negatives(
    dataset: Dataset, protocol: Protocol, repeats: int, preset: Preset, seed: int
) -> list[np.ndarray]:
    """Each repeat's negatives."""
    background = np.flatnonzero(dataset.is_background)
    if protocol == "genome":
        return [background] * repeats
    if protocol == "curated":
        return [np.flatnonzero(dataset.is_curated_non_driver)] * repeats
    if dataset.disease:  # Deep-LC draws as many as there are positives
        rng, count = np.random.default_rng(seed), min(dataset.is_driver.sum(), len(background))
        return [rng.choice(background, count, replace=False) for _ in range(repeats)]
    chooser = ExampleChooser.of(dataset, "inferred", preset=preset, seed=seed)
    examples = chooser.choose(np.arange(len(dataset)), seed)
    return [examples.genes[~examples.is_driver]] * repeats


def without_edges(dataset: Dataset, share: float, seed: int) -> Dataset:
    """Remove a random share of the edges. A larger share removes those edges too, and more."""

    def thinned(edges: pd.DataFrame) -> pd.DataFrame:
        order = np.random.default_rng(seed).permutation(len(edges))
        return edges.iloc[np.sort(order[round(share * len(order)) :])].reset_index(drop=True)

    reference = {
        name: thinned(table) if name == "networks" else table
        for name, table in dataset.reference.items()
    }
    return replace(dataset, edges=thinned(dataset.edges), reference=reference)
