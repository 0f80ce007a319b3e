"""The EMOGI benchmark on STRING, with all 16 cancer types."""

from pathlib import Path

import h5py
import numpy as np
import pandas as pd

from sscigene.data import pancancer
from sscigene.data.dataset import Dataset, edge_table, label_table
from sscigene.data.genes import BUNDLED, name_genes

FILES = ["STRINGdb_multiomics.h5", "feature_genename.txt", *pancancer.DRIVER_FILES]

# The container names no columns: they are one block a layer, each in this order.
CANCERS = ["KIRC", "BRCA", "READ", "PRAD", "STAD", "HNSC", "LUAD", "THCA"]
CANCERS += ["BLCA", "ESCA", "LIHC", "UCEC", "COAD", "LUSC", "CESC", "KIRP"]
_ROWS_AT_ONCE = 1024  # the network is stored dense: 840 MB if read whole


def _read_edges(network: h5py.Dataset) -> pd.DataFrame:
    blocks = [
        np.argwhere(network[start : start + _ROWS_AT_ONCE] != 0) + np.array([start, 0])
        for start in range(0, len(network), _ROWS_AT_ONCE)
    ]
    return edge_table(*np.concatenate(blocks).T)


def _read_labels(container: h5py.File) -> tuple[np.ndarray, np.ndarray]:
    """Which genes are drivers and which non-drivers, over the container's three splits."""
    positive, labelled = (
        np.any([container[f"{kind}_{split}"][:] for split in ("train", "val", "test")], axis=0)
        for kind in ("y", "mask")
    )
    return labelled & positive, labelled & ~positive


def build(files: dict[str, Path]) -> Dataset:
    names = pd.Series(pancancer.read_words(files["feature_genename.txt"]))
    genes = name_genes(names)

    # The container has no lists by cancer type. Bailey's serve where the benchmark has none.
    cpdb = pancancer.read_genes(files)
    starter = Dataset.read(BUNDLED / "starter")
    bailey = {cancer: set(starter.genes["gene"][starter.drives(cancer)]) for cancer in CANCERS}
    drivers_by_cancer = bailey | pancancer.read_drivers_by_cancer(files, cpdb["gene"])

    columns = [f"{layer}:{cancer}" for layer in pancancer.LAYERS for cancer in CANCERS]
    with h5py.File(files["STRINGdb_multiomics.h5"]) as container:
        is_driver, is_non_driver = _read_labels(container)
        return Dataset(
            name="pancancer-string",
            genes=label_table(
                genes,
                names,
                is_driver=is_driver,
                is_non_driver=is_non_driver,
                drivers_by_cancer=drivers_by_cancer,
            ),
            features=pd.DataFrame(container["features"][:], columns=columns).sort_index(axis=1),
            edges=_read_edges(container["network"]),
            layers=pancancer.LAYERS,
        )
