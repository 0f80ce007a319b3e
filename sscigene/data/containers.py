"""EMOGI's HDF5 containers, which hold a network, features and labels together."""

from dataclasses import dataclass
from pathlib import Path

import h5py
import numpy as np
import pandas as pd

from sscigene.data.dataset import MOST_FEATURES, edge_table
from sscigene.data.text_files import reading
from sscigene.errors import DataError

MOST_CONTAINER_GENES = 40_000
_ROWS_AT_ONCE = 1024  # the network is stored dense: 840 MB for 10,000 genes


@dataclass(frozen=True, eq=False)
class Container:
    names: pd.Series
    edges: pd.DataFrame
    features: pd.DataFrame
    is_driver: np.ndarray
    is_non_driver: np.ndarray


def is_container(path: Path) -> bool:
    return path.suffix.lower() in (".h5", ".hdf5")


def read_container(path: Path) -> Container:
    with reading(path), h5py.File(path) as file:
        if missing := [key for key in ("network", "features") if key not in file]:
            raise DataError(f"{path.name} is not an EMOGI container: it has no {missing[0]!r}.")
        size, width = file["features"].shape
        if size > MOST_CONTAINER_GENES or width > MOST_FEATURES:
            raise DataError(
                f"{path.name} is past the limit for a container: {MOST_CONTAINER_GENES:,} genes "
                f"and {MOST_FEATURES:,} features."
            )
        if file["network"].shape != (size, size):
            raise DataError(f"The network and the features in {path.name} differ in size.")
        names = _names(file, "gene_names", size, "gene")
        labelled, positive = (_in_any_split(file, kind, size) for kind in ("mask", "y"))
        return Container(
            names,
            _edges(file["network"]),
            pd.DataFrame(file["features"][:], columns=_names(file, "feature_names", width, "f")),
            labelled & positive,
            labelled & ~positive,
        )


def _names(file: h5py.File, key: str, count: int, stand_in: str) -> pd.Series:
    if key not in file:
        return pd.Series([f"{stand_in} {number + 1}" for number in range(count)])
    return pd.Series(file[key].asstr()[:].reshape(count, -1)[:, -1], dtype="str")  # id, symbol


def _in_any_split(file: h5py.File, kind: str, size: int) -> np.ndarray:
    keys = [key for split in ("train", "val", "test") if (key := f"{kind}_{split}") in file]
    return np.any([np.zeros(size), *(file[key][:].reshape(size, -1)[:, 0] for key in keys)], axis=0)


def _edges(network: h5py.Dataset) -> pd.DataFrame:
    found = []
    for start in range(0, len(network), _ROWS_AT_ONCE):
        block = network[start : start + _ROWS_AT_ONCE]
        rows, columns = np.nonzero(block)
        found.append((rows + start, columns, block[rows, columns]))
    return edge_table(*map(np.concatenate, zip(*found, strict=True)))
