"""Tables as people save them: any common separator, gzip, XLSX or Parquet, with titles above."""

import csv
import io
import re
import statistics
import zipfile
from collections.abc import Callable, Collection, Iterator
from dataclasses import dataclass
from functools import partial
from itertools import islice
from pathlib import Path

import pandas as pd
import pyarrow.parquet

from sscigene.data.numbers import MISSING, NUMBER
from sscigene.data.text_files import MOST_BYTES, check_size, open_bytes, reading, refuse_size
from sscigene.errors import DataError

MOST_COLUMNS = 100_000
_MOST_WORKBOOK_BYTES = 1_000_000_000
_HEAD_ROWS, _HEAD_CHARACTERS, _CELLS_AT_ONCE = 300, 5_000_000, 8_000_000
_SEPARATORS = "\t;, |"

_Rows = Callable[[int, int, Collection[int]], Iterator[pd.DataFrame]]
"""Called with the first line to read, the table's width and the columns that hold text."""


@dataclass(frozen=True, eq=False)
class Table:
    """Rows are indexed by line number and columns by position.

    Attributes:
        head: the first rows as text, from the header on.
        names: the first row read as a header, for each column that is not empty.
    """

    path: Path
    head: pd.DataFrame
    names: pd.Series
    _rows: _Rows

    def find(self, *patterns: str) -> int | None:
        """The column with a name like the first pattern that has one, whatever its punctuation."""
        plain = self.names.str.lower().str.replace(r"[\W_]", "", regex=True)
        found = (plain.index[plain.str.fullmatch(pattern)] for pattern in patterns)
        return next((int(columns[0]) for columns in found if len(columns)), None)

    def chunks(
        self, text: Collection[int], numbers: Collection[int] = (), *, header: bool = True
    ) -> Iterator[pd.DataFrame]:
        """These columns, some rows at a time, without empty rows and comments.

        A column of `numbers` that is not plainly numeric comes as text, for `to_numbers`.
        """
        first = self.head.index[0] + header
        with reading(self.path):
            for chunk in self._rows(first, self.head.shape[1], text):
                if pd.api.types.is_string_dtype(chunk[0].dtype):
                    chunk = chunk[~chunk[0].astype("str").str.startswith("#")]
                words = _stripped(chunk[list(text)])
                chunk = pd.concat([words, chunk[list(numbers)]], axis="columns")
                # Files that were joined end to end repeat their header.
                repeated = (words == self.names[list(text)]).all(axis="columns") & header
                yield chunk[chunk.notna().any(axis="columns") & ~repeated]

    def text(self) -> pd.DataFrame:
        """All rows below the header, as text."""
        return pd.concat(self.chunks(list(self.names.index)))


def _stripped(cells: pd.DataFrame) -> pd.DataFrame:
    text = pd.DataFrame({n: column.astype("str").str.strip() for n, column in cells.items()})
    return text.mask(text == "")


def open_table(path: Path, most_bytes: int = MOST_BYTES) -> Table:
    check_size(path, most_bytes)
    opener = {".xlsx": _open_workbook, ".parquet": _open_parquet}.get(path.suffix.lower())
    with reading(path):
        first_rows, rows = (opener or _open_text)(path, most_bytes)
    lines = {n: [cell.strip() for cell in row] for n, row in enumerate(first_rows, 1)}
    lines = {number: row for number, row in lines.items() if any(row)}
    if not any(not row[0].startswith("#") for row in lines.values()):
        raise DataError(f"{path.name} holds no table.")
    first, shift = _find_header(lines)
    lines = {n: r for n, r in lines.items() if n == first or (n > first and r[0][:1] != "#")}
    if (width := max(map(len, lines.values()))) > MOST_COLUMNS:
        raise DataError(f"{path.name} has more than {MOST_COLUMNS:,} columns, which is the limit.")
    padded = [row + [""] * (width - len(row)) for row in lines.values()]
    head = pd.DataFrame(padded, index=list(lines), dtype=object)
    names = head.iloc[0].astype("str").str.lstrip("# ").shift(shift, fill_value="")
    return Table(path, head, names[(head != "").any()], rows)


