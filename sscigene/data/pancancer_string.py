"""The EMOGI benchmark on STRING, with all 16 cancer types."""

from pathlib import Path

import pandas as pd

from sscigene.data import pancancer
from sscigene.data.containers import read_container
from sscigene.data.dataset import Dataset, label_table
from sscigene.data.genes import BUNDLED, name_genes

FILES = ["STRINGdb_multiomics.h5", "feature_genename.txt", *pancancer.DRIVER_FILES]

# The container names no columns: they are one block a layer, each in this order.
CANCERS = ["KIRC", "BRCA", "READ", "PRAD", "STAD", "HNSC", "LUAD", "THCA"]
CANCERS += ["BLCA", "ESCA", "LIHC", "UCEC", "COAD", "LUSC", "CESC", "KIRP"]


def build(files: dict[str, Path]) -> Dataset:
    names = pd.Series(pancancer.read_words(files["feature_genename.txt"]))
    genes = name_genes(names)

    # The container has no lists by cancer type. Bailey's serve where the benchmark has none.
    cpdb = pancancer.read_genes(files)
    starter = Dataset.read(BUNDLED / "starter")
    bailey = {cancer: set(starter.genes["gene"][starter.drives(cancer)]) for cancer in CANCERS}
    drivers_by_cancer = bailey | pancancer.read_drivers_by_cancer(files, cpdb["gene"])

    columns = [f"{layer}:{cancer}" for layer in pancancer.LAYERS for cancer in CANCERS]
    container = read_container(files["STRINGdb_multiomics.h5"])
    return Dataset(
        name="pancancer-string",
        genes=label_table(
            genes,
            names,
            is_driver=container.is_driver,
            is_non_driver=container.is_non_driver,
            drivers_by_cancer=drivers_by_cancer,
        ),
        features=container.features.set_axis(columns, axis="columns").sort_index(axis="columns"),
        edges=container.edges,
        layers=pancancer.LAYERS,
    )
