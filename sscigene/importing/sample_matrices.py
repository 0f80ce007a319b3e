"""Values by gene or probe and sample: from one matrix, or from a folder with a file a sample."""

from collections.abc import Iterator
from pathlib import Path

import numpy as np
import pandas as pd

from sscigene.data.genes import is_recognised
from sscigene.data.matrices import matrix_chunks, name_column, transposed, value_columns
from sscigene.data.numbers import is_numeric, to_numbers
from sscigene.data.tables import open_table
from sscigene.errors import DataError
from sscigene.importing.samples import Samples

MOST_MATRIX_BYTES = 30_000_000_000
PROBE = r"(?i)(cg|ch\.|rs)\d.*"
_ROWS_AT_ONCE = 20_000
_GDC_VALUES = ("fpkmunstranded", "tpmunstranded", "unstranded", "betavalue")
_GDC_TOTALS = r"N_(unmapped|multimapping|noFeature|ambiguous)|__.*|.*_PAR_Y"


def sample_chunks(path: Path, samples: Samples, *, probes: bool) -> Iterator[pd.DataFrame]:
    """A column a sample, some rows at a time. `probes` picks a folder's methylation files."""
    if path.is_dir():
        matrix = _read_folder(path, samples, probes)
        for start in range(0, len(matrix), _ROWS_AT_ONCE):
            yield matrix.iloc[start : start + _ROWS_AT_ONCE]
        return
    table = open_table(path, MOST_MATRIX_BYTES)
    key, share = name_column(table, samples.recognise)
    if share >= 0.5:  # a row a sample
        whole = pd.concat(matrix_chunks(table, key, value_columns(table, key)[0]))
        yield transposed(whole).droplevel("line")
        return
    key, _ = name_column(table, lambda n: is_recognised(n) | n.str.fullmatch(PROBE).to_numpy())
    for chunk in matrix_chunks(table, key, value_columns(table, key)[0]):
        yield chunk.droplevel("line")[~chunk.index.get_level_values(1).str.fullmatch(_GDC_TOTALS)]


def _read_folder(folder: Path, samples: Samples, probes: bool) -> pd.DataFrame:
    files = sorted(path for path in folder.rglob("*") if path.is_file())
    names = pd.Series([path.name for path in files], dtype="str")
    # A sheet may name a file in full, or its sample by the file's first word.
    names = names.where(samples.recognise(names), names.str.replace(r"\..*", "", regex=True))
    columns: dict[int, np.ndarray] = {}
    rows = None
    for number in np.flatnonzero(samples.recognise(names)).tolist():
        if ".maf" in files[number].name.lower():
            continue
        values = _read_sample(files[number])
        if (values.index[:100].str.fullmatch(PROBE).mean() > 0.5) != probes:
            continue  # one download can hold both kinds of file
        rows = values.index if rows is None else rows
        if not values.index.equals(rows):
            values = values.groupby(level=0).mean().reindex(rows)
        columns[number] = values.to_numpy(np.float32)
    if not columns:
        raise DataError(
            f"{folder.name} has no {'methylation' if probes else 'expression'} file that a sample "
            "sheet lists or that is named by a TCGA barcode. Give GDC's sample sheet too."
        )
    return pd.DataFrame(columns, rows, copy=False).set_axis(names[[*columns]], axis="columns")


def _read_sample(path: Path) -> pd.Series:
    table = open_table(path)
    if len(table.names) < 2:
        raise DataError(f"{path.name} needs a column of genes or probes and one of values.")
    key, value = table.names.index[0], table.find(*_GDC_VALUES)
    header = value is not None or not is_numeric(table.head.iloc[:1, table.names.index[1]])
    value = table.names.index[1] if value is None else value
    rows = pd.concat(table.chunks([key], [value], header=header)).dropna(subset=key)
    rows = rows[~rows[key].str.fullmatch(_GDC_TOTALS)]
    return to_numbers(rows[[value]], table.names, path)[value].set_axis(rows[key])
