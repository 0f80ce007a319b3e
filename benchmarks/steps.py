"""Time one training step of each model beside its peer, each in a fresh process.

Usage: python -m benchmarks.steps [CASE ...]
"""

import multiprocessing
import resource
import statistics
import sys
import time
from concurrent.futures import ProcessPoolExecutor
from functools import partial

import numpy as np
import pandas as pd

from benchmarks import peers
from benchmarks.synthetic import generated_dataset
from sscigene.data.catalog import load_dataset
from sscigene.data.dataset import Dataset
from sscigene.models.base import Examples
from sscigene.models.neural import Trainer
from sscigene.models.registry import Preset, create_model

SECONDS, LEAST_STEPS = 6, 5
paper_size = partial(generated_dataset, genes=9_852, edges=336_810 // 2)
pancancer = partial(load_dataset, "pancancer")

CASES = {
    "ssci": (paper_size, "ssci", "paper", peers.dense_ssci),
    "ssci-default": (paper_size, "ssci", "default", peers.dense_ssci),
    "gcn": (pancancer, "gcn", "paper", peers.pyg_gcn),
}


def our_step(name: str, preset: Preset, dataset: Dataset) -> peers.Step:
    model = create_model(name, preset)
    examples = Examples(np.arange(len(dataset)), dataset.is_driver)
    return Trainer(model, model.prepare(dataset, seed=0, device="cpu"), examples, seed=0).step


def measure(case: str, ours: bool) -> tuple[float, float]:
    """The median seconds of a step, and the process's peak memory in GB."""
    data, name, preset, peer = CASES[case]
    step = our_step(name, preset, data()) if ours else peer(data())
    step()
    times: list[float] = []
    while len(times) < LEAST_STEPS or sum(times) < SECONDS:
        started = time.perf_counter()
        step()
        times.append(time.perf_counter() - started)
    return statistics.median(times), resource.getrusage(resource.RUSAGE_SELF).ru_maxrss * 1024 / 1e9


def time_steps(cases: list[str]) -> pd.DataFrame:
    context = multiprocessing.get_context("spawn")
    with ProcessPoolExecutor(1, context, max_tasks_per_child=1) as pool:
        rows = [
            (case, *ours, *peer, peer[0] / ours[0])
            for case in cases
            for ours, peer in [pool.map(measure, [case, case], [True, False])]
        ]
    columns = ["case", "seconds", "gb", "peer_seconds", "peer_gb", "times_faster"]
    return pd.DataFrame(rows, columns=columns)


if __name__ == "__main__":
    print(time_steps(sys.argv[1:] or list(CASES)).round(4).to_string(index=False))
