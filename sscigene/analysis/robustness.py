"""Does a gene's rank hold up: in other runs, and among genes as connected, long or famous?"""

from contextlib import suppress
from functools import lru_cache

import numpy as np
import pandas as pd

from sscigene.data.catalog import is_about_disease
from sscigene.errors import RunError
from sscigene.runs.store import Run

AGREEING_SHARE, STABLE_SLACK = 0.05, 25
_MOST_OTHER_RUNS, _PEERS = 8, 200
_HIGH, _ORDINARY = 0.9, 0.75
_PEERLESS = 0.99  # TTN outranks its peers, but is far longer than they are
BIASES = {"degree": "hub", "length": "long", "fame": "famous"}


def is_stable(ranking: pd.DataFrame) -> pd.Series:
    """Whether no repeat of training put the gene far below its rank."""
    return ranking["rank_high"] <= np.maximum(2 * ranking["rank"], ranking["rank"] + STABLE_SLACK)


def comparable_runs(run: Run) -> tuple[Run, ...]:
    """The newest saved runs that ask the same question by another model or on other data."""

    def question(each: Run) -> tuple[str | None, str | None]:
        recipe = each.recipe
        return recipe.cancer, recipe.data if is_about_disease(recipe.data) else None

    def method(each: Run) -> tuple[str, str, bool]:
        return each.recipe.data, each.recipe.model, each.recipe.settings.get("annotations", True)

    others = {method(run): run}
    for each in Run.all():
        if question(each) == question(run) and each.recipe.model != "degree":
            others.setdefault(method(each), each)
    return tuple(others.values())[1 : _MOST_OTHER_RUNS + 1]


@lru_cache(maxsize=4)
def ranks_in(others: tuple[Run, ...]) -> dict[Run, pd.Series]:
    """Each gene's rank in each run that opens."""
    ranks = {}
    for other in others:
        with suppress(RunError):
            ranks[other] = other.ranking.set_index("gene")["rank"]
    return ranks


def agreement(genes: pd.Series, others: tuple[Run, ...]) -> pd.DataFrame:
    """How many `other_runs` rank each gene, and how many are `runs_agreeing`: in their top 5%."""
    shares = np.array([(r / len(r)).reindex(genes) for r in ranks_in(others).values()], float)
    shares = shares.reshape(-1, len(genes))
    counts = {"runs_agreeing": shares <= AGREEING_SHARE, "other_runs": ~np.isnan(shares)}
    return pd.DataFrame({name: found.sum(axis=0) for name, found in counts.items()}, genes.index)


def standing(scores: pd.Series, trait: pd.Series) -> pd.Series:
    """The share of its peers that each gene outscores: some 200 genes with a like `trait`."""
    peers = min(_PEERS, max(10, trait.count() // 10))
    stratum = (trait.rank(ascending=False, method="min") - 1) // peers
    among = scores.groupby(stratum)
    return ((among.rank() - 1) / (among.transform("size") - 1)).round(3)


def bias_checks(scores: pd.Series, traits: dict[str, pd.Series]) -> pd.DataFrame:
    """`among_like_...` each of `BIASES`, and a `caution` where that trait may be all there is."""
    table, caution = pd.DataFrame(index=scores.index), pd.Series("", scores.index)
    for name, word in BIASES.items():
        trait = traits[name].astype(float)
        table[f"among_like_{name}"] = place = standing(scores, trait)
        height = trait.rank(pct=True)
        is_suspect = (height > _PEERLESS) | ((height > _HIGH) & (place < _ORDINARY))
        caution += np.where(is_suspect, f"{word}, ", "")
    return table.assign(caution=caution.str.removesuffix(", "))
