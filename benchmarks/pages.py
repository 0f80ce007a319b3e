"""Filling the templates beside this file to make pages of the manual."""

import os
import platform
from pathlib import Path
from string import Template

import pandas as pd

import sscigene
from benchmarks.experiments import comparison
from sscigene.analysis.comparison import readable

HERE = Path(__file__).parent


def markdown(table: pd.DataFrame) -> str:
    rows = [table.columns, ["---"] * table.shape[1], *table.astype(str).fillna("").to_numpy()]
    return "\n".join(f"| {' | '.join(row)} |" for row in rows)


def results(name: str, printed: dict[str, str] | None = None, against: str = "degree") -> str:
    table = readable(sscigene.summarise(comparison(name), against=against))
    table = table.rename(columns={"AUPRC gain (95%)": f"AUPRC over {against} (95%)"})
    if printed:
        table = table.drop(columns="Precision in top 100")
        table.insert(1, "Published", table["Model"].map(printed))
    return markdown(table)


def write_page(name: str, **parts: str) -> None:
    template = Template((HERE / "templates" / f"{name}.md").read_text(encoding="utf-8"))
    machine = f"{os.cpu_count()} {platform.machine()} cores, {platform.system()}"
    text = template.substitute(parts, machine=machine)
    (HERE.parent / "docs" / f"{name}.md").write_text(text, encoding="utf-8")
