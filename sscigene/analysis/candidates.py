"""A run's ranking as a biologist reads it: named, annotated and filtered."""

import numpy as np
import pandas as pd

from sscigene.data.dataset import DRIVER, NON_DRIVER, Dataset
from sscigene.data.genes import find_genes, gene_table
from sscigene.errors import DataError
from sscigene.runs.store import Run

KNOWN, KNOWN_ELSEWHERE = "Known driver", "Driver of other cancers"
ALTERED_SHARE = 0.05


def annotated_ranking(run: Run) -> pd.DataFrame:
    """The ranking, indexed by data set row, with `name`, `status`, `listed_for` and `partners`.

    `candidate_rank` counts only genes that are not known drivers, and is missing for those.
    """
    dataset = run.dataset
    rows = pd.Index(dataset.genes["gene"]).get_indexer(run.ranking["gene"])
    table = run.ranking.set_axis(rows)
    known = dataset.genes["known_driver"].iloc[rows]
    return table.assign(
        candidate_rank=(~known).cumsum().astype("Int64").mask(known),
        name=table["gene"].map(gene_table()["name"]).fillna(""),
        status=np.select(
            [table["label"] == DRIVER, known, table["label"] == NON_DRIVER],
            ["Known gene" if dataset.disease else KNOWN, KNOWN_ELSEWHERE, "Curated non-driver"],
            "Candidate",
        ),
        listed_for=dataset.genes["driver_in"],
        partners=dataset.degree[rows],
    )


def stands_out_in(dataset: Dataset, cancer: str) -> pd.Series:
    """Which genes are listed as drivers of a cancer type, or in its top 5% in some omics layer."""
    if cancer not in dataset.cancers:
        raise DataError(f"Choose a cancer type from: {', '.join(dataset.cancers)}.")
    found = dataset.drives(cancer)
    for name, layer in dataset.layers.items():
        values = dataset.layer(name)
        if cancer in values:
            # A level is notable where it departs from the gene's own level in other cancers.
            change = (values[cancer] - layer.is_level * values.median(axis="columns")).abs()
            found |= change > change.quantile(1 - ALTERED_SHARE)
    return found


def candidates(
    run: Run,
    *,
    search: str = "",
    hide_known: bool = False,
    cancer: str | None = None,
    top: int | None = None,
) -> pd.DataFrame:
    """The annotated ranking, narrowed down.

    Args:
        search: part of a symbol or name, or a whole alias or id.
        hide_known: leave out known drivers.
        cancer: keep the genes that stand out in this cancer type.
        top: keep this many of the genes that remain.
    """
    table = annotated_ranking(run)
    if hide_known:
        table = table[table["candidate_rank"].notna()]
    if cancer:
        table = table.loc[stands_out_in(run.dataset, cancer.upper())]
    if text := search.strip():
        words = table["gene"] + "\n" + table["input_name"] + "\n" + table["name"]
        contains = words.str.contains(text, case=False, regex=False)
        table = table[contains | table["gene"].isin(find_genes(text))]
    return table.iloc[:top]


def match_genes(run: Run, identifier: str) -> list[str]:
    """Every gene that a symbol, alias or id can mean, whether or not the run ranks it."""
    ranking, text = run.ranking, identifier.strip().upper()
    for column in ("gene", "input_name"):
        if found := ranking["gene"][ranking[column].str.upper() == text].tolist():
            return found
    return find_genes(text)
