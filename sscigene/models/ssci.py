"""SSCI: "Self-Supervised Deep Learning Improves Network Structure for Cancer Driver Gene
Identification", section 4.3."""

from dataclasses import dataclass
from functools import partial
from typing import Any, ClassVar, Literal

import numpy as np
import pandas as pd
import psutil
import torch
from pydantic import Field
from torch import Tensor, nn

from sscigene.data.dataset import Dataset
from sscigene.errors import SettingsError
from sscigene.graph.propagation import Adjacency, Propagator
from sscigene.models.base import Examples
from sscigene.models.gcn import Gcn
from sscigene.models.layers import GraphConvolution, GraphStack, log_odds
from sscigene.models.learned_adjacency import (
    DenseAdjacency,
    EdgeStrengths,
    GatedStrengths,
    LearnedAdjacency,
    Support,
)
from sscigene.models.neural import Network
from sscigene.models.noise import Noise, dropout

_ADJACENCIES = {
    "sparse": EdgeStrengths,
    "sparse-gated": GatedStrengths,
    "sparse-free": LearnedAdjacency,
    "dense": DenseAdjacency,
}


@dataclass(frozen=True)
class SsciInputs:
    features: Tensor
    support: Support


class Ssci(Gcn):
    """Learns which genes are drivers and which network edges to trust at the same time, by also
    filling in hidden measurements. It still leans towards well-connected and very long genes."""

    PAPER: ClassVar[dict[str, Any]] = Gcn.PAPER | {
        "edge_dropout": 0.5,
        "adjacency": "sparse-free",
        "denoising_weight": 0.1,
        "label_influence": False,
    }

    SECONDS = 0.1

    adjacency: Literal["sparse", "sparse-gated", "sparse-free", "dense"] = Field(
        "sparse",
        description="sparse: one strength for each edge and candidate edge. sparse-gated: also "
        "weakens edges whose genes share few partners, which finds false edges but can rank "
        "worse. sparse-free: the paper's free weights on the same edges. dense: its free weights "
        "on every pair of genes, over 100 times slower.",
    )
    new_edges_per_gene: int = Field(
        2, ge=0, le=50, description="Candidate edges that training may add to each gene."
    )
    edge_learning_rate: float | None = Field(
        None,
        ge=0,
        le=1,
        description="Step size for the edges. If empty: 0.005; 0.002 gated; 1e-7 free or dense.",
    )
    label_influence: bool = Field(
        True,
        description="Let the edges that come from known drivers grow stronger together.",
    )
    denoising_weight: float = Field(
        10.0, ge=0, le=1000, description="Weight of filling in hidden measurements (lambda)."
    )
    hidden_share: float = Field(
        0.05, gt=0, le=0.95, description="Share of measurements hidden in each step (gamma)."
    )

    def fits_at_once(self, dataset: Dataset, *, jobs: int, device: str) -> int:
        jobs = super().fits_at_once(dataset, jobs=jobs, device=device)
        if self.adjacency != "dense":
            return jobs
        needed = DenseAdjacency.BYTES_PER_CELL * len(dataset) ** 2
        on_cpu = device == "cpu"
        free = psutil.virtual_memory().available if on_cpu else torch.cuda.mem_get_info(device)[0]
        if needed > free:
            raise SettingsError(
                f"A dense adjacency over {len(dataset):,} genes needs about {needed / 1e9:.1f} GB "
                f"of memory, and {free / 1e9:.1f} GB is free. Use the sparse adjacency."
            )
        return min(jobs, free // needed)

    def batches(self, examples: Examples, rng: np.random.Generator) -> list[Examples]:
        """With label influence, half of each class is predicted while the rest is shown."""
        return [examples.split(0.5, rng)[1] if self.label_influence else examples]

    def prepare(self, dataset: Dataset, *, seed: int, device: str) -> SsciInputs:
        gated = self.adjacency == "sparse-gated"
        support = Support.of(dataset.adjacency, self.new_edges_per_gene, device, gated=gated)
        return SsciInputs(self.features(dataset, device), support)

    def network(self, inputs: SsciInputs) -> "SsciNetwork":
        return SsciNetwork(self, inputs)


@dataclass(frozen=True)
class _ScaledColumns:
    """An adjacency in which all edges from a gene are multiplied by that gene's factor."""

    adjacency: Propagator
    factors: Tensor

    def __matmul__(self, vectors: Tensor) -> Tensor:
        return self.adjacency @ (vectors * self.factors)


class SsciNetwork(Network):
    """A classifier and a denoiser over one learned adjacency. Each draws its own edge dropout."""

    def __init__(self, model: Ssci, inputs: SsciInputs) -> None:
        super().__init__()
        self.model, self.features = model, inputs.features
        width = self.features.shape[1]
        layer = partial(GraphConvolution, bias_first=True, own_weights=model.own_weights)
        self.classifier, self.denoiser = (
            GraphStack(layer, [width, model.hidden, model.hidden, outputs], model.dropout)
            for outputs in (2, width)
        )
        self.adjacency = _ADJACENCIES[model.adjacency](inputs.support)
        self.influence = nn.Parameter(torch.zeros(()))

    def observe(self, examples: Examples) -> None:
        # Centred, so that a neighbourhood with the usual share of drivers keeps its weight.
        share, labels = examples.is_driver.mean(), np.zeros(len(self.features))
        labels[examples.genes] = (examples.is_driver - share) / (1 - share)
        self._labels = self.features.new_tensor(labels)

    def forward(self, noise: Noise | None) -> Tensor:
        return self._classify(self._labels, noise)

    def logits(self, genes: Tensor, noise: Noise) -> Tensor:
        """No gene is predicted from its own label. The other half counts double to make up."""
        return self._classify(2 * self._labels.index_fill(0, genes, 0), noise)[genes]

    def _classify(self, labels: Tensor, noise: Noise | None) -> Tensor:
        features = dropout(self.features, self.model.input_dropout, noise)
        adjacency: Propagator = self.classifier_adjacency(noise)
        if self.model.label_influence:
            adjacency = _ScaledColumns(adjacency, 1 + self.influence * labels[:, None])
        return log_odds(self.classifier(features, adjacency, noise))

    def classifier_adjacency(self, noise: Noise | None) -> Adjacency | Tensor:
        return self.adjacency(self.model.edge_dropout, noise)

    def loss(self, label_loss: Tensor, noise: Noise) -> Tensor:
        return label_loss + self.model.denoising_weight * self.denoising_loss(noise)

    def denoising_loss(self, noise: Noise) -> Tensor:
        """The squared error on the hidden entries, as in the authors' code."""
        shown = noise.keep(self.features.shape, self.model.hidden_share, self.features.dtype)
        adjacency = self.adjacency(self.model.edge_dropout, noise)
        restored = self.denoiser(self.features * shown, adjacency, noise)
        hidden = 1 - shown
        errors = ((restored - self.features) * hidden).view(-1)
        return errors.dot(errors) / hidden.sum().clamp(min=1)

    def parameter_groups(self) -> list[dict[str, Any]]:
        rate = self.model.edge_learning_rate
        return [
            {"params": self.classifier.parameters()},
            {"params": [self.influence], "weight_decay": 0, "lr": 2 * self.model.learning_rate},
            {"params": self.denoiser.parameters(), "weight_decay": 0},
            {
                "params": self.adjacency.parameters(),
                "weight_decay": 0,
                "lr": self.adjacency.LEARNING_RATE if rate is None else rate,
            },
        ]

    def after_step(self) -> None:
        self.adjacency.constrain()

    def learned_edges(self) -> pd.DataFrame:
        return self.adjacency.edges()
