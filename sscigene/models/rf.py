"""Random forest (Breiman, Machine Learning 2001)."""

from typing import Any, ClassVar

from pydantic import Field
from sklearn.ensemble import RandomForestClassifier

from sscigene.models.base import Examples
from sscigene.models.tabular import Tabular


class RandomForest(Tabular):
    """Votes of many decision trees on a gene's own measurements. Robust and quick, but blind to
    who the gene's partners are."""

    PAPER: ClassVar[dict[str, Any]] = {"trees": 100, "leaf_size": 1, "summaries": False}
    SECONDS = 8

    trees: int = Field(200, ge=1, le=10_000, description="Trees in the forest.")
    leaf_size: int = Field(5, ge=1, le=1000, description="Fewest genes in a leaf.")

    def classifier(self, examples: Examples, seed: int) -> Any:
        return RandomForestClassifier(
            self.trees, min_samples_leaf=self.leaf_size, random_state=seed
        )
