"""Graph convolutions."""

from collections.abc import Callable, Sequence
from itertools import pairwise

import torch
from torch import Tensor, nn

from sscigene.graph.propagation import Propagator
from sscigene.models.noise import Noise, relu_dropout_


class GraphConvolution(nn.Module):
    """`A X W + b` (Kipf and Welling 2017), or with `bias_first` SSCI's `A (X W + b)`.

    With `own_weights`, a gene's own vector also enters through weights of its own, where
    otherwise its neighbours' would drown it.
    """

    def __init__(
        self,
        inputs: int,
        outputs: int,
        *,
        bias: bool = True,
        bias_first: bool = False,
        own_weights: bool = False,
    ) -> None:
        super().__init__()
        self.linear = nn.Linear(inputs, outputs, bias)
        self.own = nn.Linear(inputs, outputs, bias_first) if own_weights else None
        self.bias_first = bias_first

    def forward(self, vectors: Tensor, adjacency: Propagator) -> Tensor:
        weight, bias = self.linear.weight, self.linear.bias
        # The product with the adjacency costs by width, so take it on the narrower side.
        narrows = self.linear.out_features <= self.linear.in_features
        if narrows and (self.bias_first or bias is None):
            result = adjacency @ self.linear(vectors)
        elif narrows:
            result = (adjacency @ (vectors @ weight.T)).add_(bias)
        elif self.bias_first:
            row_sums = adjacency @ vectors.new_ones(len(vectors), 1)
            spread = torch.column_stack([adjacency @ vectors, row_sums])
            result = spread @ torch.column_stack([weight, bias]).T
        else:
            result = self.linear(adjacency @ vectors)
        return result if self.own is None else self.own(vectors).add_(result)


class GraphStack(nn.Module):
    """Graph layers of the given widths, with ReLU and dropout between them."""

    def __init__(
        self, layer: Callable[[int, int], nn.Module], widths: Sequence[int], dropout: float
    ) -> None:
        super().__init__()
        self.layers = nn.ModuleList(layer(*sizes) for sizes in pairwise(widths))
        self.dropout = dropout

    def forward(self, vectors: Tensor, adjacency: Propagator, noise: Noise | None) -> Tensor:
        *hidden, last = self.layers
        for layer in hidden:
            vectors = relu_dropout_(layer(vectors, adjacency), self.dropout, noise)
        return last(vectors, adjacency)


def log_odds(outputs: Tensor) -> Tensor:
    """The logit of "driver": a single output as it is, or that of a softmax over two."""
    return outputs[:, 0] if outputs.shape[1] == 1 else outputs[:, 1] - outputs[:, 0]
