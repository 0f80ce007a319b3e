"""A run's ranking with names and status, and finding genes in it."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import lru_cache

import numpy as np
import pandas as pd

from sscigene.data.dataset import DRIVER, NON_DRIVER
from sscigene.data.genes import find_genes, gene_table
from sscigene.errors import DataError
from sscigene.runs.store import Run

KNOWN, KNOWN_ELSEWHERE = "Known driver", "Driver of other cancers"
PREDICTED_TOP = 200  # candidates that count as predicted drivers


@lru_cache(maxsize=8)
def annotated_ranking(run: Run) -> pd.DataFrame:
    """The ranking, indexed by data set row, with `name`, `status`, `listed_for` and `partners`.

    `candidate_rank` counts only genes that are not known drivers, and is missing for those.
    """
    dataset = run.dataset
    rows = pd.Index(dataset.genes["gene"]).get_indexer(run.ranking["gene"])
    table = run.ranking.set_axis(rows)
    known = dataset.genes["known_driver"].iloc[rows]
    names = gene_table()["name"].iloc[: None if dataset.is_human else 0]
    return table.assign(
        candidate_rank=(~known).cumsum().astype("Int64").mask(known),
        name=names.reindex(table["gene"]).fillna("").array,
        status=np.select(
            [table["label"] == DRIVER, known, table["label"] == NON_DRIVER],
            ["Known gene" if dataset.disease else KNOWN, KNOWN_ELSEWHERE, "Curated non-driver"],
            "Candidate",
        ),
        listed_for=dataset.genes["driver_in"],
        partners=dataset.degree[rows],
    )


def groups_of(genes: pd.DataFrame) -> np.ndarray:
    """`known`, `predicted` or `other`, for rows of an annotated ranking."""
    position = genes["candidate_rank"].astype(float)
    return np.select([position.isna(), position <= PREDICTED_TOP], ["known", "predicted"], "other")


def match_genes(run: Run, identifier: str) -> list[str]:
    """Every gene that a symbol, alias or id can mean, whether or not the run ranks it."""
    ranking, text = run.ranking, identifier.strip().upper()
    for column in ("gene", "input_name"):
        if found := ranking["gene"][ranking[column].str.upper() == text].tolist():
            return found
    return find_genes(text) if run.dataset.is_human else []


@dataclass(frozen=True, eq=False)
class GeneSet:
    """Genes of a run to analyse.

    Attributes:
        rows: their rows in the data set, best ranked first.
        eligible: the rows that they were chosen from.
        missing: identifiers that name no single gene of the run.
    """

    genes: list[str]
    rows: np.ndarray
    eligible: np.ndarray
    missing: list[str]


Genes = int | Iterable[str] | GeneSet
"""So many of the top candidates, or genes by any identifier."""


def gene_set(run: Run, genes: Genes) -> GeneSet:
    if isinstance(genes, GeneSet):
        return genes
    table, missing = annotated_ranking(run), []
    if isinstance(genes, int):
        if genes < 1:
            raise DataError(f"The top {genes} holds no genes.")
        table = table[table["candidate_rank"].notna()]
        chosen = table.head(genes)
    else:
        names = pd.Series([genes] if isinstance(genes, str) else list(genes), dtype="str")
        rows = run.dataset.rows_of(names)
        chosen, missing = table[table.index.isin(rows)], names[rows < 0].tolist()
    return GeneSet(
        chosen["gene"].tolist(), chosen.index.to_numpy(), table.index.to_numpy(), missing
    )
