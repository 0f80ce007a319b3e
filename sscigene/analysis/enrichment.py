"""Which gene sets hold more of a list than chance would put there? (SSCI's Figure 3)"""

from collections.abc import Iterable
from functools import lru_cache
from pathlib import Path

import numpy as np
import pandas as pd

from sscigene.analysis.ranked_genes import Genes, gene_set
from sscigene.data.catalog import load_dataset
from sscigene.data.dataset import Dataset
from sscigene.data.gene_sets import BUILT_IN, load_library
from sscigene.data.genes import current_symbols, gene_table
from sscigene.errors import DataError
from sscigene.runs.store import Run

SIGNIFICANT, _REDUNDANT, _MOST_FOLDED = 0.05, 0.5, 1500
_ENRICHR_BACKGROUND = 20_000
ENRICHR_COLUMNS = ["Term", "Overlap", "P-value", "Adjusted P-value", "Old P-value"]
ENRICHR_COLUMNS += ["Old Adjusted P-value", "Odds Ratio", "Combined Score", "Genes"]


def circularity(run: Run) -> str:
    """A warning for a ranking that was made from annotations; empty otherwise."""
    if not run.recipe.settings.get("annotations"):
        return ""
    return (
        "This ranking learned from GO and Reactome, so its top genes are bound to share terms with "
        "known drivers. Enrichment describes them; it does not confirm them."
    )


def _over_representation(pairs: pd.DataFrame, query: set[str], background: int) -> pd.DataFrame:
    """`term`, `overlap`, `size`, `p_value` and `genes`, for each term that holds a query gene."""
    from gseapy.stats import calc_pvalues

    hits = pairs[pairs["gene"].isin(query)].astype("str").sort_values("gene")
    genes: dict[str, list[str]] = {}
    for term, gene in zip(hits["term"].tolist(), hits["gene"].tolist(), strict=True):
        genes.setdefault(term, []).append(gene)
    table = pd.DataFrame({"term": list(genes), "genes": list(genes.values())})
    table["overlap"] = np.array([*map(len, genes.values())], int)
    table["size"] = pairs["term"].value_counts().reindex(list(genes)).to_numpy(int)
    # Terms with the same two counts have the same p-value, so gseapy tests one stand-in for each.
    counts = list(zip(table["overlap"].tolist(), table["size"].tolist(), strict=True))
    stand_ins = {(overlap, size): range(overlap - size, overlap) for overlap, size in set(counts)}
    tested = list(calc_pvalues(range(len(query)), stand_ins, background))
    p_values = dict(zip(*tested[:2], strict=True))
    table["p_value"] = np.array([p_values[key] for key in counts], float)
    return table.sort_values(["p_value", "term"], ignore_index=True)


def _corrected(p_values: pd.Series, tests: int) -> np.ndarray:
    from scipy.stats import false_discovery_control

    padded = np.concatenate([p_values.clip(0, 1), np.ones(tests - len(p_values))])
    return false_discovery_control(padded)[: len(p_values)]


def _representatives(table: pd.DataFrame) -> list[str]:
    """For each term, the best term that has half or more of their listed genes in common."""
    genes = table["genes"][:_MOST_FOLDED].explode()
    codes, names = genes.factorize()
    holds = np.zeros((min(len(table), _MOST_FOLDED), len(names)), np.float32)
    holds[genes.index, codes] = 1
    shared, sizes = holds @ holds.T, holds.sum(axis=1)
    alike = shared >= _REDUNDANT * (sizes[:, None] + sizes - shared)
    found = np.arange(len(table))
    is_kept = np.ones(len(holds), bool)
    for number, row in enumerate(alike):
        found[number] = np.argmax(row & is_kept)  # itself, unless a better term comes first
        is_kept[number] = found[number] == number
    return table["term"].iloc[found].tolist()


def without_redundant(table: pd.DataFrame) -> pd.DataFrame:
    return table[table["term"] == table["like"]]


def _in_terms_of(pairs: pd.DataFrame, dataset: Dataset | None, is_current: bool) -> pd.DataFrame:
    """A library with its genes named as the data set names them; others are dropped."""
    if is_current:
        return pairs
    written = pairs["gene"].cat.categories.to_series()
    if dataset is None:
        names = current_symbols(written)
    else:
        names = dataset.genes["gene"].reindex(dataset.rows_of(written))
    codes, symbols = names.factorize()
    genes = pd.Categorical.from_codes(codes[pairs["gene"].cat.codes], symbols)
    return pairs.assign(gene=genes).dropna().drop_duplicates()


