"""The `sscigene` command: its arguments and exit status."""

import argparse
import sys
from collections.abc import Callable, Sequence
from typing import NoReturn

import sscigene
from sscigene.cli import commands
from sscigene.errors import SscigeneError

_MISTAKE, _INTERRUPTED = 2, 130


def _name_and_value(text: str) -> tuple[str, str]:
    name, equals, value = text.partition("=")
    if not equals:
        raise argparse.ArgumentTypeError(f"write it as NAME=VALUE, not {text!r}")
    return name.strip().replace("-", "_"), value.strip()


def _port(text: str) -> int:
    if not text.isdecimal() or not 0 < int(text) < 2**16:
        raise argparse.ArgumentTypeError(f"a port is a number from 1 to 65535, not {text!r}")
    return int(text)


class _Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        self.exit(_MISTAKE, f"{self.prog}: {message}. See {self.prog} --help.\n")


def _command(
    group: argparse._SubParsersAction, name: str, action: Callable[..., None], summary: str
) -> Callable[..., object]:
    """Add a command; return the function that adds its options."""
    parser = group.add_parser(name, help=summary, description=summary)
    parser.set_defaults(action=action)
    return parser.add_argument


def _add_training_options(option: Callable[..., object]) -> None:
    option("--data", type=str.lower, help="see `data list`, or disease:NAME (default: starter)")
    option("--cancer", help="one cancer type, such as LUAD (default: pan-cancer)")
    option("--out", metavar="DIR", help="a new folder for the result (default: the dashboard's)")
    option("--preset", help="default or paper")
    option("--epochs", type=int, help="default: the preset's")
    option("--seed", type=int, help="default: 0")
    option("--device", help="cpu (default) or cuda")
    option("--jobs", type=int, help="folds to train at once (default: one for each core)")
    option("--scheduler", metavar="ADDRESS", help="train the folds on this Dask cluster")
    option(
        "--set",
        dest="settings",
        action="append",
        default=[],
        type=_name_and_value,
        metavar="NAME=VALUE",
        help="a setting of the model, such as adjacency=dense; may be repeated",
    )


def _parser() -> argparse.ArgumentParser:
    parser = _Parser(prog="sscigene", description=sscigene.__doc__)
    parser.add_argument("--version", action="version", version=sscigene.__version__)
    top = parser.add_subparsers(required=True)

    _command(top, "app", commands.app, "open the dashboard")("--port", type=_port)

    data = top.add_parser("data", help="list or download data sets").add_subparsers(required=True)
    _command(data, "list", commands.list_data, "list the data sets")
    _command(data, "fetch", commands.fetch_data, "download a data set")("name", type=str.lower)
    _command(data, "diseases", commands.list_diseases, "search DisGeNET's diseases")("search")

    option = _command(top, "train", commands.train, "rank genes and save the run")
    option("--model", type=str.lower, help="such as ssci (default), gcn or deep-lc")
    option("--negatives", help="what to train against: unlabelled (default), curated or inferred")
    option("--folds", type=int, help="default: 5")
    option("--repeats", type=int, help="default: 5")
    _add_training_options(option)

    option = _command(top, "evaluate", commands.evaluate, "compare models on identical folds")
    option(
        "--model",
        dest="models",
        action="append",
        type=str.lower,
        metavar="NAME",
        help="may be repeated",
    )
    option("--protocol", help="genome (default), curated or paper")
    option("--folds", help="how many (default: 5), or a file of published folds")
    option("--repeats", type=int, help="default: 1, or all in the folds file")
    option(
        "--drop-edges", type=float, nargs="+", action="extend", metavar="SHARE", help="such as 0.2"
    )
    _add_training_options(option)

    runs = top.add_parser("runs", help="list saved results").add_subparsers(required=True)
    _command(runs, "list", commands.list_runs, "list rankings and comparisons, newest first")
    return parser


def main(arguments: Sequence[str] | None = None) -> int:
    options = vars(_parser().parse_args(arguments))
    try:
        options.pop("action")(**options)
    except (SscigeneError, OSError) as error:
        print(f"sscigene: {error}", file=sys.stderr)
        return _MISTAKE
    except KeyboardInterrupt:
        print("sscigene: cancelled.", file=sys.stderr)
        return _INTERRUPTED
    return 0
