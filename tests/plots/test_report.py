import html
import re

import openpyxl

from sscigene import train, write_report
from sscigene.cli import main
from tests.support import toy_dataset

ODD = ["=1+1", "<b>x</b>", "SEPT9", "</script><img src=x>", "../x"]


def test_the_report_of_a_real_run_has_every_analysis_and_its_hashes(real_run, tmp_path, capsys):
    assert main(["runs", "report", real_run.name, "--top", "50", "--out", str(tmp_path)]) == 0
    page, book = capsys.readouterr().out.splitlines()
    with open(page, encoding="utf-8") as file:
        body = file.read().partition("<body>")[2]
    assert all(words in body for words in ("KEGG", "Schulte-Sasse", "The clearest correlations"))
    assert all(digest in body for digest in real_run.record["input_hashes"].values())
    sheets = openpyxl.load_workbook(book, read_only=True)
    assert (sheets["Chosen genes"].max_row, sheets["All genes"].max_row) == (51, 13_628)


def test_names_stay_text_and_an_earlier_report_is_kept(tmp_path):
    run = train(toy_dataset(names=ODD), model="ssci", repeats=2, settings={"epochs": 20})
    page, book = write_report(run, [*ODD, *(f"G{n}" for n in range(60))], out=tmp_path)
    body = page.read_text(encoding="utf-8").partition("<body>")[2]
    assert not re.search("<b>|<img", body) and html.escape("<b>x</b>") in body
    assert "Learned network" in body
    cells = [row[1] for row in openpyxl.load_workbook(book)["Chosen genes"] if row[1].value in ODD]
    assert [(cell.data_type, cell.number_format) for cell in cells] == [("s", "@")] * len(ODD)
    assert page not in write_report(run, 5, out=tmp_path) and page.exists()
