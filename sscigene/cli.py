"""The `sscigene` command. Each command imports what it needs, so that help is instant."""

import argparse
import sys
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from typing import TYPE_CHECKING, NoReturn

import sscigene
from sscigene.dashboard_files import DASHBOARD
from sscigene.errors import SscigeneError

if TYPE_CHECKING:
    from sscigene.evaluation.progress import OnProgress, Progress

_MISTAKE, _INTERRUPTED = 2, 130


@contextmanager
def _progress_bar() -> Iterator["OnProgress"]:
    from tqdm import tqdm

    # A log file gets a line now and then rather than a live bar.
    interval = 0.1 if sys.stderr.isatty() else 10
    layout = "{percentage:3.0f}% |{bar:20}| {desc}"
    with tqdm(total=1, bar_format=layout, mininterval=interval, miniters=0, delay=1e-3) as bar:

        def show(progress: "Progress") -> None:
            loss = f", loss {progress.losses[-1]:.3f}" if progress.losses else ""
            bar.set_description_str(f"{progress.text}{loss}", refresh=False)
            bar.update(progress.share_done - bar.n)

        yield show


def _app(port: int | None) -> None:
    from streamlit.web.cli import main as streamlit

    streamlit(["run", str(DASHBOARD / "app.py"), *([f"--server.port={port}"] if port else [])])


def _list_data() -> None:
    for row in sscigene.list_datasets().itertuples():
        status = "ready" if row.ready else f"{row.download_mb} MB download"
        print(f"{row.name:<18}{status:<16}{row.summary}")


def _fetch_data(name: str) -> None:
    from sscigene.evaluation.progress import download_progress

    with _progress_bar() as show:
        dataset = sscigene.load_dataset(name, progress=download_progress(show))
    print(
        f"{name} is ready: {len(dataset):,} genes, {len(dataset.edges):,} edges, "
        f"{dataset.is_driver.sum():,} known drivers.\nCancer types: {' '.join(dataset.cancers)}"
    )


def _train(
    data: str,
    out: str | None,
    epochs: int | None,
    setting: list[tuple[str, str]],
    **choices: object,
) -> None:
    from sscigene.analysis.confidence import confidence_in_words

    settings = dict(setting) | ({} if epochs is None else {"epochs": epochs})
    chosen = {name: value for name, value in choices.items() if value is not None}
    with _progress_bar() as show:
        run = sscigene.train(data, out=out, on_progress=show, settings=settings, **chosen)
    top = sscigene.candidates(run, hide_known=True, top=20)["gene"]
    print(f"{confidence_in_words(run)}\nTop new candidates: {' '.join(top)}", file=sys.stderr)
    print(run.folder)


def _list_runs() -> None:
    from sscigene.runs.store import run_problems

    runs = sscigene.list_runs()
    for run in runs:
        print(f"{run.name}  {run.title}")
    for message in run_problems() or ([] if runs else ["No runs yet. Try: sscigene train"]):
        print(message, file=sys.stderr)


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


def _parser() -> argparse.ArgumentParser:
    def command(
        group: argparse._SubParsersAction, name: str, action: Callable[..., None], summary: str
    ) -> argparse.ArgumentParser:
        parser = group.add_parser(name, help=summary, description=summary)
        parser.set_defaults(action=action)
        return parser

    parser = _Parser(prog="sscigene", description=sscigene.__doc__)
    parser.add_argument("--version", action="version", version=sscigene.__version__)
    commands = parser.add_subparsers(required=True)

    command(commands, "app", _app, "open the dashboard").add_argument("--port", type=_port)

    data = commands.add_parser("data", help="list or download data sets")
    data_commands = data.add_subparsers(required=True)
    command(data_commands, "list", _list_data, "list the data sets")
    command(data_commands, "fetch", _fetch_data, "download a data set").add_argument("name")

    option = command(commands, "train", _train, "rank genes and save the run").add_argument
    option("--data", default="starter", type=str.lower, help="see `data list` (default: starter)")
    option("--model", type=str.lower, help="ssci (default), gcn or degree")
    option("--cancer", help="one cancer type, such as LUAD (default: pan-cancer)")
    option("--out", metavar="DIR", help="a new folder for the run (default: the dashboard's)")
    option("--preset", help="default or paper")
    option("--negatives", help="what to train against: unlabelled (default), curated or inferred")
    option("--epochs", type=int, help="default: the preset's")
    option("--folds", type=int, help="default: 5")
    option("--repeats", type=int, help="default: 5")
    option("--seed", type=int, help="default: 0")
    option("--device", help="cpu (default) or cuda")
    option("--jobs", type=int, help="folds to train at once (default: one for each core)")
    option(
        "--set",
        dest="setting",
        action="append",
        default=[],
        type=_name_and_value,
        metavar="NAME=VALUE",
        help="a setting of the model, such as adjacency=dense; may be repeated",
    )

    runs = commands.add_parser("runs", help="list saved runs").add_subparsers(required=True)
    command(runs, "list", _list_runs, "list the saved runs, newest first")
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
