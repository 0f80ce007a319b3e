"""A run's ranking as a biologist reads it: with the evidence for each gene, and filtered."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from functools import lru_cache

import pandas as pd

from sscigene.analysis.ranked_genes import annotated_ranking, gene_set
from sscigene.analysis.reasons import contribution_columns, drivers_touched
from sscigene.analysis.robustness import agreement, bias_checks, comparable_runs, is_stable
from sscigene.data.dataset import Dataset
from sscigene.data.genes import find_genes
from sscigene.data.known import NOT_LISTED, is_evidence_ready, known_facts
from sscigene.errors import DataError
from sscigene.runs.store import Run

ALTERED_SHARE = 0.05
CONSTRAINED_LOEUF, FEW_PAPERS = 0.35, 50  # the first is gnomAD's own advice


@dataclass(frozen=True)
class Filter:
    title: str
    keeps: Callable[[pd.DataFrame], pd.Series]
    needs_evidence: bool = False


FILTERS = {
    "stable": Filter("Stable", lambda genes: genes["stable"]),
    "not-essential": Filter(
        "Not essential everywhere", lambda genes: genes["essential"] == NOT_LISTED, True
    ),
    "no-caution": Filter("Not just a hub, long or famous", lambda genes: genes["caution"] == ""),
    "touches-driver": Filter("Touches a known driver", lambda genes: genes["driver_partners"] > 0),
    "runs-agree": Filter(
        "My other runs agree", lambda genes: 2 * genes["runs_agreeing"] > genes["other_runs"]
    ),
    "not-in-ncg": Filter("Not in NCG", lambda genes: genes["ncg"] == NOT_LISTED, True),
    "in-ncg": Filter("In NCG", lambda genes: genes["ncg"].str.endswith("driver"), True),
    "has-drugs": Filter("Has known drugs", lambda genes: genes["drug_count"] > 0, True),
    "constrained": Filter("Constrained", lambda genes: genes["loeuf"] < CONSTRAINED_LOEUF, True),
    "little-studied": Filter("Little studied", lambda genes: genes["papers"] < FEW_PAPERS, True),
}


def evidence_table(run: Run) -> pd.DataFrame:
    """The annotated ranking with every column of evidence."""
    return _evidence_table(run, comparable_runs(run), is_evidence_ready())


@lru_cache(maxsize=8)
def _evidence_table(run: Run, others: tuple[Run, ...], downloaded: bool) -> pd.DataFrame:
    """All but `run` is here so that a new run or a download is not answered from the cache."""
    table = annotated_ranking(run)
    facts = known_facts(table["gene"], is_human=run.dataset.is_human)
    traits = {
        "degree": table["partners"],
        "length": facts["coding_length"],
        "fame": facts["papers"],
    }
    return table.assign(stable=is_stable(table)).join(
        [
            contribution_columns(run),
            drivers_touched(run),
            agreement(table["gene"], others),
            bias_checks(table["score"], traits),
            facts,
        ]
    )


def stands_out_in(dataset: Dataset, cancer: str) -> pd.Series:
    """Which genes are listed as drivers of a cancer type, or in its top 5% in some omics layer."""
    if cancer not in dataset.cancers:
        raise DataError(f"Choose a cancer type from: {', '.join(dataset.cancers) or 'none'}.")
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
    only: Iterable[str] = (),
    evidence: str | None = None,
    genes: Iterable[str] | None = None,
    top: int | None = None,
) -> pd.DataFrame:
    """The ranking with its evidence, narrowed down.

    Args:
        search: part of a symbol or name, or a whole alias or id.
        hide_known: leave out known drivers.
        cancer: keep the genes that stand out in this cancer type.
        only: keep the genes that pass all these `FILTERS`.
        evidence: keep the genes that this kind of evidence lifts, such as `mutation`.
        genes: keep these, by any identifier.
        top: keep this many of the genes that remain.
    """
    table = evidence_table(run)
    if hide_known:
        table = table[table["candidate_rank"].notna()]
    if cancer:
        table = table.loc[stands_out_in(run.dataset, cancer.upper())]
    for name in [only] if isinstance(only, str) else only:
        if name not in FILTERS:
            raise DataError(f"There is no filter {name!r}. Choose from: {', '.join(FILTERS)}.")
        if FILTERS[name].needs_evidence and not is_evidence_ready():
            raise DataError(f"The filter {name!r} needs a download: sscigene data fetch evidence")
        table = table[FILTERS[name].keeps(table).fillna(False).astype(bool)]
    if evidence:
        table = table[_is_lifted_by(table, evidence)]
    if genes is not None:
        table = table[table.index.isin(gene_set(run, genes).rows)]
    if text := search.strip():
        words = table["gene"] + "\n" + table["input_name"] + "\n" + table["name"]
        contains = words.str.contains(text, case=False, regex=False)
        table = table[contains | table["gene"].isin(find_genes(text))]
    return table.iloc[:top]


def _is_lifted_by(table: pd.DataFrame, evidence: str) -> pd.Series:
    """Where that evidence is among the gene's two strongest, and counts in its favour."""
    parts = table.filter(regex="^from_").rename(columns=lambda name: name.removeprefix("from_"))
    if evidence not in parts:
        choices = ", ".join(parts) or "nothing; only fusion runs have it"
        raise DataError(f"This run has no evidence {evidence!r}. Choose from: {choices}.")
    return (parts[evidence] > 0) & (parts.gt(parts[evidence], axis="index").sum(axis=1) < 2)
