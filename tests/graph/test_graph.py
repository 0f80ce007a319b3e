import networkx as nx
import numpy as np
import pytest
import torch
from hypothesis import given
from hypothesis import strategies as st
from scipy.sparse import csr_array

from sscigene.graph.deepwalk import deepwalk, random_walks
from sscigene.graph.matrices import likely_missing_edges, normalised, row_of_entries
from sscigene.graph.propagation import Adjacency, Pattern
from tests.support import DEVICES


@pytest.mark.parametrize("device", DEVICES)
@given(
    size=st.integers(1, 20),
    width=st.integers(1, 40),
    density=st.floats(0, 1),
    kept=st.floats(0, 1),
    seed=st.integers(0, 999),
)
def test_the_sparse_product_equals_the_dense_one(device, size, width, density, kept, seed):
    rng = np.random.default_rng(seed)
    matrix = csr_array(rng.random((size, size)) < density)
    weights, vectors, upstream = (
        torch.tensor(rng.normal(size=shape), dtype=torch.float32, device=device).requires_grad_()
        for shape in (matrix.nnz, (size, width), (size, width))
    )
    keep = torch.tensor(rng.random(matrix.nnz) < kept, device=device)
    dense = torch.zeros(size, size, device=device)
    dense[row_of_entries(matrix), matrix.indices] = weights * keep * 2

    pattern, places = Pattern.of(matrix, device).select(keep)
    results = []
    for adjacency in (Adjacency(pattern, weights[places] * 2), dense):
        product = adjacency @ vectors
        results.append([product, *torch.autograd.grad(product, [weights, vectors], upstream)])
    torch.testing.assert_close(*results, atol=1e-4, rtol=1e-4)


def test_normalisation_follows_equation_4(toy):
    looped = toy.adjacency.toarray() + np.eye(len(toy))
    scale = np.diag(looped.sum(axis=1) ** -0.5)
    np.testing.assert_allclose(normalised(toy.adjacency).toarray(), scale @ looped @ scale, 1e-5)


def test_candidate_edges_are_the_best_by_resource_allocation(toy):
    graph = nx.from_scipy_sparse_array(toy.adjacency)
    chosen = likely_missing_edges(toy.adjacency, 2).toarray()
    assert (chosen == chosen.T).all() and not chosen.diagonal().any()
    assert not (chosen & (toy.adjacency.toarray() > 0)).any()
    assert chosen.sum() <= 4 * len(toy)
    for gene in range(0, len(toy), 17):
        pairs = [(gene, other) for other in nx.non_neighbors(graph, gene)]
        index = {other: value for _, other, value in nx.resource_allocation_index(graph, pairs)}
        picked = sorted(index[other] for other in np.flatnonzero(chosen[gene]))
        assert picked[-2:] == pytest.approx(sorted(index.values())[-2:])


def test_deepwalk_follows_edges_and_separates_communities():
    graph = nx.planted_partition_graph(2, 60, 0.3, 0.005, seed=0)
    graph.add_node(120)
    adjacency = nx.to_scipy_sparse_array(graph)
    walks = random_walks(adjacency, per_gene=2, length=6, rng=np.random.default_rng(0))
    assert walks.shape == (240, 6)
    assert all(nx.is_path(graph, walk) for walk in walks.tolist())

    vectors = deepwalk(adjacency, per_gene=40, seed=0)
    assert (vectors == deepwalk(adjacency, per_gene=40, seed=0)).all() and not vectors[120].any()
    distances = np.linalg.norm(vectors[:120, None] - vectors[:120], axis=2) + 1e9 * np.eye(120)
    assert np.mean(distances.argmin(axis=1) // 60 == np.arange(120) // 60) > 0.95
