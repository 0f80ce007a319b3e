"""Tables of numbers with one column of row names."""

from collections.abc import Callable, Iterator

import numpy as np
import pandas as pd

from sscigene.data.numbers import is_numeric, to_numbers
from sscigene.data.tables import Table
from sscigene.errors import DataError

Recogniser = Callable[[pd.Series], pd.Series]
"""Says which of some names are of the wanted kind, such as genes or samples."""

# Numbers that describe a row rather than measure it.
_IDENTIFIER = (
    r"(?i)(.*entrez.*|(ncbi|hgnc|gene)[\W_]*(gene[\W_]*)?id|id|index|row|unnamed.*|__index.*"
    r"|chr(omosome)?|start|end|genomic[\W_]*coordinate)"
)
_SUMMARY_ROW = r"(?i)(grand )?(total|sum|mean|average)s?:?"


def name_column(table: Table, recognise: Recogniser) -> tuple[int, float]:
    """The column that best names the rows, and the share of its names that are recognised."""
    body, found = table.head.iloc[1:], []
    if body.empty:
        raise DataError(f"{table.path.name} has no rows below its header.")
    for column in {*table.names.index[:8], table.names.index[-1]}:
        numeric = is_numeric(body[column])
        is_labelled = pd.Series([table.names[column]]).str.fullmatch(_IDENTIFIER).item()
        if not numeric or is_labelled or column == table.names.index[0]:
            steps = pd.to_numeric(body[column], errors="coerce").diff().iloc[1:]
            share = 0.0 if (steps == 1).all() and numeric else recognise(body[column]).mean()
            found.append((share >= 0.5, not numeric, share > 0, -column, share))
    *_, position, share = max(found)
    if body[-position].str.fullmatch(r"-?\d+[.,]\d*[1-9]\d*|").all():
        raise DataError(f"{table.path.name} needs a column that names its rows, such as genes.")
    return -position, share


def value_columns(table: Table, key: int) -> tuple[list[int], list[str]]:
    """The columns that hold measurements, and the names of those that hold something else."""
    names, body = table.names.drop(key), table.head.iloc[1:]
    # One cheap pass spares wide tables a look at each column.
    doubtful = names.index[pd.to_numeric(body.iloc[0][names.index], errors="coerce").isna()]
    other = names.str.fullmatch(_IDENTIFIER) | ((names == "") & (names.index < key))
    other[doubtful] |= np.array([not is_numeric(body[column]) for column in doubtful], bool)
    for column in names.index[~other & (names == "")][:1]:
        line = (body[column] != "").idxmax()
        raise DataError(
            f"Line {line} of {table.path.name} has a value in column {column + 1}, which has no "
            "name in the header."
        )
    if other.all():
        raise DataError(f"{table.path.name} has no column of numbers.")
    return list(names.index[~other]), [name for name in names[other] if name]


def matrix_chunks(table: Table, key: int, columns: list[int]) -> Iterator[pd.DataFrame]:
    """Numbers under the header's names, indexed by `line` and `name`, some rows at a time."""
    for chunk in table.chunks([key], columns):
        chunk = chunk[~chunk[key].str.fullmatch(_SUMMARY_ROW)]
        values = to_numbers(chunk[columns], table.names, table.path)
        named = chunk[key].notna().to_numpy()
        index = pd.MultiIndex.from_arrays([chunk.index, chunk[key]], names=["line", "name"])
        with np.errstate(over="ignore"):
            numbers = values.to_numpy(np.float32)
        yield pd.DataFrame(numbers, index, table.names[columns].to_numpy())[named]


def transposed(matrix: pd.DataFrame) -> pd.DataFrame:
    """The same form of table from a file that had it the other way round; `line` is the column."""
    index = pd.MultiIndex.from_arrays(
        [range(2, matrix.shape[1] + 2), matrix.columns], names=["line", "name"]
    )
    return matrix.droplevel("line").T.set_axis(index).rename_axis(columns=None)
