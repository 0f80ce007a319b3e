"""What each command does. Each imports what it needs, so that help is instant."""

import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING, Any

import sscigene
from sscigene.dashboard_files import DASHBOARD

if TYPE_CHECKING:
    from sscigene.evaluation.progress import OnProgress, Progress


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


def app(port: int | None) -> None:
    from streamlit.web.cli import main as streamlit

    streamlit(["run", str(DASHBOARD / "app.py"), *([f"--server.port={port}"] if port else [])])


def list_data() -> None:
    for row in sscigene.list_datasets().itertuples():
        status = "ready" if row.ready else f"{row.download_mb} MB download"
        print(f"{row.name:<18}{status:<16}{row.summary}")


def fetch_data(name: str) -> None:
    from sscigene.evaluation.progress import download_progress

    with _progress_bar() as show:
        dataset = sscigene.load_dataset(name, progress=download_progress(show))
    print(
        f"{name} is ready: {len(dataset):,} genes, {len(dataset.edges):,} edges, "
        f"{dataset.is_driver.sum():,} known drivers."
    )
    for title, names in (("Cancer types", dataset.cancers), ("Left out", dataset.left_out)):
        if names:
            print(f"{title}: {', '.join(names)}")


def list_diseases(search: str) -> None:
    for row in sscigene.list_diseases(search).itertuples():
        print(f"{row.concept}  {row.genes:>6,} genes  {row.name}")


def _with_progress(action: Callable[..., Any], options: dict[str, Any]) -> Any:
    settings = dict(options.pop("settings"))
    if (epochs := options.pop("epochs")) is not None:
        settings["epochs"] = epochs
    chosen = {name: value for name, value in options.items() if value is not None}
    with _progress_bar() as show:
        return action(on_progress=show, settings=settings, **chosen)


def train(**options: Any) -> None:
    from sscigene.analysis.confidence import confidence_in_words

    run = _with_progress(sscigene.train, options)
    top = sscigene.candidates(run, hide_known=True, top=20)["gene"]
    print(f"{confidence_in_words(run)}\nTop new candidates: {' '.join(top)}", file=sys.stderr)
    print(run.folder)


def evaluate(**options: Any) -> None:
    from sscigene.analysis.comparison import readable, verdict_in_words
    from sscigene.evaluation.protocols import PROTOCOL_NOTES

    folds = options.pop("folds")
    options["folds" if folds and folds.isdecimal() else "folds_file"] = folds
    comparison = _with_progress(sscigene.evaluate, options)
    table = readable(sscigene.summarise(comparison)).to_string(index=False)
    note = PROTOCOL_NOTES[comparison.recipe.protocol]
    print(note, table, verdict_in_words(comparison), sep="\n", file=sys.stderr)
    print(comparison.folder)


def list_runs() -> None:
    from sscigene.runs.store import Comparison, Run

    results = [*Run.all(), *Comparison.all()]
    for result in results:
        print(f"{result.name}  {result.title}")
    problems = [*Run.problems(), *Comparison.problems()]
    for message in problems or ([] if results else ["No runs yet. Try: sscigene train"]):
        print(message, file=sys.stderr)
