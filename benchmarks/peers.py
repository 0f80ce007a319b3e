"""What sscigene is timed against: plain torch and stock PyTorch Geometric.

Each function returns one training step at the paper's settings.
"""

from collections.abc import Callable
from itertools import pairwise
from typing import Any

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn import functional

from sscigene.data.dataset import Dataset
from sscigene.graph.matrices import normalised
from sscigene.models.features import feature_matrix
from sscigene.models.layers import log_odds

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
    groups: list[dict[str, Any]] = [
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


def _edge_index(dataset: Dataset) -> Tensor:
    return torch.tensor(np.array(dataset.adjacency.tocoo().coords)).long()


def pyg_stack(layer_name: str, hidden: list[int], dataset: Dataset, **options: Any) -> Step:
    """Three stock layers on `edge_index`."""
    import torch_geometric.nn

    (features, labels), edges = _tensors(dataset), _edge_index(dataset)
    layer, widths = getattr(torch_geometric.nn, layer_name), [features.shape[1], *hidden]
    layers = nn.ModuleList(layer(*sizes, **options) for sizes in pairwise(widths))

    def loss() -> Tensor:
        outputs = _through(layers, features, lambda layer, vectors: layer(vectors, edges))
        return functional.binary_cross_entropy_with_logits(log_odds(outputs), labels.float())

    return _step(torch.optim.Adam(layers.parameters(), lr=0.001), loss)


def pyg_mtgcn(dataset: Dataset) -> Step:
    from torch_geometric.nn import ChebConv
    from torch_geometric.utils import dropout_edge, negative_sampling

    (features, labels), edges = _tensors(dataset), _edge_index(dataset)
    features = torch.column_stack([features, torch.randn(len(features), 16)])
    width, links = features.shape[1], edges[:, edges[0] < edges[1]]
    layers = nn.ModuleList(ChebConv(*sizes, K=2) for sizes in pairwise([width, 300, 100, 1]))
    layers.extend([nn.Linear(width, 100), nn.Linear(width, 100)])
    first, second, last, for_genes, for_links = layers

    def loss() -> Tensor:
        kept, inputs = dropout_edge(edges)[0], functional.dropout(features)
        shared = second(functional.dropout(first(inputs, kept).relu()), kept).relu()
        logits = last(functional.dropout(shared + for_genes(inputs).relu()), kept)[:, 0]
        vectors = shared + for_links(inputs).relu()
        linked, unlinked = (
            (vectors[left] * vectors[right]).sum(dim=1)
            for left, right in (links, negative_sampling(edges, len(features), links.shape[1]))
        )
        link_loss = functional.softplus(-linked).mean() + functional.softplus(unlinked).mean()
        return functional.binary_cross_entropy_with_logits(logits, labels.float()) + link_loss

    return _step(torch.optim.Adam(layers.parameters(), lr=0.001), loss)


def pyg_smg(dataset: Dataset) -> Step:
    """The fine-tuning step."""
    from torch_geometric.nn import GCNConv

    (features, labels), edges = _tensors(dataset), _edge_index(dataset)
    sizes = list(pairwise([features.shape[1], 256, 256, 256]))
    layers = nn.ModuleList(GCNConv(*size) for size in sizes)
    residuals = nn.ModuleList([nn.Linear(*sizes[0]), nn.Identity(), nn.Identity()])
    norms, head = nn.ModuleList(nn.LayerNorm(256) for _ in sizes), nn.Linear(256, 1)

    def loss() -> Tensor:
        vectors = features
        for layer, residual, norm in zip(layers, residuals, norms, strict=True):
            vectors = norm(
                layer(functional.dropout(vectors, 0.4), edges) + residual(vectors)
            ).relu()
        return functional.binary_cross_entropy_with_logits(head(vectors)[:, 0], labels.float())

    parameters = nn.ModuleList([layers, residuals, norms, head]).parameters()
    return _step(torch.optim.Adam(parameters, lr=0.01), loss)
