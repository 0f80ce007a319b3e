"""Tables for spreadsheets, in which text stays text."""

import io
from collections.abc import Mapping

import pandas as pd

# Spreadsheets run a cell that starts like this as a formula.
_FORMULA = r"^('*[=+\-@\t\r])"


def _quoted(text: pd.Series) -> pd.Series:
    return text.astype("str").str.replace(_FORMULA, r"'\1", regex=True)


def _text_columns(table: pd.DataFrame) -> pd.Index:
    return table.select_dtypes(["str", "object", "category"]).columns


def to_csv(table: pd.DataFrame) -> bytes:
    quoted = table.assign(**{name: _quoted(table[name]) for name in _text_columns(table)})
    header = _quoted(table.columns.to_series()).tolist()
    return quoted.to_csv(index=False, header=header, lineterminator="\n").encode()


def unquote(column: pd.Series) -> pd.Series:
    """Undo what `to_csv` did to a column of text."""
    return column.str.replace(f"^'{_FORMULA[1:]}", r"\1", regex=True)


def to_workbook(sheets: Mapping[str, pd.DataFrame]) -> bytes:
    """An Excel file. Text cells are formatted as text, so even an edited SEPT9 stays a gene."""
    import xlsxwriter

    file = io.BytesIO()
    options = {"strings_to_formulas": False, "strings_to_urls": False, "nan_inf_to_errors": True}
    with xlsxwriter.Workbook(file, {"in_memory": True, **options}) as book:
        text, bold = book.add_format({"num_format": "@"}), book.add_format({"bold": True})
        for title, table in sheets.items():
            sheet, words = book.add_worksheet(title), _text_columns(table)
            sheet.freeze_panes(1, 0)
            for number, (name, column) in enumerate(table.items()):
                sheet.set_column(number, number, max(12, len(name) + 2))
                sheet.write_string(0, number, name, bold)
                write = sheet.write_string if name in words else sheet.write
                filled = column.reset_index(drop=True).dropna()
                for row, value in zip(filled.index, filled.tolist(), strict=True):
                    write(row + 1, number, value, text if name in words else None)
    return file.getvalue()
