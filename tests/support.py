import os
import time
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
import torch

from sscigene.data.dataset import Dataset, Layer, edge_table, label_table

ROOT = Path(__file__).parents[1]
SHARED = ROOT.parent / "shared"
DEVICES = [
    "cpu",
    pytest.param("cuda", marks=pytest.mark.skipif(not torch.cuda.is_available(), reason="no GPU")),
]


def require(found, what):
    """Skip where something is missing, except in CI, which must run every test."""
    if not found:
        (pytest.fail if os.environ.get("SSCIGENE_REQUIRE_ALL") else pytest.skip)(f"needs {what}")
    return found


def wait_for(condition, seconds=90):
    deadline = time.monotonic() + seconds
    while not (result := condition()):
        assert time.monotonic() < deadline, "timed out"
        time.sleep(0.05)
    return result


def toy_dataset(genes=240, seed=0, names=None):
    """A fifth of the genes are drivers: they link to each other and have raised features."""
    rng = np.random.default_rng(seed)
    rows = np.arange(genes)
    is_driver = rows % 5 == 0
    ends = np.hstack(
        [rng.integers(genes, size=(2, 3 * genes)), rng.choice(rows[is_driver], (2, genes // 2))]
    )
    names = pd.Series([*(names or []), *(f"G{row}" for row in rows)][:genes])
    values = rng.normal(size=(genes, 6)) + 0.8 * is_driver[:, None]
    columns = [f"{layer}:{c}" for layer in ("mutation", "expression") for c in ("A", "B", "C")]
    return Dataset(
        name="toy",
        genes=label_table(
            names,
            names,
            is_driver=is_driver,
            is_non_driver=rows % 5 == 1,
            drivers_by_cancer={"A": set(names[rows % 10 == 0]), "B": set(names[rows % 20 == 2])},
        ),
        features=pd.DataFrame(values, columns=columns, dtype=np.float32),
        edges=edge_table(*ends, rng.uniform(0.5, 1.5, ends.shape[1])),
        layers={"mutation": Layer("Mutation", ""), "expression": Layer("Expression", "")},
    )


def ignore(*arguments):
    pass
