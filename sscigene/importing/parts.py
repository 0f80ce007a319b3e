"""The parts of a data set as they were read, before their genes are matched up."""

from dataclasses import dataclass, field

import pandas as pd

from sscigene.data.dataset import Layer
from sscigene.errors import DataError

MOST_EDGES = 30_000_000


@dataclass(frozen=True, eq=False)
class Network:
    """`links` has `source` and `target`, named as the file names them, and `weight`."""

    origin: str
    links: pd.DataFrame
    notes: list[str] = field(default_factory=list)
    is_human: bool | None = None  # where the file says

    def __post_init__(self) -> None:
        if self.links.empty:
            raise DataError(" ".join([f"{self.origin} has no edge to use.", *self.notes]))

    @property
    def identifiers(self) -> pd.Series:
        ends = (pd.Series(self.links[end].unique(), dtype="str") for end in ("source", "target"))
        return pd.concat(ends).drop_duplicates(ignore_index=True)


@dataclass(frozen=True, eq=False)
class Features:
    """`values` is indexed by identifier, with a `layer:context` column for each measurement."""

    origin: str
    values: pd.DataFrame
    layers: dict[str, Layer]
    notes: list[str] = field(default_factory=list)
    zero_if_absent: list[str] = field(default_factory=list)  # columns that list only what was found
    standardise: bool = False


@dataclass(frozen=True)
class Labels:
    origin: str
    identifiers: list[str]


def listing(names: list[str] | pd.Series | pd.Index, most: int = 6) -> str:
    """A few names for a message."""
    rest = f" and {len(names) - most:,} more" if len(names) > most else ""
    return ", ".join(map(str, list(names)[:most])) + rest
