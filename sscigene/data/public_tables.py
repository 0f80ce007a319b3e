"""Downloads that are slow to read, each converted to Parquet once."""

import warnings
from collections.abc import Callable
from pathlib import Path
from typing import Any

import pandas as pd

from sscigene.data.downloads import DownloadProgress, download
from sscigene.data.genes import current_symbols
from sscigene.storage import home, replace_bytes


def public_table(
    name: str, convert: Callable[[Path], pd.DataFrame], progress: DownloadProgress | None = None
) -> pd.DataFrame:
    path = home() / "tables" / f"{name}.parquet"
    if not path.exists():
        replace_bytes(path, convert(download([name], progress)[name]).to_parquet())
    return pd.read_parquet(path)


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

    return public_table("ncitations.rda", convert)["papers"]
