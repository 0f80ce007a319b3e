"""A table of measurements, with a row or a column for each gene."""

import re
from pathlib import Path

import numpy as np
import pandas as pd

from sscigene.data.containers import is_container, read_container
from sscigene.data.dataset import MOST_FEATURES, Layer
from sscigene.data.gene_lists import LABEL_HEADER, MOST_GENES
from sscigene.data.matrices import Recogniser, matrix_chunks, name_column, transposed, value_columns
from sscigene.data.tables import open_table
from sscigene.errors import DataError
from sscigene.importing.parts import Features, listing

_OTHER = "features"
_LAYER_WORDS = {
    "mutation": "mf|mut|mutations?|muation|snv",  # SSCI's sample misspells it
    "methylation": "meth|methylation|dna",
    "expression": "ge|exp|expr|expression",
    "copy_number": "cna|cnv|copy.number",
}


def read_features(path: Path, recognise: Recogniser) -> Features:
    """`recognise` says which names are genes, which tells rows from columns."""
    notes: list[str] = []
    if is_container(path):
        container = read_container(path)
        index = pd.MultiIndex.from_arrays([container.names.index + 1, container.names])
        values = container.features.set_axis(index.set_names(["line", "name"]))
    else:
        values = _read_matrix(path, recognise, notes)
    values = _without_repeats(values, path)

    is_label = values.columns.str.fullmatch(LABEL_HEADER)
    if is_label.any():
        notes.append(f"Never trained on, as it is a label: {listing(values.columns[is_label])}.")
    values = values.loc[:, ~is_label]
    if infinite := np.isinf(values).sum(axis=None):
        notes.append(f"{infinite:,} infinite values count as not measured.")
    columns = pd.Index(map(_column_name, values.columns))
    if columns.has_duplicates:
        twice = values.columns[columns.duplicated()][0]
        raise DataError(f"{path.name} has two measurements named {twice!r}. Rename or remove one.")
    layers = {
        name: Layer(name.replace("_", " ").capitalize(), "As imported.")
        for name in dict.fromkeys(column.partition(":")[0] for column in columns)
    }
    values = values.mask(np.isinf(values)).set_axis(columns, axis="columns")
    return Features(path.name, values, layers, [f"{path.name}: {note}" for note in notes])


def _read_matrix(path: Path, recognise: Recogniser, notes: list[str]) -> pd.DataFrame:
    table = open_table(path)
    key, down = name_column(table, recognise)
    columns, other = value_columns(table, key)
    if pd.to_numeric(table.names[columns].str.replace(",", "."), errors="coerce").mod(1).any():
        raise DataError(f"{path.name} needs a header row that names its columns.")
    is_transposed = recognise(table.names[columns]).mean() > max(down, 0.5)
    most_rows, most_columns = (MOST_GENES, MOST_FEATURES)[:: -1 if is_transposed else 1]
    chunks = []
    for chunk in matrix_chunks(table, key, columns):
        chunks.append(chunk)
        if sum(map(len, chunks)) > most_rows or len(columns) > most_columns:
            raise DataError(
                f"{path.name} is past the limit of {MOST_GENES:,} genes and {MOST_FEATURES:,} "
                "measurements."
            )
    if other:
        notes.append(f"Not measurements, so left out: {listing(other)}.")
    if is_transposed:
        notes.append("Genes were read from the columns.")
    return transposed(pd.concat(chunks)) if is_transposed else pd.concat(chunks)


def _without_repeats(values: pd.DataFrame, path: Path) -> pd.DataFrame:
    """Indexed by name alone. A gene may come twice only if it says the same both times."""
    values = values.dropna(how="all")
    names = values.index.get_level_values("name").str.upper()
    again = values[names.duplicated(keep=False)]
    for _, rows in again.groupby(lambda key: key[1].upper()):
        if len(different := rows.drop_duplicates()) > 1:
            (first, name), (second, _) = different.index[:2]
            raise DataError(
                f"{path.name} has {name} twice with different values, in lines (or columns) "
                f"{first} and {second}. Keep one of them."
            )
    return values[~names.duplicated()].droplevel("line")


def _column_name(name: str) -> str:
    """`MF: BLCA`, `BLCA:exp` and `mutation_LUAD` go into their layers; the rest share one."""
    for layer, words in _LAYER_WORDS.items():
        form = rf"(?i)(?:{words})(?:\s*[:_]\s*(.+))?|(.+?)\s*[:_]\s*(?:{words})"
        if found := re.fullmatch(form, name):
            return f"{layer}:{found[1] or found[2] or 'all'}"
    return f"{_OTHER}:{name}"
