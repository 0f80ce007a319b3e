"""Time every feature through each interface, then write `docs/speed.md`. Needs Linux.

Usage: python -m benchmarks.speed
"""

import multiprocessing
import os
import resource
import shutil
import subprocess
import sys
import time
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor
from dataclasses import replace
from functools import partial
from itertools import product
from pathlib import Path

import networkx as nx
import pandas as pd

import sscigene
from benchmarks import dashboard, synthetic
from benchmarks.experiments import WORK, kept
from benchmarks.pages import markdown, write_page
from sscigene.graph.centrality import centralities
from sscigene.runs.store import Run

HOME, FILES = WORK / "home", WORK / "files"
GENERATED = {"generated": 1, "generated-10x": 10}
DATA = ["starter", "pancancer", *GENERATED]
COMMANDS = {
    "`data import`": "data import {new} --network {files}/network.tsv --species human "
    "--features {files}/features.tsv --positives {files}/positives.tsv",
    "`train`": "train --data {data}",
    "`train`, 10 short `ssci` fits": "train --data {data} --model ssci --epochs 10 --repeats 2",
    "`evaluate`, `fusion`": "evaluate --data {data} --model fusion",
    "`enrich`": "enrich {files}/positives.tsv --data {data}",
    "`runs report`": "runs report {run} --out {files}",
}
CALLS: dict[str, Callable[[Run], object]] = {
    "candidates": sscigene.candidates,
    "enrichment": sscigene.enrichment,
    "centrality": sscigene.centrality,
    "drug_sensitivity": sscigene.drug_sensitivity,
    "paths_to_drivers": lambda run: sscigene.paths_to_drivers(run, run.ranking["gene"][500]),
    "subnetwork": lambda run: sscigene.subnetwork(run, 100).graphml(),
    "edge_changes": sscigene.edge_changes,
}


def run_of(data: str, model: str) -> Run:
    return next(r for r in Run.all() if (r.recipe.data, r.recipe.model) == (data, model))


def command(arguments: str) -> tuple[float, float]:
    """Seconds and peak GB. GNU time reports the peak; a child's own count includes its parent's."""
    started = time.perf_counter()
    done = subprocess.run(
        ["/usr/bin/time", "-f", "%M", sys.executable, "-m", "sscigene", *arguments.split()],
        capture_output=True,
        check=True,
    )
    return time.perf_counter() - started, int(done.stderr.split()[-1]) * 1024 / 1e9


def files_for(name: str, write: Callable[[Path], None]) -> Path:
    shutil.rmtree(folder := FILES / name, ignore_errors=True)
    folder.mkdir(parents=True)
    write(folder)
    return folder


def time_commands(data: str) -> pd.DataFrame:
    dataset = sscigene.load_dataset("pancancer" if data in GENERATED else data)
    if times := GENERATED.get(data):
        made = synthetic.generated_dataset(times * len(dataset), times * len(dataset.edges))
        # Real names, as far as they go, so that the analyses have something to find.
        names = dataset.genes["gene"].reindex(made.genes.index).fillna("gene-" + made.genes["gene"])
        dataset = replace(made, genes=made.genes.assign(gene=names))
    files = files_for(data, partial(synthetic.write_parts, dataset))
    new, rows = data if times else f"{data}-copy", []
    shutil.rmtree(HOME / "own-data" / new, ignore_errors=True)
    for step, form in COMMANDS.items():
        run = run_of(data, "fusion").name if "{run}" in form else ""
        rows.append((step, *command(form.format(data=data, new=new, files=files, run=run))))
    return pd.DataFrame(rows, columns=["step", "seconds", "gb"])


def _call(name: str, data: str) -> list[tuple[str, float, float]]:
    run, rows = run_of(data, "ssci" if name == "edge_changes" else "fusion"), []
    for step in (f"`{name}`", f"`{name}` again"):
        started = time.perf_counter()
        CALLS[name](run)
        peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss * 1024 / 1e9
        rows.append((step, time.perf_counter() - started, peak))
    return rows


