"""Cancer cell lines: their drug responses (CTRP v2) and their expression."""

from pathlib import Path

import numpy as np
import pandas as pd

from sscigene.data.genes import current_symbols, updated_symbols
from sscigene.data.matrices import matrix_chunks, name_column, value_columns
from sscigene.data.public_tables import public_table, read_r_object
from sscigene.data.tables import open_table
from sscigene.errors import DataError
from sscigene.storage import home, replace_bytes

_RESPONSES, _LINES = "complete_matrix_output CTRPv2.txt", "sample_info.csv"
_CCLE, _GDSC = "CCLE_RNA_CELLINE.rda", "cell line_GEP.csv"
FILES = [_RESPONSES, _LINES, _CCLE, _GDSC]
_MEASURED_DECIMALS = 7  # the source filled its gaps with estimates, which have more
_DEPMAP_ID = r"ACH-\d{6}"


def cell_lines() -> pd.DataFrame:
    """By Cellosaurus id: `name`, `lineage`, `depmap` and `cosmic`."""

    def convert(path: Path) -> pd.DataFrame:
        columns = {"stripped_cell_line_name": "name", "DepMap_ID": "depmap", "COSMIC_ID": "cosmic"}
        table = pd.read_csv(path).dropna(subset="RRID").drop_duplicates("RRID").set_index("RRID")
        lineage = table["lineage"].fillna("unknown").str.replace("_", " ")
        return table[list(columns)].rename(columns=columns).assign(lineage=lineage)

    return public_table(_LINES, convert)


def drug_responses() -> pd.DataFrame:
    """Area under the viability curve, by line and drug. Lower is more sensitive."""

    def convert(path: Path) -> pd.DataFrame:
        text = pd.read_csv(path, sep=" ", dtype="str")
        imputed = text.apply(lambda cells: cells.str.contains(rf"\.\d{{{_MEASURED_DECIMALS + 1}}}"))
        return text.astype(float).mask(imputed)

    return public_table(_RESPONSES, convert)


def _by_line(values: pd.DataFrame, column: str) -> pd.DataFrame:
    """Expression with a row for each line that `cell_lines` knows by `column`; each gene once."""
    lines = cell_lines().reset_index().dropna(subset=column).drop_duplicates(column)
    ids = values.index.map(lines.set_index(column)["RRID"])
    kept = ids.notna() & ~ids.duplicated(), values.columns.notna() & ~values.columns.duplicated()
    return values.set_axis(ids).loc[kept].astype(np.float32)


def _convert_ccle(path: Path) -> pd.DataFrame:
    values = read_r_object(path).astype(float).T
    names = values.index.str.partition(",").get_level_values(0).str.upper()
    values = values.set_axis(names.str.replace(r"[\W_]", "", regex=True))
    genes = updated_symbols(values.columns.to_series())
    return _by_line(np.log2(values + 1).set_axis(genes, axis="columns"), "name")


def _convert_gdsc(path: Path) -> pd.DataFrame:
    values = pd.read_csv(path, index_col=0)
    genes = updated_symbols(values.columns.to_series())
    return _by_line(values.set_axis(genes, axis="columns"), "cosmic")


def _own_expression() -> Path:
    return home() / "depmap-expression.parquet"


def add_depmap_expression(path: str | Path) -> int:
    """Use DepMap's full expression file (log2 TPM) from now on. Returns its number of genes."""
    table = open_table(Path(path).expanduser())
    key, share = name_column(table, lambda names: names.str.fullmatch(_DEPMAP_ID))
    if share < 0.5:
        raise DataError(f"{table.path.name} has no column of DepMap ids, such as ACH-000001.")
    values = pd.concat(matrix_chunks(table, key, value_columns(table, key)[0]))
    if (default := table.find("isdefaultentry(for)?model")) is not None:
        flags = pd.concat(table.chunks([default]))[default].str.lower()
        values = values[values.index.isin(flags.index[flags.isin(["yes", "true"])], "line")]
    values = values.droplevel("line").set_axis(current_symbols(values.columns), axis="columns")
    if (values := _by_line(values.where(np.isfinite(values)), "depmap")).empty:
        raise DataError(f"{table.path.name} has no known cell line, or no column of a human gene.")
    # A row a gene: Parquet is slow with 19,000 columns.
    replace_bytes(_own_expression(), values.T.rename_axis("gene").to_parquet())
    return values.shape[1]


def expression_of(genes: list[str]) -> tuple[pd.DataFrame, dict[str, str]]:
    """Log expression by line for those of `genes` that are covered, and each one's source."""
    tables = {
        "CCLE": public_table(_CCLE, _convert_ccle),
        "GDSC": public_table(_GDSC, _convert_gdsc),
    }
    if _own_expression().exists() and genes:
        own = pd.read_parquet(_own_expression(), filters=[("gene", "in", genes)])
        tables = {"DepMap": own.T, **tables}
    sources = {
        gene: source
        for source, table in reversed(tables.items())
        for gene in genes
        if gene in table
    }
    values = {gene: tables[sources[gene]][gene] for gene in genes if gene in sources}
    return pd.DataFrame(values), sources
