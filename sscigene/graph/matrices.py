"""Matrices derived from the network alone."""

import numpy as np
import scipy.sparse
from scipy.sparse import csr_array
from scipy.sparse.linalg import eigsh

_CELLS_AT_ONCE = 1 << 23
_PAIRS_AT_ONCE = 20_000


def with_self_loops(adjacency: csr_array) -> csr_array:
    return adjacency + scipy.sparse.eye_array(adjacency.shape[0], dtype=adjacency.dtype)


def row_of_entries(matrix: csr_array) -> np.ndarray:
    """The row of each value in `matrix.data`."""
    return np.repeat(np.arange(matrix.shape[0]), np.diff(matrix.indptr))


def normalised(adjacency: csr_array) -> csr_array:
    """D^-1/2 (A + I) D^-1/2, the adjacency of a GCN (SSCI's equation 4)."""
    matrix = with_self_loops(adjacency)
    scale = matrix.sum(axis=1) ** -0.5
    matrix.data *= scale[row_of_entries(matrix)] * scale[matrix.indices]
    return matrix


def scaled_laplacian(adjacency: csr_array, *, exact: bool = False) -> csr_array:
    """2 L / largest eigenvalue - I without its diagonal, for the normalised Laplacian L.

    Unless `exact`, the eigenvalue is taken to be its upper bound, 2.
    """
    degree = adjacency.sum(axis=1)
    scale = scipy.sparse.diags_array(np.where(degree > 0, degree, 1) ** -0.5)
    matrix = scale @ adjacency @ scale
    largest = 2.0
    if exact and matrix.nnz:
        start = np.random.default_rng(0).random(len(degree))
        largest = 1 - eigsh(matrix.astype(float), 1, which="SA", v0=start, tol=1e-6)[0].item()
    return (matrix * (-2 / largest)).astype(np.float32)


def excess_shared_neighbours(
    adjacency: csr_array, left: np.ndarray, right: np.ndarray
) -> np.ndarray:
    """For pairs of genes, the log ratio of shared neighbours to what their degrees predict."""
    linked = (adjacency != 0).astype(np.float32)
    degree = linked.sum(axis=1)
    parts = np.array_split(np.arange(len(left)), 1 + len(left) // _PAIRS_AT_ONCE)
    shared = np.concatenate([(linked[left[p]] * linked[right[p]]).sum(axis=1) for p in parts])
    expected = degree[left] * degree[right] * (degree**2).sum() / max(degree.sum(), 1) ** 2
    return np.log((shared + 0.5) / (expected + 0.5))


def likely_missing_edges(adjacency: csr_array, per_gene: int) -> csr_array:
    """For each gene, the unlinked genes that share the most neighbours with it; symmetric.

    A shared neighbour counts one over its degree (the resource allocation index), so sharing a
    hub says little. Works through blocks of rows: the whole product is nearly dense.
    """
    size = adjacency.shape[0]
    linked = (adjacency != 0).astype(np.float32)
    shares = scipy.sparse.diags_array(1 / np.maximum(linked.sum(axis=1), 1)) @ linked
    taken = with_self_loops(linked)
    rows, columns = [], []
    step = max(1, _CELLS_AT_ONCE // size)
    for start in range(0, size if per_gene else 0, step):
        block = linked[start : start + step] @ shares
        block = block - block * taken[start : start + step]
        for row, span in enumerate(map(slice, block.indptr, block.indptr[1:]), start):
            scores = block.data[span]
            best = np.argpartition(-scores, min(per_gene, len(scores)) - 1)[:per_gene]
            columns += block.indices[span][best].tolist()
            rows += [row] * len(best)
    chosen = csr_array((np.ones(len(rows), dtype=bool), (rows, columns)), shape=adjacency.shape)
    return chosen + chosen.T
