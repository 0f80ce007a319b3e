"""SMG (Cui et al., Briefings in Bioinformatics 2023): a masked graph autoencoder, fine-tuned."""

import copy
from dataclasses import dataclass
from itertools import pairwise
from typing import Any, ClassVar

import torch
from pydantic import Field
from torch import Tensor, nn
from torch.nn.functional import cosine_similarity

from sscigene.data.dataset import Dataset
from sscigene.graph.propagation import Adjacency
from sscigene.models.graph_model import GraphInputs, GraphModel
from sscigene.models.layers import GraphConvolution
from sscigene.models.neural import Network
from sscigene.models.noise import Noise, drop_edges, dropout, seeded

_MASKED_SHARE, _SWAPPED_SHARE, _PRETRAINING_EDGE_DROPOUT = 0.5, 0.2, 0.2


class Encoder(nn.Module):
    """Three GCN layers, each with dropout, a residual connection, LayerNorm and ReLU."""

    def __init__(self, inputs: int, hidden: int, dropout: float) -> None:
        super().__init__()
        sizes = list(pairwise([inputs, hidden, hidden, hidden]))
        self.layers = nn.ModuleList(GraphConvolution(*size) for size in sizes)
        self.residuals = nn.ModuleList([nn.Linear(inputs, hidden), nn.Identity(), nn.Identity()])
        self.norms = nn.ModuleList(nn.LayerNorm(hidden) for _ in sizes)
        self.dropout = dropout

    def forward(self, vectors: Tensor, adjacency: Adjacency, noise: Noise | None) -> Tensor:
        for layer, residual, norm in zip(self.layers, self.residuals, self.norms, strict=True):
            spread = layer(dropout(vectors, self.dropout, noise), adjacency)
            vectors = norm(spread.add_(residual(vectors))).relu_()
        return vectors


@dataclass(frozen=True)
class SmgInputs(GraphInputs):
    encoder: Encoder  # pre-trained without labels, so every fold starts from a copy


class Smg(GraphModel):
    """First learns, without labels, to guess hidden genes' measurements from their neighbours,
    then learns the drivers. Meant for few labels; slow."""

    PAPER: ClassVar[dict[str, Any]] = GraphModel.PAPER | {
        "epochs": 500,
        "hidden": 256,
        "learning_rate": 0.01,
        "weight_decay": 0.001,
        "dropout": 0.4,
        "pretraining_epochs": 1500,
        "pretraining_rate": 0.1,
    }
    SECONDS = 0.04

    pretraining_epochs: int = Field(150, ge=0, le=100_000, description="Epochs without labels.")
    pretraining_rate: float = Field(0.01, gt=0, le=1, description="Their first step size.")

    def prepare(self, dataset: Dataset, *, seed: int, device: str) -> SmgInputs:
        pretraining = Pretraining(self, super().prepare(dataset, seed=seed, device=device), seed)
        for _ in range(self.pretraining_epochs):
            pretraining.step()
        return SmgInputs(**vars(pretraining.inputs), encoder=pretraining.encoder)

    def network(self, inputs: SmgInputs) -> Network:
        return _SmgNetwork(self, inputs)


class Pretraining(nn.Module):
    def __init__(self, model: Smg, inputs: GraphInputs, seed: int) -> None:
        super().__init__()
        width, device = inputs.features.shape[1], inputs.features.device
        with seeded(seed):
            self.encoder = Encoder(width, model.hidden, model.dropout)
            self.decoder = GraphConvolution(model.hidden, width)
        self.token = nn.Parameter(torch.zeros(width))
        self.to(device)
        self.inputs, self.noise = inputs, Noise(seed, device)
        self.optimiser = torch.optim.Adam(self.parameters(), model.pretraining_rate, fused=True)
        self.schedule = torch.optim.lr_scheduler.CosineAnnealingLR(
            self.optimiser, model.pretraining_epochs
        )

    def step(self) -> float:
        inputs, noise, features = self.inputs, self.noise, self.inputs.features
        order = torch.tensor(noise.rng.permutation(len(features)), device=features.device)
        masked = order[: int(_MASKED_SHARE * len(order))]
        swapped = masked[: int(_SWAPPED_SHARE * len(masked))]
        corrupted = features.index_put((masked,), self.token)
        corrupted[swapped] = features[order[len(order) - len(swapped) :]]

        adjacency = drop_edges(inputs.pattern, inputs.weights, _PRETRAINING_EDGE_DROPOUT, noise)
        masked_again = self.encoder(corrupted, adjacency, noise).index_fill(0, masked, 0)
        restored = self.decoder(masked_again, adjacency).index_select(0, masked)
        loss = (1 - cosine_similarity(restored, features[masked])).pow(3).mean()
        self.optimiser.zero_grad()
        loss.backward()
        self.optimiser.step()
        self.schedule.step()
        return loss.item()


class _SmgNetwork(Network):
    def __init__(self, model: Smg, inputs: SmgInputs) -> None:
        super().__init__()
        self.model, self.inputs = model, inputs
        self.encoder, self.head = copy.deepcopy(inputs.encoder), nn.Linear(model.hidden, 1)

    def forward(self, noise: Noise | None) -> Tensor:
        return self.head(self.encoder(*self.model.perturb(self.inputs, noise), noise))[:, 0]
