"""The EMOGI benchmark on ConsensusPathDB (Schulte-Sasse et al. 2021)."""

from pathlib import Path

import numpy as np
import pandas as pd

from sscigene.data.dataset import Dataset, Layer, edge_table, label_table
from sscigene.data.genes import FORMER_SYMBOLS, name_genes

CANCERS = ["BLCA", "BRCA", "CESC", "COAD", "ESCA", "LIHC"]
CANCERS += ["LUAD", "LUSC", "PRAD", "STAD", "THCA", "UCEC"]
_DRIVER_LISTS = {cancer: f"pos-{cancer.lower()}.txt" for cancer in CANCERS}
_FEATURE_TABLES = {cancer: f"features_for_{cancer}.csv" for cancer in CANCERS}
DRIVER_FILES = ["node_names.txt", *_DRIVER_LISTS.values()]
FILES = ["CPDB_v34.tsv", "796true.txt", "2187false.txt", *DRIVER_FILES, *_FEATURE_TABLES.values()]

_SCALED = "scaled from 0 to 1 within each cancer type. The source also writes 0 for not measured."
LAYERS = {
    "mutation": Layer("Mutation", f"How often the gene is mutated, {_SCALED}"),
    "methylation": Layer(
        "Methylation change", f"Size of the tumour-normal difference, up or down, {_SCALED}"
    ),
    "expression": Layer(
        "Expression change", f"Size of the tumour-normal fold change, up or down, {_SCALED}"
    ),
    "copy_number": Layer("Copy number change", f"How often it is gained or lost, {_SCALED}"),
}


def read_words(path: Path) -> list[str]:
    return path.read_text(encoding="utf-8").split()


def read_genes(files: dict[str, Path]) -> pd.DataFrame:
    """The benchmark's genes in order: `input_name` and current symbol (`gene`)."""
    genes = pd.read_csv(files["node_names.txt"], names=["id", "input_name"], na_filter=False)
    names, ids = genes["input_name"], genes.pop("id")
    return genes.assign(gene=name_genes(names, names.map(FORMER_SYMBOLS).fillna(ids)))


def read_drivers_by_cancer(files: dict[str, Path], genes: pd.Series) -> dict[str, set[str]]:
    return {
        cancer: set(genes.iloc[np.loadtxt(files[name], dtype=int)])
        for cancer, name in _DRIVER_LISTS.items()
    }


def _read_features(path: Path, cancer: str, names: pd.Series) -> pd.DataFrame:
    # Later columns mark cancer pathways, which would give the label away.
    table = pd.read_csv(path, index_col=0, usecols=range(1 + len(LAYERS)), na_filter=False)
    table = table.set_axis([f"{layer}:{cancer}" for layer in LAYERS], axis="columns")
    # Some files upper-case the "orf" in symbols.
    return table.rename(index=str.upper).loc[names.str.upper()].reset_index(drop=True)


def build(files: dict[str, Path]) -> Dataset:
    genes = read_genes(files)
    names = genes["input_name"]
    features = [
        _read_features(files[name], cancer, names) for cancer, name in _FEATURE_TABLES.items()
    ]
    links = pd.read_csv(files["CPDB_v34.tsv"], sep="\t", compression="gzip", na_filter=False)
    rows = pd.Index(names).get_indexer
    return Dataset(
        name="pancancer",
        genes=label_table(
            genes["gene"],
            names,
            is_driver=names.isin(read_words(files["796true.txt"])),
            is_non_driver=names.isin(read_words(files["2187false.txt"])),
            drivers_by_cancer=read_drivers_by_cancer(files, genes["gene"]),
        ),
        features=pd.concat(features, axis="columns").sort_index(axis="columns").astype(np.float32),
        edges=edge_table(rows(links["partner1"]), rows(links["partner2"])),
        layers=LAYERS,
    )
