"""Lists of genes, pasted or saved: one a line, several a line, or a column of a table."""

import csv
import re
from collections.abc import Iterable
from itertools import zip_longest
from pathlib import Path

import pandas as pd

from sscigene.data.genes import is_recognised
from sscigene.data.numbers import is_numeric
from sscigene.data.tables import open_table
from sscigene.data.text_files import MOST_SMALL_BYTES, read_lines
from sscigene.errors import DataError

MOST_GENES = 250_000
LABEL_HEADER = r"(?i)labels?|class|y|(is[\W_]*|known[\W_]*)?(driver|positive|cancer[\W_]*gene)s?"
_GENE_HEADERS = (
    r"(gene|hugo|hgnc|official|approved)?(gene)?symbols?|genes?",
    r"gene(name|id)s?|(entrez|ensembl|uniprot)(gene)?(ids?)?",
    r"id|identifiers?|names?",
)
_WORD = r"\S+\s*\([^()\s]+\)|\S+"

GeneList = Path | str | Iterable[str]
"""A file's path, or the identifiers themselves."""


def read_gene_list(source: GeneList, *, one_class: bool = False) -> list[str]:
    """Each identifier once, as it was written. With `one_class`, mixed labels are refused."""
    if not isinstance(source, str | Path):
        return _distinct(map(str, source), "The list")
    path = Path(source).expanduser()
    if path.suffix.lower() in (".xlsx", ".parquet"):
        table = open_table(path, MOST_SMALL_BYTES)
        rows = [table.names.tolist(), *table.text().fillna("").to_numpy().tolist()]
        return _genes_in(rows, path.name, one_class)
    return _genes_in(_cells(read_lines(path), path.name), path.name, one_class)


def parse_gene_list(text: str) -> list[str]:
    """The identifiers in pasted text."""
    return _genes_in(_cells(text.splitlines(), "The list"), "The list", one_class=False)


def _check_length(count: int, name: str) -> None:
    if count > MOST_GENES:
        raise DataError(f"{name} has more than {MOST_GENES:,} entries, which is the limit.")


def _distinct(identifiers: Iterable[str], name: str) -> list[str]:
    found = list(dict.fromkeys(filter(None, map(str.strip, identifiers))))
    _check_length(len(found), name)
    if not found:
        raise DataError(f"{name} holds no genes.")
    return found


def _cells(lines: list[str], name: str) -> list[list[str]]:
    _check_length(len(lines), name)
    lines = [line for line in lines if not line.lstrip('" ').startswith(("#", "sep=", "```"))]
    separator = max("\t;,", key=lambda mark: sum(mark in line for line in lines[:200]))
    try:
        return [
            next(csv.reader([line], delimiter=separator, skipinitialspace=True)) for line in lines
        ]
    except csv.Error:  # a whole list on one line
        return [line.split() for line in lines]


def _padded(rows: list[list[str]]) -> pd.DataFrame:
    return pd.DataFrame(dict(enumerate(zip_longest(*rows, fillvalue=""))), dtype=object)


def _genes_in(rows: list[list[str]], name: str, one_class: bool) -> list[str]:
    rows = [cells for row in rows if any(cells := [cell.strip() for cell in row])]
    for number, header in enumerate(rows[:10]):
        plain = [re.sub(r"[\W_]", "", cell.lower()) for cell in header]
        named = [n for form in _GENE_HEADERS for n, c in enumerate(plain) if re.fullmatch(form, c)]
        if named and len(rows) > 1:
            table = _padded(rows[number:])[1:]
            for column, title in enumerate(header):
                if one_class and re.fullmatch(LABEL_HEADER, title) and table[column].nunique() > 1:
                    raise DataError(
                        f"{name} mixes several values of {title!r}. Keep the rows of one only."
                    )
            return _distinct(table[named[0]], name)

    if len(rows) > 1 and 1 < max(map(len, rows)) < 100:
        # A table without a known header: scores, ranks and descriptions are not genes.
        table = _padded(rows)
        worded = [column for column in table if not is_numeric(table[column])] or [0]
        genes = [c for c in worded if is_recognised(table[c][table[c] != ""]).mean() >= 0.5]
        if len(genes) < table.shape[1] and (genes or len(worded) < table.shape[1]):
            rows = table[genes or worded[:1]].to_numpy().tolist()
    return _distinct(_words([cell for row in rows for cell in row if cell]), name)


def _words(cells: list[str]) -> list[str]:
    """Split cells that hold several genes, but not titles, whose words could pass for genes."""
    spaced = pd.Series(cells, dtype="str").str.replace("[,;]", " ", regex=True)
    words = spaced.str.findall(_WORD).explode().fillna("").astype("str")
    known = pd.Series(is_recognised(words).to_numpy(), words.index)
    by_cell = known.groupby(level=0)
    is_prose = words.str.fullmatch("[a-z]+").groupby(level=0).any() & ~by_cell.all()
    whole = pd.Series(cells, dtype="str")[
        (by_cell.size() > 1) & (is_prose | (by_cell.mean() <= 0.5))
    ]
    if len(whole) * 2 >= len(cells):  # no title, then: a list of names that are not human
        return words.tolist()
    return pd.concat([words.drop(whole.index), whole]).sort_index(kind="stable").tolist()
