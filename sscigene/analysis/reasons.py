"""Why a gene ranks where it does."""

from itertools import pairwise

import numpy as np
import pandas as pd

from sscigene.analysis.ranked_genes import annotated_ranking
from sscigene.data.dataset import FUNCTION, NEIGHBOURS, TISSUE, TRAITS, Dataset
from sscigene.runs.store import Run

_TITLES = {
    NEIGHBOURS: "Neighbours",
    FUNCTION: "Function",
    TRAITS: "Length and constraint",
    TISSUE: "Healthy tissue expression",
}
WORTH_NAMING = 0.1  # of a standard deviation
_REASONS_NAMED, _DRIVERS_NAMED = 3, 5


def evidence_titles(dataset: Dataset) -> dict[str, str]:
    return _TITLES | {name: layer.title for name, layer in dataset.layers.items()}


def contribution_columns(run: Run) -> pd.DataFrame:
    """By data set row: `main_evidence`, `reasons`, and the score in parts, `from_...`.

    Only `fusion` can take its scores apart. For other models the table has no columns.
    """
    if (parts := run.contributions) is None:
        return pd.DataFrame(index=run.dataset.genes.index)
    titles = np.array([evidence_titles(run.dataset)[name].lower() for name in parts])
    order = np.argsort(-parts.to_numpy(), axis=1, kind="stable")[:, :_REASONS_NAMED]
    sizes = np.take_along_axis(parts.to_numpy(), order, axis=1)
    reasons = [
        "; ".join(f"{title} {size:+.1f}" for title, size in pairs if size >= WORTH_NAMING)
        for pairs in map(zip, titles[order].tolist(), sizes.tolist())
    ]
    main = np.where(sizes[:, 0] >= WORTH_NAMING, titles[order[:, 0]], "")
    named = pd.DataFrame({"main_evidence": main, "reasons": reasons}, dtype="str")
    return named.join(parts.astype(float).round(3).add_prefix("from_"))


def drivers_touched(run: Run) -> pd.DataFrame:
    """By data set row: how many known drivers are partners, and the best ranked of them."""
    table = annotated_ranking(run)
    drivers = table[table["label"] == "driver"]
    linked = run.dataset.adjacency[:, drivers.index.to_numpy()]
    linked.sort_indices()
    names, ends = drivers["gene"].to_numpy(object)[linked.indices].tolist(), linked.indptr.tolist()
    best = [
        " ".join(names[start : min(stop, start + _DRIVERS_NAMED)]) for start, stop in pairwise(ends)
    ]
    return pd.DataFrame({"driver_partners": np.diff(ends), "drivers_touched": best})
