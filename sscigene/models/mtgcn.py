"""MTGCN (Peng et al., Briefings in Bioinformatics 2022)."""

from dataclasses import dataclass
from typing import Any, ClassVar

import numpy as np
import pandas as pd
import scipy.sparse
import torch
from torch import Tensor, nn
from torch.nn.functional import softplus

from sscigene.data.dataset import Dataset
from sscigene.graph.deepwalk import deepwalk
from sscigene.graph.matrices import scaled_laplacian
from sscigene.graph.propagation import Pattern, edge_products
from sscigene.models.chebnet import chebyshev_layer
from sscigene.models.features import z_scores
from sscigene.models.graph_model import GraphInputs, GraphModel
from sscigene.models.neural import Network
from sscigene.models.noise import Noise, dropout, relu_dropout_

_DEEPWALK_FEATURES = 16


@dataclass(frozen=True)
class MtgcnInputs(GraphInputs):
    links: Pattern
    random_pairs: Pattern  # as many as there are links


class Mtgcn(GraphModel):
    """A Chebyshev network that also sees each gene's position in the network and learns to
    predict its edges. Among the most accurate published models, and one of the slowest."""

    PAPER: ClassVar[dict[str, Any]] = GraphModel.PAPER | {
        "epochs": 2500,
        "hidden": 100,
        "weight_decay": 0.0,
        "balanced": False,
        "input_dropout": 0.5,
        "edge_dropout": 0.5,
    }
    SECONDS = 0.09

    input_dropout: float = GraphModel.setting("input_dropout", 0.5)

    def matrix(self, adjacency: scipy.sparse.csr_array) -> scipy.sparse.csr_array:
        return scaled_laplacian(adjacency)

    def prepare(self, dataset: Dataset, *, seed: int, device: str) -> MtgcnInputs:
        graph = super().prepare(dataset, seed=seed, device=device)
        walks = deepwalk(dataset.adjacency, dimensions=_DEEPWALK_FEATURES, seed=seed)
        position = graph.features.new_tensor(z_scores(pd.DataFrame(walks)).to_numpy())
        links = scipy.sparse.triu(dataset.adjacency, format="csr")
        ends = np.random.default_rng(seed).integers(len(dataset), size=(2, links.nnz))
        pairs = scipy.sparse.csr_array((links.data, tuple(ends)), shape=links.shape)
        return MtgcnInputs(
            torch.column_stack([graph.features, position]),
            graph.pattern,
            graph.weights,
            Pattern.of(links, device),
            Pattern.of(pairs, device),
        )

    def network(self, inputs: MtgcnInputs) -> Network:
        return MtgcnNetwork(self, inputs)


class MtgcnNetwork(Network):
    def __init__(self, model: Mtgcn, inputs: MtgcnInputs) -> None:
        super().__init__()
        self.model, self.inputs = model, inputs
        width, hidden = inputs.features.shape[1], model.hidden
        self.first = chebyshev_layer(width, 3 * hidden)
        self.second = chebyshev_layer(3 * hidden, hidden)
        self.last = chebyshev_layer(hidden, 1)
        self.for_genes, self.for_links = nn.Linear(width, hidden), nn.Linear(width, hidden)
        self.task_scales = nn.Parameter(torch.full((2,), 0.5))

    def forward(self, noise: Noise | None) -> Tensor:
        features, adjacency = self.model.perturb(self.inputs, noise)
        hidden = relu_dropout_(self.first(features, adjacency), self.model.dropout, noise)
        shared = self.second(hidden, adjacency).relu_()
        self._trunk = features, shared  # the link task reads the same pass
        own = dropout(shared + self.for_genes(features).relu_(), self.model.dropout, noise)
        return self.last(own, adjacency)[:, 0]

    def link_loss(self, vectors: Tensor, noise: Noise) -> Tensor:
        # Shuffling the genes turns the fixed random pairs into fresh ones.
        order = torch.tensor(noise.rng.permutation(len(vectors)), device=vectors.device)
        linked = edge_products(self.inputs.links, vectors)
        unlinked = edge_products(self.inputs.random_pairs, vectors.index_select(0, order))
        return (softplus(-linked).sum() + softplus(unlinked).sum()) / max(len(linked), 1)

    def loss(self, label_loss: Tensor, noise: Noise) -> Tensor:
        features, shared = self._trunk
        link_loss = self.link_loss(shared + self.for_links(features).relu_(), noise)
        variances = self.task_scales.square()
        return (torch.stack([label_loss, link_loss]) / variances + variances.log()).sum()
