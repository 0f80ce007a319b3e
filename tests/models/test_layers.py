import pytest
import torch
from torch_geometric.nn import GCNConv

from sscigene.graph.matrices import normalised
from sscigene.graph.propagation import Adjacency, Pattern
from sscigene.models.layers import GraphConvolution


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
    matrix = normalised(toy.adjacency)
    adjacency = Adjacency(Pattern.of(matrix), torch.tensor(matrix.data))
    ours, theirs = GraphConvolution(6, width), GCNConv(6, width)
    assert_same_layer(
        lambda vectors: ours(vectors, adjacency),
        lambda vectors: theirs(vectors, *edge_list(toy)),
        [(ours.linear.weight, theirs.lin.weight), (ours.linear.bias, theirs.bias)],
        torch.tensor(toy.features.to_numpy()),
    )
