import re
import shlex

import pytest

import sscigene
from sscigene.analysis.candidates import FILTERS
from sscigene.cli import _parser, main
from sscigene.models.registry import MODELS
from tests.support import ROOT

PAGES = {path.name: path.read_text() for path in (ROOT / "docs").glob("*.md")}
TESTED_ELSEWHERE = ("app", "data diseases")  # a server, and a slow conversion


def test_the_python_example_runs(capsys):
    exec(re.search(r"```python\n(.*?)```", PAGES["interfaces.md"], re.DOTALL)[1], {})
    assert "knn" in capsys.readouterr().out


@pytest.mark.parametrize("page", ["interfaces.md", "your-data.md"])
def test_the_example_commands_run(page, real_run, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    commands = re.findall(r"^sscigene (.*)", PAGES[page], re.MULTILINE)
    assert commands
    for line in commands:
        assert _parser().parse_args(shlex.split(line)).action
        assert line.startswith(TESTED_ELSEWHERE) or main(shlex.split(line)) == 0, line


def test_every_model_filter_and_function_is_described():
    assert all(f"`{name}`" in PAGES["models.md"] for name in MODELS)
    assert all(f"`{name}`" in PAGES["analyses.md"] for name in FILTERS)
    assert [name for name in sscigene.__all__ if name not in PAGES["interfaces.md"]] == []


def test_links_between_pages_lead_somewhere():
    for path in [ROOT / "README.md", *(ROOT / "docs").glob("*.md")]:
        for file, anchor in re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)\)", path.read_text()):
            target = path.parent / file if file else path
            assert target.exists(), (path.name, file)
            titles = re.findall(r"^#+ (.*)", target.read_text().lower(), re.M) if anchor else [""]
            assert anchor in [re.sub(r"[^\w -]", "", title).replace(" ", "-") for title in titles]
