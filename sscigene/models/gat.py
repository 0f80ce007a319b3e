"""Graph attention network (Velickovic et al., ICLR 2018) with one head."""

from functools import partial

import torch
from scipy.sparse import csr_array
from torch import Tensor, nn
from torch.nn.functional import leaky_relu

from sscigene.graph.matrices import with_self_loops
from sscigene.graph.propagation import Adjacency
from sscigene.models.gcn import Gcn
from sscigene.models.graph_model import GraphInputs, StackNetwork
from sscigene.models.layers import GraphStack
from sscigene.models.neural import Network


class Gat(Gcn):
    """Learns how much attention each gene should pay to each neighbour. It averages over
    neighbours, so it cannot tell a few partners from many."""

    SECONDS = 0.07

    def matrix(self, adjacency: csr_array) -> csr_array:
        return with_self_loops(adjacency)

    def network(self, inputs: GraphInputs) -> Network:
        widths = [inputs.features.shape[1], self.hidden, self.hidden, 2]
        layer = partial(GraphAttention, own_weights=self.own_weights)
        return StackNetwork(self, inputs, GraphStack(layer, widths, self.dropout))


class GraphAttention(nn.Module):
    """Uses where the adjacency has entries, not their weights."""

    def __init__(self, inputs: int, outputs: int, *, own_weights: bool = False) -> None:
        super().__init__()
        self.linear = nn.Linear(inputs, outputs)
        self.own = nn.Linear(inputs, outputs, bias=False) if own_weights else None
        self.as_listener = nn.Parameter(torch.randn(outputs) / outputs**0.5)
        self.as_neighbour = nn.Parameter(torch.randn(outputs) / outputs**0.5)

    def forward(self, vectors: Tensor, adjacency: Adjacency) -> Tensor:
        attended = self._attend(vectors, adjacency)
        return attended if self.own is None else self.own(vectors).add_(attended)

    def _attend(self, vectors: Tensor, adjacency: Adjacency) -> Tensor:
        places, weight = adjacency.pattern.by_row, self.linear.weight
        listener, neighbour = (
            torch.stack([self.as_listener, self.as_neighbour]) @ weight @ vectors.T
        )
        logits = listener.index_select(0, places.rows) + neighbour.index_select(0, places.columns)
        logits = leaky_relu(logits, 0.2)
        peak = torch.segment_reduce(logits.detach(), "max", offsets=places.offsets)
        attention = Adjacency(adjacency.pattern, (logits - peak.index_select(0, places.rows)).exp())
        # The softmax divides once a gene rather than once an edge. A total is 0 or at least 1.
        totals = (attention @ vectors.new_ones(len(vectors), 1)).clamp(min=0.5)
        if self.linear.out_features > self.linear.in_features:
            return self.linear(attention @ vectors / totals)
        return torch.addcmul(self.linear.bias, attention @ (vectors @ weight.T), 1 / totals)
