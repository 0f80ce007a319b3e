"""What SSCI's training did to the network's edges."""

from functools import lru_cache

import numpy as np
import pandas as pd

from sscigene.analysis.ranked_genes import Genes, gene_set
from sscigene.errors import RunError
from sscigene.runs.store import Run

KINDS = ("strengthened", "weakened", "added", "unchanged")
SMALLEST_CHANGE, LEAST_AGREEMENT = 0.05, 0.9
CAUTION = (
    "Training strengthens edges that help to rank known drivers, above all those between two of "
    "them. That says nothing about whether an interaction is real. The folds share most of their "
    "genes, so their agreement rules out luck in training, not in the data."
)


@lru_cache(maxsize=2)
def _learned(run: Run) -> pd.DataFrame:
    """Without the possible new edges that training did not take up."""
    if (edges := run.learned_edges) is None:
        raise RunError(f"{run.recipe.model} does not learn the network. Train an ssci model.")
    return edges[(edges["before"] > 0) | (edges["after"] >= SMALLEST_CHANGE)]


def edge_changes(run: Run, genes: Genes | None = None) -> pd.DataFrame:
    """The learned edges among some genes, or all of them, largest `change` first.

    Strength is 1 `before` training, or 0 for a possible new edge. A change `holds` if nine fits in
    ten moved the edge the same way, and by more than their spread.
    """
    edges = _learned(run)
    if genes is not None:
        names = gene_set(run, genes).genes
        edges = edges[edges["source"].isin(names) & edges["target"].isin(names)]
    change = edges["after"] - edges["before"]
    moved = change.abs() >= SMALLEST_CHANGE
    kind = np.select([~moved, edges["before"] == 0, change < 0], [3, 2, 1], 0)
    table = edges.assign(
        change=change,
        kind=pd.Categorical.from_codes(kind, KINDS),
        holds=moved
        & (edges["agreement"].round(3) >= LEAST_AGREEMENT)
        & (change.abs() > edges["after_sd"]),
    )
    table = table.sort_values("change", key=abs, ascending=False, ignore_index=True)
    return table.astype(dict.fromkeys(table.select_dtypes("number"), float)).round(3)


def most_changed_partners(run: Run, gene: str, count: int) -> list[str]:
    """A gene's partners, old and new, whose edges to it changed most."""
    edges = _learned(run)
    edges = edges[(edges["source"] == gene) | (edges["target"] == gene)]
    edges = edges.loc[(edges["after"] - edges["before"]).abs().nlargest(count).index]
    return edges["source"].mask(edges["source"] == gene, edges["target"]).tolist()
