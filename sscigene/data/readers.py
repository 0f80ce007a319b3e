"""Reading tables that people saved or typed."""

import csv
from pathlib import Path

import pandas as pd

from sscigene.errors import DataError

_MOST_BYTES = 50_000_000
_SEPARATORS = "\t,;"


def read_small_table(path: Path) -> pd.DataFrame:
    """A delimited table as stripped text, indexed by line number.

    Empty rows and columns, comment lines and titles above the header are left out.
    """
    try:
        if path.stat().st_size > _MOST_BYTES:
            raise DataError(f"{path} is larger than {_MOST_BYTES // 10**6} MB.")
        lines = path.read_text(encoding="utf-8-sig").splitlines()
        separator = max(_SEPARATORS, key=lambda mark: sum(mark in line for line in lines))
        rows = [[cell.strip() for cell in row] for row in csv.reader(lines, delimiter=separator)]
    except OSError as error:
        raise DataError(f"Cannot read {path}: {error.strerror}.") from error
    except (UnicodeError, csv.Error) as error:
        raise DataError(f"{path} is not UTF-8 text. Save it as CSV UTF-8.") from error
    table = pd.DataFrame(rows, index=range(1, len(rows) + 1), dtype="str").replace("", None)
    if not table.empty:
        table = table[~table[0].str.startswith("#")].dropna(how="all")
    if len(table) < 2:
        raise DataError(f"{path} holds no table.")
    header = (table.count(axis="columns") >= table.count(axis="columns").median()).idxmax()
    table = table.loc[header:].dropna(how="all", axis="columns")
    return table.iloc[1:].set_axis(table.iloc[0].fillna(""), axis="columns")
