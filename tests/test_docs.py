import re
import shlex

from sscigene.cli import _parser
from sscigene.models.registry import MODELS
from tests.support import ROOT

INTERFACES = (ROOT / "docs" / "interfaces.md").read_text()


def test_the_python_example_runs(capsys):
    exec(re.search(r"```python\n(.*?)```", INTERFACES, re.DOTALL)[1], {})
    assert "knn" in capsys.readouterr().out


def test_the_example_commands_parse():
    commands = re.findall(r"^sscigene (.*)", INTERFACES, re.MULTILINE)
    assert commands and all(_parser().parse_args(shlex.split(line)).action for line in commands)


def test_every_model_is_described():
    text = (ROOT / "docs" / "models.md").read_text()
    assert all(f"`{name}`" in text for name in MODELS)
