"""Downloads that are slow to read, each converted to Parquet once."""

import warnings
from collections.abc import Callable
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd

from sscigene.data.downloads import DownloadProgress, download
from sscigene.data.genes import current_symbols, updated_symbols
from sscigene.storage import cached_table

CONSTRAINT, TISSUES, PAPERS = "gnomad_table.rda", "expression-SMTSD.tsv.gz", "ncitations.rda"
_TRAITS = {
    "cds_length": "coding_length",
    "gene_length": "span",
    "num_coding_exons": "exons",
    "oe_lof_upper": "loeuf",
    "pLI": "pli",
    "mis_z": "missense_z",
    "lof_z": "lof_z",
    "oe_mis": "missense_ratio",
}


def public_table(
    name: str, convert: Callable[[Path], pd.DataFrame], progress: DownloadProgress | None = None
) -> pd.DataFrame:
    return cached_table(name, lambda: convert(download([name], progress)[name]))


def read_r_object(path: Path) -> Any:
    """The one object in an `.rda` file."""
    import rdata

    with warnings.catch_warnings(action="ignore"):  # about R classes that it reads as data frames
        (value,) = rdata.read_rda(path, default_encoding="utf-8").values()
    return value


def publication_counts() -> pd.Series:
    """PubMed papers by gene, March 2018. For judging rankings; never a feature."""

    def convert(path: Path) -> pd.DataFrame:
        table = read_r_object(path).dropna(subset="ncitations")
        papers = table["ncitations"].astype(int).set_axis(current_symbols(table["entrez"]))
        return papers.groupby(level=0).max().to_frame("papers")

    return public_table(PAPERS, convert)["papers"]


def gene_constraint() -> pd.DataFrame:
    """gnomAD's length and constraint figures by gene."""

    def convert(path: Path) -> pd.DataFrame:
        table = read_r_object(path).reset_index(drop=True)
        genes = current_symbols(table["gene_id"]).fillna(pd.Series(updated_symbols(table["gene"])))
        with np.errstate(invalid="ignore"):  # R's NA is a NaN that signals
            traits = table[list(_TRAITS)].rename(columns=_TRAITS).astype(np.float32)
        return traits.set_axis(genes)[~genes.duplicated().to_numpy()]

    return public_table(CONSTRAINT, convert)


def tissue_expression() -> pd.DataFrame:
    """GTEx's log expression by gene and tissue."""

    def convert(path: Path) -> pd.DataFrame:
        table = pd.read_csv(path, sep="\t", dtype={"GeneID": "str"})
        genes = current_symbols(table.pop("GeneID"))
        return table.set_axis(genes).groupby(level=0).first().astype(np.float32)

    return public_table(TISSUES, convert)
