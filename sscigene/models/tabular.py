"""What the scikit-learn baselines have in common: they see one row of features a gene."""

from abc import abstractmethod
from typing import Any

import numpy as np
from pydantic import Field

from sscigene.data.dataset import Dataset
from sscigene.models.base import Examples, Fit, Model, Report
from sscigene.models.features import feature_matrix


class Tabular(Model):
    summaries: bool = Field(
        True,
        title="Add summaries",
        description="Also give the model each omics layer's mean and the gene's degree.",
    )

    @abstractmethod
    def classifier(self, examples: Examples, seed: int) -> Any: ...

    def prepare(self, dataset: Dataset, *, seed: int, device: str) -> np.ndarray:
        return feature_matrix(dataset, summaries=self.summaries)

    def fit(self, inputs: np.ndarray, examples: Examples, *, seed: int, report: Report) -> Fit:
        fitted = self.classifier(examples, seed).fit(inputs[examples.genes], examples.is_driver)
        return Fit(fitted.predict_proba(inputs)[:, 1])
