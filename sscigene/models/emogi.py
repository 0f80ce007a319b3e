"""EMOGI (Schulte-Sasse et al., Nature Machine Intelligence 2021)."""

from functools import partial
from typing import Any, ClassVar

from pydantic import Field
from scipy.sparse import csr_array

from sscigene.graph.matrices import scaled_laplacian
from sscigene.models.chebnet import chebyshev_layer
from sscigene.models.graph_model import GraphInputs, GraphModel, StackNetwork
from sscigene.models.layers import GraphStack
from sscigene.models.neural import Network


class Emogi(GraphModel):
    """The best-known graph model for cancer genes: a wide Chebyshev network without biases. Good
    against curated non-drivers; its top genes include very long ones such as TTN."""

    PAPER: ClassVar[dict[str, Any]] = GraphModel.PAPER | {
        "epochs": 5000,
        "hidden": 100,
        "weight_decay": 0.005,
        "input_dropout": 0.5,
        "balanced": False,
        "driver_weight": 45.0,
    }
    SECONDS = 0.05

    driver_weight: float = Field(
        1.0, gt=0, le=1000, description="Further weight of a driver in the loss."
    )

    def matrix(self, adjacency: csr_array) -> csr_array:
        return scaled_laplacian(adjacency, exact=True)

    def class_weights(self, driver_share: float) -> tuple[float, float]:
        driver, negative = super().class_weights(driver_share)
        return driver * self.driver_weight, negative

    def network(self, inputs: GraphInputs) -> Network:
        widths = [inputs.features.shape[1], 3 * self.hidden, self.hidden, 1]
        stack = GraphStack(partial(chebyshev_layer, bias=False), widths, self.dropout)
        return _EmogiNetwork(self, inputs, stack)


class _EmogiNetwork(StackNetwork):
    def parameter_groups(self) -> list[dict[str, Any]]:
        """Only the first layer decays."""
        return [
            {"params": self.stack.layers[:1].parameters()},
            {"params": self.stack.layers[1:].parameters(), "weight_decay": 0},
        ]
