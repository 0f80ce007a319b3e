"""Time one training step of each model beside its peer, each in a fresh process.

Both sides use the paper's settings and all cores. Usage: python -m benchmarks.steps [MODEL ...]
"""

import multiprocessing
import resource
import statistics
import sys
import time
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from typing import Any

import numpy as np
import pandas as pd

from benchmarks import peers
from benchmarks.synthetic import generated_dataset
from sscigene.data.catalog import load_dataset
from sscigene.data.dataset import Dataset
from sscigene.models.base import Examples
from sscigene.models.neural import Trainer
from sscigene.models.registry import create_model

SECONDS, LEAST_STEPS = 3, 3
PEERS: dict[str, Callable[[Dataset], peers.Step]] = {
    "ssci": peers.dense_ssci,
    "gcn": peers.pyg_gcn,
    "gat": partial(peers.pyg_stack, "GATConv", [128, 128, 2]),
    "chebnet": partial(peers.pyg_stack, "ChebConv", [128, 128, 2], K=2),
    "emogi": partial(peers.pyg_stack, "ChebConv", [300, 100, 1], K=2, bias=False),
    "mtgcn": peers.pyg_mtgcn,
    "smg": peers.pyg_smg,
}


def our_step(name: str, dataset: Dataset) -> peers.Step:
    model: Any = create_model(name, "paper", {"pretraining_epochs": 1} if name == "smg" else {})
    examples = Examples(np.arange(len(dataset)), dataset.is_driver)
    return Trainer(model, model.prepare(dataset, seed=0, device="cpu"), examples, seed=0).epoch


def measure(name: str, ours: bool) -> tuple[float, float]:
    """The median seconds of a step, and the process's peak memory in GB."""
    paper_size = partial(generated_dataset, genes=9_852, edges=336_810 // 2)
    dataset = paper_size() if name == "ssci" else load_dataset("pancancer")
    step = our_step(name, dataset) if ours else PEERS[name](dataset)
    step()
    times: list[float] = []
    while len(times) < LEAST_STEPS or sum(times) < SECONDS:
        started = time.perf_counter()
        step()
        times.append(time.perf_counter() - started)
    return statistics.median(times), resource.getrusage(resource.RUSAGE_SELF).ru_maxrss * 1024 / 1e9


def time_steps(names: list[str]) -> pd.DataFrame:
    context = multiprocessing.get_context("spawn")
    with ProcessPoolExecutor(1, context, max_tasks_per_child=1) as pool:
        rows = [
            (name, *ours, *peer, peer[0] / ours[0])
            for name in names
            for ours, peer in [pool.map(measure, [name, name], [True, False])]
        ]
    columns = ["model", "seconds", "gb", "peer_seconds", "peer_gb", "times_faster"]
    return pd.DataFrame(rows, columns=columns)


if __name__ == "__main__":
    print(time_steps(sys.argv[1:] or list(PEERS)).round(4).to_string(index=False))
