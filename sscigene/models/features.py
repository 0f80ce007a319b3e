"""The numbers that models see."""

import numpy as np
import pandas as pd

from sscigene.data.dataset import Dataset


def z_scores(table: pd.DataFrame) -> pd.DataFrame:
    """Each column in standard deviations. Missing and constant values become the mean, zero."""
    table = table.astype(np.float64)
    spread = table.std(ddof=0).where(table.max() > table.min())
    return ((table - table.mean()) / spread).fillna(0)


def feature_matrix(dataset: Dataset, *, summaries: bool) -> np.ndarray:
    """Standardised features; with `summaries`, also each layer's mean and the gene's degree."""
    columns = [z_scores(dataset.features)]
    if summaries:
        means = {name: z_scores(dataset.layer(name)).mean(axis=1) for name in dataset.layers}
        columns.append(z_scores(pd.DataFrame(means).assign(degree=np.log1p(dataset.degree))))
    return np.ascontiguousarray(np.hstack(columns), dtype=np.float32)
