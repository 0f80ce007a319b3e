"""What each command does. Each imports what it needs, so that help is instant."""

import sys
from collections.abc import Callable
from typing import Any

import sscigene
from sscigene.cli.terminal import print_csv, progress_bar
from sscigene.dashboard_files import DASHBOARD
from sscigene.errors import SettingsError


def app(port: int | None) -> None:
    from streamlit.web.cli import main as streamlit

    streamlit(["run", str(DASHBOARD / "app.py"), *([f"--server.port={port}"] if port else [])])


def _with_progress(action: Callable[..., Any], options: dict[str, Any]) -> Any:
    settings = dict(options.pop("settings"))
    if (epochs := options.pop("epochs")) is not None:
        settings["epochs"] = epochs
    chosen = {name: value for name, value in options.items() if value is not None}
    with progress_bar() as show:
        return action(on_progress=show, settings=settings, **chosen)


def train(**options: Any) -> None:
    from sscigene.analysis.confidence import confidence_in_words
    from sscigene.analysis.ranked_genes import gene_set

    run = _with_progress(sscigene.train, options)
    top = gene_set(run, 20).genes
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


def report(run: str, top: int, out: str) -> None:
    print(*sscigene.write_report(sscigene.load_run(run), top, out=out), sep="\n")


def enrich(
    genes_file: str, library: str, data: str | None, like_enrichr: bool, online: bool
) -> None:
    from sscigene.data.gene_lists import read_gene_list

    if data and (like_enrichr or online):
        raise SettingsError("Enrichr has its own background, so leave out --data.")
    genes = read_gene_list(genes_file)
    if online:
        table = sscigene.enrich_online(genes, library)
    elif like_enrichr:
        table = sscigene.enrich_like_enrichr(genes, library)
    else:
        table, left_out = sscigene.enrich_list(genes, library, data=data)
        if left_out:
            reason = "unknown, ambiguous or not in the background"
            print(f"Left out, as {reason}: {', '.join(left_out)}", file=sys.stderr)
    print_csv(table)