def _find_header(lines: dict[int, list[str]]) -> tuple[int, int]:
    """The first line of the table proper, and by how many cells its names stand too far left."""
    filled = {number: sum(map(bool, row)) for number, row in lines.items()}
    body = [number for number, row in lines.items() if not row[0].startswith("#")]
    usual = statistics.median_high(filled[number] for number in body)
    for number, below in zip(lines, [*list(lines.values())[1:], [""]], strict=True):
        row = lines[number]
        if row[0].startswith("#"):
            # STRING, BioGRID and ConsensusPathDB write their headers as comments.
            one_word_each = not any(" " in cell.lstrip("# ") or cell == "#" for cell in row)
            is_last = number < body[0] and not below[0].startswith("#")
            if is_last and filled[number] >= max(2, usual) and (usual > 4 or one_word_each):
                return number, 0
            continue
        over_numbers = any(re.fullmatch(NUMBER, cell) for cell in below[1:])
        if filled[number] >= usual - 1 and len(row) == len(below) - 1 > 1 and over_numbers:
            return number, int(bool(below[-1]))  # R names no column for its row names
        if filled[number] >= usual - (not row[0]):
            return number, 0
    return body[0], 0


def _split(lines: list[str], separator: str) -> list[list[str]]:
    if separator == " ":
        lines = [line.replace("\t", " ").strip() for line in lines]
    return list(csv.reader(lines, delimiter=separator, skipinitialspace=True))


def _regularity(lines: list[str], separator: str) -> float:
    """How many lines this separator cuts into the same number of cells, two or more."""
    if not any(separator in line for line in lines):
        return 0
    data = [line for line in lines if line.strip() and not line.startswith("#")][:40]
    try:
        widths = [len(row) for row in _split(data, separator)]
    except csv.Error:  # one huge cell
        return 0
    if not widths or (usual := statistics.mode(widths)) < 2:
        return 0
    # Tabs are hardly ever part of a value, and spaces often are.
    return len(widths) if separator == "\t" else widths.count(usual) - (separator == " ") / 2


def _open_text(path: Path, most_bytes: int) -> tuple[list[list[str]], _Rows]:
    with io.TextIOWrapper(open_bytes(path), "utf-8-sig") as stream:
        start = stream.read(_HEAD_CHARACTERS)
        lines = (start + stream.readline(_HEAD_CHARACTERS)).split("\n")[:_HEAD_ROWS]
    if "\0" in start:
        raise UnicodeError
    separator = max(_SEPARATORS, key=partial(_regularity, lines))

    def rows(first: int, width: int, text: Collection[int]) -> Iterator[pd.DataFrame]:
        with open_bytes(path) as stream:
            for chunk in pd.read_csv(
                stream,
                sep=r"\s+" if separator == " " else separator,
                names=range(width),
                skiprows=first - 1,
                skip_blank_lines=False,
                skipinitialspace=True,
                dtype=dict.fromkeys(text, "str"),
                na_values={column: [""] if column in text else MISSING for column in range(width)},
                keep_default_na=False,
                encoding="utf-8-sig",
                low_memory=False,
                chunksize=max(1, _CELLS_AT_ONCE // width),
            ):
                yield chunk.set_axis(chunk.index + first)

    return _split(lines, separator), rows


def _open_workbook(path: Path, most_bytes: int) -> tuple[list[list[str]], _Rows]:
    with zipfile.ZipFile(path) as archive:
        refuse_size(path, sum(part.file_size for part in archive.filelist), _MOST_WORKBOOK_BYTES)
    sheets = pd.read_excel(
        path, None, header=None, dtype="str", na_filter=False, engine="calamine"
    ).values()
    cells = max(sheets, key=lambda sheet: sheet.size)  # the others are usually notes
    cells = cells.set_axis(cells.index + 1)

    def rows(first: int, width: int, text: Collection[int]) -> Iterator[pd.DataFrame]:
        yield cells.mask(cells == "").loc[first:]

    return cells.head(_HEAD_ROWS).to_numpy().tolist(), rows


def _open_parquet(path: Path, most_bytes: int) -> tuple[list[list[str]], _Rows]:
    about = pyarrow.parquet.read_metadata(path)
    refuse_size(path, 8 * about.num_rows * about.num_columns, most_bytes)

    def rows(first: int, width: int, text: Collection[int]) -> Iterator[pd.DataFrame]:
        with pyarrow.parquet.ParquetFile(path) as file:
            line = 2
            for batch in file.iter_batches(max(1, _CELLS_AT_ONCE // width)):
                chunk = batch.to_pandas(ignore_metadata=True).set_axis(range(width), axis="columns")
                yield chunk.set_axis(chunk.index + line)
                line += len(chunk)

    first_rows = [about.schema.to_arrow_schema().names]
    for chunk in islice(rows(2, len(first_rows[0]), ()), 1):
        first_rows += chunk.head(_HEAD_ROWS).astype("str").fillna("").to_numpy().tolist()
    return first_rows, rows
