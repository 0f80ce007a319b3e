"""Tables for other programs."""

import pandas as pd

# Spreadsheets run a cell that starts like this as a formula.
_FORMULA = r"^('*[=+\-@\t\r])"


def to_csv(table: pd.DataFrame) -> bytes:
    """CSV in which text stays text when a spreadsheet opens it."""
    text = table.select_dtypes("str")
    quoted = {name: text[name].str.replace(_FORMULA, r"'\1", regex=True) for name in text}
    return table.assign(**quoted).to_csv(index=False, lineterminator="\n").encode()


def unquote(column: pd.Series) -> pd.Series:
    """Undo what `to_csv` did to a column of text."""
    return column.str.replace(f"^'{_FORMULA[1:]}", r"\1", regex=True)
