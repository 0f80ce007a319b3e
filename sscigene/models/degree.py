"""The baseline that every model has to beat."""

import numpy as np

from sscigene.data.dataset import Dataset
from sscigene.models.base import Examples, Fit, Model, Report


class Degree(Model):
    """Ranks genes by their number of network partners and learns nothing. Well-studied genes
    have the most known partners, so a model is only useful where it beats this."""

    def prepare(self, dataset: Dataset, *, seed: int, device: str) -> np.ndarray:
        return np.log1p(dataset.degree)

    def fit(self, inputs: np.ndarray, examples: Examples, *, seed: int, report: Report) -> Fit:
        return Fit(inputs)