@lru_cache(maxsize=8)
def _named_library(name: str, dataset: Dataset | None) -> pd.DataFrame:
    if dataset is not None and not dataset.is_human:
        raise DataError(f"{name} is about human genes. Give a GMT file for this species.")
    return _in_terms_of(load_library(name), dataset, name.upper() in BUILT_IN)


def library_for(library: str | Path, dataset: Dataset | None) -> pd.DataFrame:
    """`term` and `gene` pairs, with genes named as in the data set."""
    if Path(library).is_file():
        return _in_terms_of(load_library(library), dataset, is_current=False)
    return _named_library(str(library), dataset)


def _enrich(pairs: pd.DataFrame, query: set[str], background: pd.Series) -> pd.DataFrame:
    if not query:
        raise DataError("None of the genes is among those that could have been ranked.")
    pairs = pairs[pairs["gene"].isin(background)]
    if pairs.empty:
        raise DataError("The library holds none of the genes that could have been ranked.")
    table = _over_representation(pairs, query, len(background))
    table = table.assign(
        fold=(table["overlap"] / table["size"] * len(background) / len(query)).round(2),
        fdr=_corrected(table["p_value"], pairs["term"].nunique()),
        like=_representatives(table),
        genes=table["genes"].map(";".join),
    )
    return table[["term", "overlap", "size", "fold", "p_value", "fdr", "genes", "like"]]


def enrichment(run: Run, genes: Genes = 100, *, library: str | Path = "GO_BP") -> pd.DataFrame:
    """Each term that holds one of the genes, best first.

    The background is the genes that they were chosen from, and `fdr` counts every term with a gene
    in it. `like` names the best term that says much the same, which may be the term itself.
    """
    chosen = gene_set(run, genes)
    background = run.dataset.genes["gene"].iloc[chosen.eligible]
    return _enrich(library_for(library, run.dataset), set(chosen.genes), background)


def enrich_list(
    genes: Iterable[str], library: str | Path = "GO_BP", *, data: str | None = None
) -> tuple[pd.DataFrame, list[str]]:
    """`enrichment` without a run, and the identifiers that it had to leave out.

    The background is the genes of the data set `data`, or else all human protein-coding genes.

    >>> table, _ = enrich_list(["MLH1", "MSH2", "MSH6", "PMS2"])
    >>> "mismatch repair" in " ".join(table["term"][:5])
    True
    """
    names, dataset = pd.Series(list(genes), dtype="str"), load_dataset(data) if data else None
    if dataset:
        background = dataset.genes["gene"]
        found = background.reindex(dataset.rows_of(names))
    else:
        known = gene_table()
        has_protein = known["ensembl_protein"].map(len) + known["uniprot"].map(len) > 0
        background, found = known.index[has_protein].to_series(), current_symbols(names)
    inside = found.isin(background).to_numpy()
    table = _enrich(library_for(library, dataset), set(found[inside]), background)
    return table, names[~inside].tolist()


def enrich_like_enrichr(genes: Iterable[str], library: str | Path) -> pd.DataFrame:
    """The Enrichr site's table: symbols as they are, 20,000 genes, and only hit terms counted."""
    query, pairs = {gene.strip().upper() for gene in genes}, load_library(library)
    pairs = pairs.assign(gene=pairs["gene"].astype("str").str.upper()).drop_duplicates()
    if len(query) > _ENRICHR_BACKGROUND / 2:
        raise DataError(f"{len(query):,} genes are too many for Enrichr's background of 20,000.")
    table = _over_representation(pairs, query, _ENRICHR_BACKGROUND)
    overlap, size, p_value = table["overlap"], table["size"], table["p_value"]
    neither = _ENRICHR_BACKGROUND - size - len(query) + overlap
    odds = overlap * neither / ((size - overlap) * (len(query) - overlap)).clip(lower=1)
    columns = [table["term"], overlap.astype("str") + "/" + size.astype("str"), p_value]
    columns += [_corrected(p_value, len(table)), 0, 0, odds]
    columns += [-np.log(p_value.clip(lower=1e-308)) * odds, table["genes"].map(";".join)]
    return pd.DataFrame(dict(zip(ENRICHR_COLUMNS, columns, strict=True)))
