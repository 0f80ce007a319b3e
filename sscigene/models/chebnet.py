"""ChebNet (Defferrard et al., NeurIPS 2016) with K = 2: `X W0 + L X W1`."""

from functools import partial

from scipy.sparse import csr_array

from sscigene.graph.matrices import scaled_laplacian
from sscigene.models.graph_model import GraphInputs, GraphModel, StackNetwork
from sscigene.models.layers import GraphConvolution, GraphStack
from sscigene.models.neural import Network

chebyshev_layer = partial(GraphConvolution, own_weights=True)


class Chebnet(GraphModel):
    """Filters the measurements over the network, so it can use both how a gene resembles its
    neighbours and how it differs from them. Quick; leans towards very long genes."""

    SECONDS = 0.03

    def matrix(self, adjacency: csr_array) -> csr_array:
        return scaled_laplacian(adjacency)

    def network(self, inputs: GraphInputs) -> Network:
        widths = [inputs.features.shape[1], self.hidden, self.hidden, 2]
        return StackNetwork(self, inputs, GraphStack(chebyshev_layer, widths, self.dropout))
