"""Numbers as spreadsheets in different countries write them."""

from pathlib import Path

import numpy as np
import pandas as pd

from sscigene.errors import DataError

MISSING = ["", "NA", "N/A", "NaN", "nan", "null", "NULL", "None", "#N/A", "-", "--", ".", "?"]
NUMBER = "(?i)[-+\N{MINUS SIGN}]?" r"(\d[\d.,]*|[.,]\d+|inf(inity)?)(e[-+]?\d+)?\s*%?"
_WORDS = {word.upper(): "" for word in [*MISSING, "#DIV/0!", "#NUM!", "#VALUE!", "ND", "N.D."]}
_WORDS |= {"TRUE": "1", "FALSE": "0"}
_THOUSANDS = r"[-+]?[1-9]\d{{0,2}}({mark}\d{{3}})+({decimal}\d+)?"


def is_numeric(cells: pd.Series) -> bool:
    """Whether a column of text is mostly numbers, apart from what is missing."""
    words = cells.astype("str").str.upper().replace(_WORDS)
    return not words[words != ""].str.fullmatch(NUMBER).mean() < 0.5


def to_numbers(cells: pd.DataFrame, names: pd.Series, path: Path) -> pd.DataFrame:
    """Cells of a `Table` as floats, missing where nothing was measured."""
    text = cells.select_dtypes(exclude=["number", "bool"])
    if text.empty:
        return cells.astype(float)
    written = pd.Series(text.to_numpy().ravel(), dtype="str").fillna("")
    words = written.str.strip().str.upper().replace(_WORDS).str.replace("\N{MINUS SIGN}", "-")
    words = words.str.replace("[ \u00a0\u202f']", "", regex=True)

    def refuse(wrong: pd.Series, problem: str) -> None:
        if wrong.any():
            row, column = divmod(int(wrong.idxmax()), text.shape[1])
            raise DataError(
                f"Line {text.index[row]} of {path.name}, column {names[text.columns[column]]!r}: "
                f"{written[wrong.idxmax()].strip()!r} {problem}"
            )

    if (has_comma := words.str.contains(",")).any():
        grouped = words.str.fullmatch(_THOUSANDS.format(mark=",", decimal=r"\."))
        if (has_comma & ~grouped).any():
            dotted = words.str.fullmatch(_THOUSANDS.format(mark=r"\.", decimal=","))
            words = words.mask(dotted, words.str.replace(".", "")).str.replace(",", ".")
        else:
            if not words.str.contains(r"\.|,.*,").any():
                refuse(grouped, "could be a decimal or a thousand. Save it without the comma.")
            words = words.str.replace(",", "")
    values = pd.to_numeric(words.str.removesuffix("%"), errors="coerce")
    refuse(values.isna() & (words != ""), "is not a number. Leave unmeasured cells empty.")
    values = np.where(words.str.endswith("%"), values / 100, values).reshape(text.shape)
    converted = pd.DataFrame(values, text.index, text.columns)
    return pd.concat([cells.drop(columns=text.columns), converted], axis=1)[cells.columns].astype(
        float
    )
