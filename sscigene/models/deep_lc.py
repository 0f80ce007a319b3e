"""Deep-LC: "A Novel Deep Learning Method of Identifying Non-Small Cell Lung Cancer-Related
Genes"."""

from functools import partial
from typing import Any, ClassVar

from pydantic import Field
from torch import Tensor

from sscigene.data.dataset import Dataset
from sscigene.models.cnn import Cnn, CnnNetwork
from sscigene.models.gcn import Gcn
from sscigene.models.graph_model import GraphInputs
from sscigene.models.layers import GraphConvolution, GraphStack
from sscigene.models.neural import Network
from sscigene.models.noise import Noise


class DeepLc(Cnn, Gcn):
    """Sums up each gene's network surroundings with a GCN, and reads that summary with a small
    convolutional network. Made for lung cancer genes; with few known genes it varies a lot."""

    PAPER: ClassVar[dict[str, Any]] = Gcn.PAPER | Cnn.PAPER | {"dropout": 0.5}
    SECONDS = 0.06

    weight_decay: float = Gcn.setting("weight_decay", 0.02)
    dropout: float = Gcn.setting("dropout", 0.2)
    input_dropout: float = Gcn.setting("input_dropout", 0.5)
    edge_dropout: float = Gcn.setting("edge_dropout", 0.0)
    layers: int = Field(3, ge=1, le=4, title="GCN layers", description="Steps through the network.")

    def prepare(self, dataset: Dataset, *, seed: int, device: str) -> GraphInputs:
        return Gcn.prepare(self, dataset, seed=seed, device=device)

    def network(self, inputs: GraphInputs) -> Network:
        return _DeepLcNetwork(self, inputs)


class _DeepLcNetwork(CnnNetwork):
    def __init__(self, model: DeepLc, inputs: GraphInputs) -> None:
        super().__init__(model, inputs, model.hidden)
        layer = partial(GraphConvolution, own_weights=model.own_weights)
        widths = [inputs.features.shape[1], *[model.hidden] * model.layers]
        self.encoder = GraphStack(layer, widths, model.dropout)

    def signals(self, noise: Noise | None) -> Tensor:
        return self.encoder(*self.model.perturb(self.inputs, noise), noise).relu()
