"""What the models that take the network as given have in common."""

from dataclasses import dataclass
from typing import Any, ClassVar

import torch
from pydantic import Field
from scipy.sparse import csr_array
from torch import Tensor

from sscigene.data.dataset import Dataset
from sscigene.graph.matrices import normalised
from sscigene.graph.propagation import Adjacency, Pattern
from sscigene.models.layers import GraphStack, log_odds
from sscigene.models.neural import Network, Neural
from sscigene.models.noise import Noise, drop_edges, dropout


@dataclass(frozen=True)
class GraphInputs:
    features: Tensor
    pattern: Pattern
    weights: Tensor


class GraphModel(Neural):
    PAPER: ClassVar[dict[str, Any]] = Neural.PAPER | {"input_dropout": 0.0, "edge_dropout": 0.0}

    input_dropout: float = Field(0.25, ge=0, le=0.95, description="Share of features left out.")
    edge_dropout: float = Field(0.5, ge=0, le=0.95, description="Share of edges left out.")

    def matrix(self, adjacency: csr_array) -> csr_array:
        """What the layers propagate with."""
        return normalised(adjacency)

    def prepare(self, dataset: Dataset, *, seed: int, device: str) -> Any:
        matrix = self.matrix(dataset.adjacency)
        matrix.sort_indices()
        weights = torch.tensor(matrix.data, device=device)
        return GraphInputs(self.features(dataset, device), Pattern.of(matrix, device), weights)

    def perturb(self, inputs: GraphInputs, noise: Noise | None) -> tuple[Tensor, Adjacency]:
        """The features and the adjacency, each after its dropout."""
        return (
            dropout(inputs.features, self.input_dropout, noise),
            drop_edges(inputs.pattern, inputs.weights, self.edge_dropout, noise),
        )


class StackNetwork(Network):
    """A stack of graph layers that ends in the class scores."""

    def __init__(self, model: GraphModel, inputs: GraphInputs, stack: GraphStack) -> None:
        super().__init__()
        self.model, self.inputs, self.stack = model, inputs, stack

    def forward(self, noise: Noise | None) -> Tensor:
        return log_odds(self.stack(*self.model.perturb(self.inputs, noise), noise))
