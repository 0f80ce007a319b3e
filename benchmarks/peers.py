"""What sscigene is timed against: plain torch and stock PyTorch Geometric.

Each function returns one training step at the paper's settings.
"""

from collections.abc import Callable
from itertools import pairwise

import torch
from torch import Tensor, nn
from torch.nn import functional

from sscigene.data.dataset import Dataset
from sscigene.graph.matrices import normalised
from sscigene.models.features import feature_matrix

Step = Callable[[], float]


def _tensors(dataset: Dataset) -> tuple[Tensor, Tensor]:
    features = feature_matrix(dataset, summaries=False)
    return torch.tensor(features), torch.tensor(dataset.is_driver).long()


def _step(optimiser: torch.optim.Optimizer, compute_loss: Callable[[], Tensor]) -> Step:
    def step() -> float:
        optimiser.zero_grad()
        loss = compute_loss()
        loss.backward()
        optimiser.step()
        return loss.item()

    return step


def _through(layers: nn.ModuleList, vectors: Tensor, apply: Callable[..., Tensor]) -> Tensor:
    for layer in layers[:-1]:
        vectors = functional.dropout(apply(layer, vectors).relu(), 0.5)
    return apply(layers[-1], vectors)


def dense_ssci(dataset: Dataset) -> Step:
    """The paper's equations 4 to 9, written the obvious way."""
    features, labels = _tensors(dataset)
    adjacency = nn.Parameter(torch.tensor(normalised(dataset.adjacency).toarray()))
    classifier, denoiser = (
        nn.ModuleList(nn.Linear(*sizes) for sizes in pairwise([features.shape[1], 128, 128, last]))
        for last in (2, features.shape[1])
    )
    groups = [
        {"params": classifier.parameters(), "weight_decay": 0.002},
        {"params": denoiser.parameters()},
        {"params": [adjacency], "lr": 1e-7},
    ]

    def run(layers: nn.ModuleList, vectors: Tensor) -> Tensor:
        dropped = functional.dropout(adjacency, 0.5)
        return _through(layers, vectors, lambda layer, vectors: dropped @ layer(vectors))

    def loss() -> Tensor:
        hidden = torch.rand_like(features) < 0.05
        denoising = functional.mse_loss(run(denoiser, features * ~hidden)[hidden], features[hidden])
        return functional.cross_entropy(run(classifier, features), labels) + 0.1 * denoising

    return _step(torch.optim.Adam(groups, lr=0.001), loss)


def pyg_gcn(dataset: Dataset) -> Step:
    """PyG's fastest set-up: a CSR adjacency, normalised once."""
    from torch_geometric.nn import GCNConv

    features, labels = _tensors(dataset)
    matrix = dataset.adjacency
    parts = (torch.tensor(matrix.indptr).long(), torch.tensor(matrix.indices).long())
    adjacency = torch.sparse_csr_tensor(*parts, matrix.data, matrix.shape, check_invariants=True)
    widths = [features.shape[1], 128, 128, 2]
    layers = nn.ModuleList(GCNConv(*sizes, cached=True) for sizes in pairwise(widths))

    def loss() -> Tensor:
        logits = _through(layers, features, lambda layer, vectors: layer(vectors, adjacency))
        return functional.cross_entropy(logits, labels)

    return _step(torch.optim.Adam(layers.parameters(), lr=0.001, weight_decay=0.002), loss)
