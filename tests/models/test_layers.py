import numpy as np
import pytest
import scipy.sparse
import torch
from scipy.sparse.csgraph import laplacian
from torch_geometric.nn import ChebConv, GATConv, GCNConv

from sscigene.graph.matrices import normalised, scaled_laplacian, with_self_loops
from sscigene.graph.propagation import Adjacency, Pattern, edge_products
from sscigene.models.chebnet import chebyshev_layer
from sscigene.models.gat import GraphAttention
from sscigene.models.layers import GraphConvolution


def features(dataset):
    return torch.tensor(dataset.features.to_numpy())


def operator(matrix):
    return Adjacency(Pattern.of(matrix), torch.tensor(matrix.data))


def edge_list(dataset):
    matrix = dataset.adjacency.tocoo()
    return torch.stack([torch.tensor(ends).long() for ends in matrix.coords]), torch.tensor(
        matrix.data
    )


def assert_same_layer(ours, theirs, parameter_pairs, vectors):
    """Equal outputs, and equal gradients for the input and each pair of parameters."""
    with torch.no_grad():
        for our_part, their_part in parameter_pairs:
            their_part.copy_(our_part.normal_(std=0.3).view_as(their_part))
    results = []
    for side, layer in enumerate((ours, theirs)):
        output = layer(vectors.requires_grad_())
        parts = [vectors, *(pair[side] for pair in parameter_pairs)]
        gradients = torch.autograd.grad(output.sin().sum(), parts)
        results.append([each.flatten() for each in (output, *gradients)])
    torch.testing.assert_close(*results, atol=1e-3, rtol=1e-3)


@pytest.mark.parametrize("width", [2, 16])
def test_graph_convolution_equals_pygs(toy, width):
    adjacency = operator(normalised(toy.adjacency))
    ours, theirs = GraphConvolution(6, width), GCNConv(6, width)
    assert_same_layer(
        lambda vectors: ours(vectors, adjacency),
        lambda vectors: theirs(vectors, *edge_list(toy)),
        [(ours.linear.weight, theirs.lin.weight), (ours.linear.bias, theirs.bias)],
        features(toy),
    )


@pytest.mark.parametrize("width", [2, 16])
@pytest.mark.parametrize("exact", [False, True], ids=["chebnet", "emogi"])
def test_chebyshev_layer_equals_pygs(toy, width, exact):
    adjacency = operator(scaled_laplacian(toy.adjacency, exact=exact))
    ours, theirs = chebyshev_layer(6, width, bias=not exact), ChebConv(6, width, 2, bias=not exact)
    pairs = [(ours.own.weight, theirs.lins[0].weight), (ours.linear.weight, theirs.lins[1].weight)]
    largest = 2.0
    if exact:
        largest = np.linalg.eigvalsh(laplacian(toy.adjacency.toarray(), normed=True)).max().item()
    else:
        pairs.append((ours.linear.bias, theirs.bias))

    def reference(vectors):
        diagonal = (2 / largest - 1) * theirs.lins[1](vectors)  # which EMOGI zeroes
        return theirs(vectors, *edge_list(toy), lambda_max=largest) - diagonal

    assert_same_layer(lambda vectors: ours(vectors, adjacency), reference, pairs, features(toy))


@pytest.mark.parametrize("width", [2, 16])
def test_attention_equals_pygs(toy, width):
    adjacency = operator(with_self_loops(toy.adjacency))
    ours, theirs = GraphAttention(6, width), GATConv(6, width)
    pairs = [(ours.linear.weight, theirs.lin.weight), (ours.linear.bias, theirs.bias)]
    pairs += [(ours.as_listener, theirs.att_dst), (ours.as_neighbour, theirs.att_src)]
    assert_same_layer(
        lambda vectors: ours(vectors, adjacency),
        lambda vectors: theirs(vectors, edge_list(toy)[0]),
        pairs,
        features(toy),
    )


def test_edge_products_equal_plain_indexing(toy):
    links = scipy.sparse.triu(toy.adjacency, format="csr")
    left, right = links.tocoo().coords
    assert_same_layer(
        lambda vectors: edge_products(Pattern.of(links), vectors),
        lambda vectors: (vectors[left] * vectors[right]).sum(dim=1),
        [],
        features(toy),
    )