def time_calls(data: str) -> pd.DataFrame:
    for cached in HOME.glob(f"tables/centrality-{len(run_of(data, 'fusion').dataset)}-*"):
        cached.unlink()
    with ProcessPoolExecutor(
        1, multiprocessing.get_context("forkserver"), max_tasks_per_child=1
    ) as pool:
        rows = [row for found in pool.map(partial(_call, data=data), CALLS) for row in found]
    return pd.DataFrame(rows, columns=["step", "seconds", "gb"])


def time_pages(data: str) -> pd.DataFrame:
    return dashboard.time_pages(run_of(data, "fusion"), run_of(data, "ssci"))


def time_single_commands() -> pd.DataFrame:
    links = files_for("string", lambda to: synthetic.write_string_download(to / "links.txt"))
    betas = files_for("methylation", synthetic.write_methylation)
    out = files_for("rankings", lambda folder: None)
    cohort = f"--methylation {betas}/methylation.tsv --probes {betas}/probes.tsv --preview"
    network = f"--network {links}/links.txt --preview"
    steps = {
        "`--help`": "--help",
        "`data import`, 13.7 million STRING rows": f"data import x {network}",
        "`data build`, 450,000 probes by 500 samples": f"data build x {cohort}",
    }
    for data, model in [("starter", "ssci"), *product(["pancancer"], ["fusion", "mtgcn", "ssci"])]:
        train = f"train --data {data} --model {model}"
        steps[f"`{train}`"] = f"{train} --out {out}/{data}-{model}"
    rows = [(step, *command(arguments)) for step, arguments in steps.items()]
    shutil.rmtree(FILES)
    return pd.DataFrame(rows, columns=["Command", "Seconds", "Peak GB"])


def time_centrality_peers() -> pd.DataFrame:
    import rustworkx as rx

    def seconds(action: Callable[[], object]) -> float:
        started = time.perf_counter()
        action()
        return time.perf_counter() - started

    def networkx(sources: int) -> None:
        nx.betweenness_centrality(graph, sources, seed=0)
        for gene in list(graph)[:sources]:
            nx.closeness_centrality(graph, gene)
        nx.eigenvector_centrality_numpy(
            graph.subgraph(max(nx.connected_components(graph), key=len))
        )
        nx.pagerank(graph)

    adjacency = sscigene.load_dataset("pancancer").adjacency
    graph = nx.from_scipy_sparse_array(adjacency)
    fast = rx.networkx_converter(graph)
    rows: dict[str, tuple[Callable[[], object], int]] = {
        "networkx, from 200 genes": (partial(networkx, 200), 200),
        "rustworkx, exact; betweenness and closeness only": (
            lambda: (rx.betweenness_centrality(fast), rx.closeness_centrality(fast)),
            len(graph),
        ),
    }
    return pd.DataFrame(
        [
            (name, seconds(peer), seconds(partial(centralities, adjacency, sources)))
            for name, (peer, sources) in rows.items()
        ],
        columns=["Peer", "Its seconds", "sscigene's, from as many genes"],
    )


def side_by_side(kind: str, measure: Callable[[str], pd.DataFrame]) -> str:
    tables = {
        data: kept(f"{kind}-{data}", partial(measure, data)).set_index("step") for data in DATA
    }
    cells = {data: t.map("{:.2f}".format).apply(" / ".join, axis=1) for data, t in tables.items()}
    small, large = (tables[data] for data in GENERATED)
    cells["growth"] = (large / small).map("{:.1f}".format).apply(" / ".join, axis=1)
    return markdown(pd.DataFrame(cells).rename_axis("").reset_index())


def main() -> None:
    os.environ["SSCIGENE_HOME"] = str(HOME)
    if not HOME.exists():
        for name in ("pancancer", "drugs"):
            sscigene.fetch(name)
        for convert in (sscigene.candidates, sscigene.drug_sensitivity):
            convert(sscigene.train("pancancer", model="degree"))
    write_page(
        "speed",
        commands=side_by_side("commands", time_commands),
        calls=side_by_side("calls", time_calls),
        pages=side_by_side("pages", time_pages),
        tabs=markdown(
            kept("tabs", lambda: dashboard.time_ten_tabs(run_of("pancancer", "fusion"))).round(2)
        ),
        singles=markdown(kept("singles", time_single_commands).round(2)),
        centrality=markdown(kept("centrality-peers", time_centrality_peers).round(1)),
    )


if __name__ == "__main__":
    main()
