"""Generated data sets of a chosen size."""

import numpy as np
import pandas as pd

from sscigene.data.dataset import Dataset, Layer, edge_table, label_table


def generated_dataset(genes: int, edges: int, features: int = 48, seed: int = 0) -> Dataset:
    """Random features, 6% drivers, and a network with hubs, as protein networks have."""
    rng = np.random.default_rng(seed)
    appeal = rng.lognormal(sigma=1.2, size=genes)
    drawn = edge_table(*rng.choice(genes, (2, 2 * edges), p=appeal / appeal.sum()))
    names = pd.Series([f"G{number}" for number in range(genes)])
    return Dataset(
        name="generated",
        genes=label_table(names, names, is_driver=rng.random(genes) < 0.06, drivers_by_cancer={}),
        features=pd.DataFrame(
            rng.standard_normal((genes, features), dtype=np.float32),
            columns=[f"omics:{number}" for number in range(features)],
        ),
        edges=drawn.sample(edges, random_state=seed).sort_index(ignore_index=True),
        layers={"omics": Layer("Omics", "Random numbers.")},
    )
