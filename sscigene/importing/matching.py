"""Deciding which gene each identifier of each file means."""

from pathlib import Path

import pandas as pd

from sscigene.data.dataset import Dataset
from sscigene.data.genes import UNKNOWN, identify, is_recognised, without_id
from sscigene.data.tables import open_table
from sscigene.data.text_files import MOST_SMALL_BYTES
from sscigene.errors import DataError

_RODENT_FORM, _RODENT_ONLY = r"[A-Z][a-z][a-z\d.-]*", r"Trp53|.*Rik|Gm\d{3,}|Olfr\d+|H2-.*"


def looks_human(identifiers: pd.Series) -> bool:
    """Most mouse symbols are human ones in another letter case, so case alone settles nothing."""
    known = is_recognised(identifiers).mean()
    if identifiers.str.fullmatch(_RODENT_FORM).mean() > 0.6:
        return known > 0.95 and not identifiers.str.fullmatch(_RODENT_ONLY).any()
    return known >= 0.5


def read_id_map(path: Path) -> pd.Series:
    """Genes by upper-case identifier, from a table's first two columns."""
    table = open_table(path, MOST_SMALL_BYTES)
    if len(columns := list(table.names.index[:2])) < 2:
        raise DataError(f"{path.name} needs a column of identifiers and one of their genes.")
    pairs = pd.concat(table.chunks(columns, header=False)).dropna().drop_duplicates()
    keys = pairs[columns[0]].str.upper()
    if (twice := keys.duplicated()).any():
        raise DataError(
            f"Line {twice.idxmax()} of {path.name} gives {keys[twice].iloc[0]} a second gene."
        )
    return pairs[columns[1]].set_axis(keys)


def match(
    identifiers: pd.Series, *, is_human: bool, base: Dataset | None, id_map: pd.Series | None
) -> pd.DataFrame:
    """By identifier: its `gene` and what it was `read_as`. An unsure one keeps its own name."""
    written = identifiers.drop_duplicates(ignore_index=True)
    names = written if id_map is None else written.str.upper().map(id_map).fillna(written)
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
    ).set_axis(written)
