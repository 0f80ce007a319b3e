"""Merge the folds into one ranking in which no gene was scored by a model that saw its label."""

from collections.abc import Sequence

import numpy as np
import pandas as pd

from sscigene.data.dataset import Dataset
from sscigene.evaluation.crossfit import FittedSplit

_DECIMALS = 4


def out_of_fold_scores(fitted: Sequence[FittedSplit]) -> pd.DataFrame:
    """One row a gene and one column a repeat, in standard deviations above the average gene."""
    repeats = 1 + max(each.split.repeat for each in fitted)
    table = np.full((len(fitted[0].fit.scores), repeats), np.nan)
    for each in fitted:
        scores = each.fit.scores.astype(np.float64)
        standardised = (scores - scores.mean()) / (scores.std() or 1)
        table[each.split.held_out, each.split.repeat] = standardised[each.split.held_out]
    return pd.DataFrame(table)


def out_of_fold_contributions(fitted: Sequence[FittedSplit]) -> pd.DataFrame | None:
    """What each kind of evidence adds to each gene's mean score; None if the model cannot say."""
    tables = [
        ((parts - parts.mean()) / (each.fit.scores.std() or 1)).iloc[each.split.held_out]
        for each in fitted
        if (parts := each.fit.contributions) is not None
    ]
    return pd.concat(tables).groupby(level=0).mean().astype(np.float32) if tables else None


def rank_genes(dataset: Dataset, scores: pd.DataFrame) -> pd.DataFrame:
    """Rank by mean score. The interval spans the gene's best and worst rank over the repeats."""
    table = dataset.genes.assign(
        score=scores.mean(axis="columns"),
        # Tied genes could stand in any order, so the interval covers the whole tie.
        rank_low=scores.rank(ascending=False, method="min").min(axis="columns"),
        rank_high=scores.rank(ascending=False, method="max").max(axis="columns"),
    ).sort_values(["score", "gene"], ascending=[False, True], ignore_index=True)
    rank = pd.Series(table.index + 1)
    return table.assign(
        rank=rank,
        score=table["score"].round(_DECIMALS),
        rank_low=table["rank_low"].clip(upper=rank).astype(int),
        rank_high=table["rank_high"].clip(lower=rank).astype(int),
    )[["rank", "gene", "input_name", "score", "label", "rank_low", "rank_high"]]


def summarise_edges(fitted: Sequence[FittedSplit]) -> pd.DataFrame | None:
    """Each learned edge's mean strength, and how far the fits agree; None if none was learned."""
    tables = [each.fit.edges for each in fitted if each.fit.edges is not None]
    if not tables:
        return None
    after = np.stack([table["after"] for table in tables])
    changes = after - tables[0]["before"].to_numpy()
    agreement = (np.sign(changes) == np.sign(changes.mean(axis=0))).mean(axis=0, dtype=np.float32)
    return tables[0].assign(
        after=after.mean(axis=0), after_sd=after.std(axis=0), agreement=agreement
    )
