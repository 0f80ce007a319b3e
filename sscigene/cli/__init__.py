"""The `sscigene` command: its arguments and exit status."""

import argparse
import sys
from collections.abc import Callable, Sequence
from typing import NoReturn

import sscigene
from sscigene.cli import commands, data_commands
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


def _add_part_options(option: Callable[..., object]) -> None:
    option("name", metavar="NAME", help="a new name: letters, digits, - and _")
    option("--network", metavar="FILE")
    option("--positives", metavar="FILE", help="the known genes to learn from")
    option("--negatives", metavar="FILE")
    option("--base", type=str.lower, metavar="NAME", help="supplies the rest (default: starter)")
    option("--id-map", metavar="FILE", help="a table of identifiers and the genes that they mean")
    option("--min-confidence", type=float, metavar="WEIGHT", help="leave out weaker edges")
    option("--species", default="auto", help="auto (default), human or other")
    option("--preview", action="store_true", help="list what became of each identifier; no saving")


def _add_data_commands(data: argparse._SubParsersAction) -> None:
    _command(data, "list", data_commands.list_data, "list the data sets")
    option = _command(data, "fetch", data_commands.fetch, "download for use offline")
    option("name", type=str.lower, help="a data set, or evidence, gene-sets or drugs")
    _command(data, "diseases", data_commands.list_diseases, "search DisGeNET's diseases")("search")
    _command(data, "examples", data_commands.examples, "write example files to import")("folder")

    option = _command(data, "import", data_commands.import_data, "make a data set from your files")
    _add_part_options(option)
    option("--features", metavar="FILE")

    option = _command(data, "build", data_commands.build, "make a data set from a cohort's files")
    _add_part_options(option)
    for layer in data_commands.LAYERS:
        about = "a file or a folder; repeat it as LUAD=FILE for several cancer types"
        option(f"--{layer}", action="append", default=[], metavar="[TYPE=]FILE", help=about)
    option("--probes", metavar="FILE", help="a table of methylation probes and their genes")
    option("--samples", metavar="FILE", help="a sample sheet; TCGA barcodes need none")
    option("--cancer", help="the cancer type of files given without one")
    option("--expression-scale", default="auto", help="auto (default), counts, linear or log")


def _parser() -> argparse.ArgumentParser:
    parser = _Parser(prog="sscigene", description=sscigene.__doc__)
    parser.add_argument("--version", action="version", version=sscigene.__version__)
    top = parser.add_subparsers(required=True)

    _command(top, "app", commands.app, "open the dashboard")("--port", type=_port)

    data = top.add_parser("data", help="download, import or build data sets")
    _add_data_commands(data.add_subparsers(required=True))

    option = _command(top, "train", commands.train, "rank genes and save the run")
    option("--model", type=str.lower, help="such as fusion (default), ssci or deep-lc")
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

    option = _command(top, "enrich", commands.enrich, "test a gene list for enriched terms")
    option("genes_file", metavar="GENES_FILE")
    option("--library", default="GO_BP", help="a library's name (default: GO_BP) or a GMT file")
    option("--data", type=str.lower, help="its genes are the background (default: all coding)")
    option("--like-enrichr", action="store_true", help="compute as the Enrichr site does, offline")
    option("--online", action="store_true", help="send the list to the Enrichr service")

    runs = top.add_parser("runs", help="list or report results").add_subparsers(required=True)
    option = _command(runs, "report", commands.report, "write a run's HTML report and workbook")
    option("run", metavar="RUN", help="a run's name or folder")
    option("--top", type=int, default=100, help="how many candidates to analyse (default: 100)")
    option("--out", default=".", metavar="DIR", help="default: the current folder")
    _command(runs, "list", commands.list_runs, "list rankings and comparisons, newest first")
    return parser


def main(arguments: Sequence[str] | None = None) -> int:
    options = vars(_parser().parse_args(arguments))
    try:
        options.pop("action")(**options)
    except BrokenPipeError:  # a reader such as `head` has seen enough
        sys.stdout = None
    except (SscigeneError, OSError) as error:
        print(f"sscigene: {error}", file=sys.stderr)
        return _MISTAKE
    except KeyboardInterrupt:
        print("sscigene: cancelled.", file=sys.stderr)
        return _INTERRUPTED
    return 0
