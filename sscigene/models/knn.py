"""K nearest neighbours, in the space of measurements."""

from typing import Any, ClassVar

from pydantic import Field
from sklearn.neighbors import KNeighborsClassifier
from threadpoolctl import threadpool_limits

from sscigene.models.base import Examples, Fit, Report
from sscigene.models.tabular import Tabular


class NearestNeighbours(Tabular):
    """The share of known drivers among the genes with the most similar measurements. Easy to
    understand, and usually the weakest model."""

    PAPER: ClassVar[dict[str, Any]] = {"neighbours": 5, "summaries": False}
    SECONDS = 1

    neighbours: int = Field(50, ge=1, le=1000, description="How many similar genes vote.")

    def classifier(self, examples: Examples, seed: int) -> Any:
        return KNeighborsClassifier(min(self.neighbours, len(examples.genes) // 2))

    def fit(self, inputs: Any, examples: Examples, *, seed: int, report: Report) -> Fit:
        with threadpool_limits(1, "openmp"):  # a limit that each thread has to set for itself
            return super().fit(inputs, examples, seed=seed, report=report)
