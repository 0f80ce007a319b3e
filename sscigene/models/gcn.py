"""Graph convolutional network (Kipf and Welling, ICLR 2017)."""

from functools import partial
from typing import Any, ClassVar

from pydantic import Field

from sscigene.models.graph_model import GraphModel, StackNetwork
from sscigene.models.layers import GraphConvolution, GraphStack
from sscigene.models.neural import Network


class Gcn(GraphModel):
    """Mixes each gene's measurements with those of its network neighbours, and takes the network
    as given. Quick, and a fair baseline; it leans towards well-connected genes."""

    PAPER: ClassVar[dict[str, Any]] = GraphModel.PAPER | {"own_weights": False}
    SECONDS = 0.03

    own_weights: bool = Field(
        True, description="Weigh a gene's own measurements apart from its neighbours'."
    )

    def network(self, inputs: Any) -> Network:
        layer = partial(GraphConvolution, own_weights=self.own_weights)
        widths = [inputs.features.shape[1], self.hidden, self.hidden, 2]
        return StackNetwork(self, inputs, GraphStack(layer, widths, self.dropout))
