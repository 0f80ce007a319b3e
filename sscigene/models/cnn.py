"""Deep-LC's convolutional network (its Table 1), here on the measurements alone."""

from dataclasses import dataclass
from itertools import pairwise
from typing import Any, ClassVar

import numpy as np
import torch
from pydantic import Field
from torch import Tensor, nn

from sscigene.data.dataset import Dataset
from sscigene.models.base import Examples
from sscigene.models.layers import log_odds
from sscigene.models.neural import Network, Neural
from sscigene.models.noise import Noise, dropout

_FILTERS = (1, 32, 64, 32, 16)
_GENES_AT_ONCE = 512


@dataclass(frozen=True)
class _Features:
    features: Tensor


class Cnn(Neural):
    """Reads each gene's measurements as a short signal and ignores the network's edges. A
    baseline from the Deep-LC paper."""

    PAPER: ClassVar[dict[str, Any]] = Neural.PAPER | {
        "epochs": 50,
        "hidden": 32,
        "learning_rate": 0.01,
        "weight_decay": 0.0,
        "validation_share": 0.0,
        "batch_size": 32,
    }
    SECONDS = 0.05

    epochs: int = Field(30, ge=1, le=100_000, description="Passes over the known drivers.")
    batch_size: int = Field(256, ge=4, le=100_000, description="Genes in one step.")

    def seconds_per_fit(self, dataset: Dataset) -> float:
        steps = max(1, 2 * dataset.is_driver.sum() / self.batch_size)
        return super().seconds_per_fit(dataset) * steps

    def prepare(self, dataset: Dataset, *, seed: int, device: str) -> Any:
        return _Features(self.features(dataset, device))

    def batches(self, examples: Examples, rng: np.random.Generator) -> list[Examples]:
        """Balanced, as in the paper: all of the smaller class, and as many of the other."""
        classes = [rng.permutation(np.flatnonzero(examples.is_driver == c)) for c in (True, False)]
        size = min(map(len, classes))
        pairs = np.column_stack([members[:size] for members in classes])
        steps = max(1, round(pairs.size / self.batch_size))
        return [examples[part.ravel()] for part in np.array_split(pairs, steps)]

    def rate_factor(self, epoch: int) -> float:
        """A tenth for the last fifth: after 40 of the paper's 50 epochs."""
        return 0.1 if epoch >= 0.8 * self.epochs else 1.0

    def network(self, inputs: Any) -> Network:
        return CnnNetwork(self, inputs, inputs.features.shape[1])


class CnnNetwork(Network):
    def __init__(self, model: Any, inputs: Any, length: int) -> None:
        super().__init__()
        self.model, self.inputs = model, inputs
        self.convolutions = nn.Sequential()
        for before, after in pairwise(_FILTERS):
            convolution = nn.Conv1d(before, after, kernel_size=3, padding=1)
            self.convolutions.extend([convolution, nn.BatchNorm1d(after), nn.ReLU(inplace=True)])
        self.output = nn.Linear(_FILTERS[-1] * length, 2)

    def signals(self, noise: Noise | None) -> Tensor:
        """What the convolutions read, one row a gene."""
        return self.inputs.features

    def forward(self, noise: Noise | None) -> Tensor:
        parts = self.signals(noise).split(_GENES_AT_ONCE)
        return torch.cat([self._classify(part, noise) for part in parts])

    def logits(self, genes: Tensor, noise: Noise) -> Tensor:
        return self._classify(self.signals(noise).index_select(0, genes), noise)

    def _classify(self, signals: Tensor, noise: Noise | None) -> Tensor:
        filtered = self.convolutions(signals[:, None]).flatten(1)
        return log_odds(self.output(dropout(filtered, self.model.dropout, noise)))
