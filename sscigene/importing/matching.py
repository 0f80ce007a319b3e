"""Deciding which gene each identifier of each file means."""

import pandas as pd

from sscigene.data.dataset import Dataset
from sscigene.data.genes import UNKNOWN, identify, is_recognised, without_id

_RODENT_FORM, _RODENT_ONLY = r"[A-Z][a-z][a-z\d.-]*", r"Trp53|.*Rik|Gm\d{3,}|Olfr\d+|H2-.*"


def looks_human(identifiers: pd.Series) -> bool:
    """Most mouse symbols are human ones in another letter case, so case alone settles nothing."""
    known = is_recognised(identifiers).mean()
    if identifiers.str.fullmatch(_RODENT_FORM).mean() > 0.6:
        return known > 0.95 and not identifiers.str.fullmatch(_RODENT_ONLY).any()
    return known >= 0.5


def match(identifiers: pd.Series, *, is_human: bool, base: Dataset | None) -> pd.DataFrame:
    """By identifier: its `gene` and what it was `read_as`. An unsure one keeps its own name."""
    names = identifiers.drop_duplicates(ignore_index=True)
    table = identify(names if is_human else []).reindex(names.index).astype("str")
    if base is not None:
        # A name that the base kept as it was must still meet itself.
        own = base.genes["gene"].set_axis(base.genes["gene"].str.upper())
        exact = names.str.upper().map(own[~own.index.duplicated()])
        table["gene"] = table["gene"].where(exact.isna(), exact)
    spelled = without_id(names)
    first_spelling = spelled.groupby(spelled.str.upper()).transform("first")
    return pd.DataFrame(
        {
            "gene": table["gene"].fillna(first_spelling),
            "read_as": table["read_as"].fillna(UNKNOWN if is_human else "its own name"),
        }
    ).set_axis(names)
