"""Graph convolutional network (Kipf and Welling, ICLR 2017)."""

from dataclasses import dataclass
from typing import Any, ClassVar

import torch
from pydantic import Field
from torch import Tensor

from sscigene.data.dataset import Dataset
from sscigene.graph.matrices import normalised
from sscigene.graph.propagation import Pattern
from sscigene.models.features import feature_matrix
from sscigene.models.layers import GraphStack, log_odds
from sscigene.models.neural import Network, Neural
from sscigene.models.noise import Noise, drop_edges, dropout


@dataclass(frozen=True)
class GraphInputs:
    features: Tensor
    pattern: Pattern
    weights: Tensor


class Gcn(Neural):
    """Mixes each gene's measurements with those of its network neighbours, and takes the network
    as given. Quick, and a fair baseline; it leans towards well-connected genes."""

    PAPER: ClassVar[dict[str, Any]] = {
        "epochs": 1000,
        "hidden": 128,
        "learning_rate": 0.001,
        "weight_decay": 0.002,
        "validation_share": 0.125,
        "balanced": False,
        "summaries": False,
        "input_dropout": 0.0,
        "edge_dropout": 0.0,
        "own_weights": False,
    }

    input_dropout: float = Field(0.25, ge=0, le=0.95, description="Share of features left out.")
    edge_dropout: float = Field(0.5, ge=0, le=0.95, description="Share of edges left out.")
    own_weights: bool = Field(
        True, description="Weigh a gene's own measurements apart from its neighbours'."
    )

    def features(self, dataset: Dataset, device: str) -> Tensor:
        return torch.tensor(feature_matrix(dataset, summaries=self.summaries), device=device)

    def prepare(self, dataset: Dataset, *, seed: int, device: str) -> Any:
        matrix = normalised(dataset.adjacency)
        weights = torch.tensor(matrix.data, device=device)
        return GraphInputs(self.features(dataset, device), Pattern.of(matrix, device), weights)

    def stack(self, inputs: int, outputs: int, *, bias_first: bool = False) -> GraphStack:
        widths = [inputs, self.hidden, self.hidden, outputs]
        return GraphStack(widths, self.dropout, bias_first=bias_first, own_weights=self.own_weights)

    def network(self, inputs: Any) -> Network:
        return GcnNetwork(self, inputs)


class GcnNetwork(Network):
    def __init__(self, model: Gcn, inputs: GraphInputs) -> None:
        super().__init__()
        self.model, self.inputs = model, inputs
        self.classifier = model.stack(inputs.features.shape[1], 2)

    def forward(self, noise: Noise | None) -> Tensor:
        inputs, model = self.inputs, self.model
        adjacency = drop_edges(inputs.pattern, inputs.weights, model.edge_dropout, noise)
        features = dropout(inputs.features, model.input_dropout, noise)
        return log_odds(self.classifier(features, adjacency, noise))
