"""Five measures of how central a gene is, on the network without its weights."""

import joblib
import numpy as np
import pandas as pd
from scipy.sparse import csr_array
from scipy.sparse.csgraph import connected_components
from scipy.sparse.linalg import eigsh

MOST_SOURCES = 2000
_SOURCES_AT_ONCE, _DAMPING, _PAGERANK_STEPS = 32, 0.85, 100


def centralities(adjacency: csr_array, most_sources: int = MOST_SOURCES) -> pd.DataFrame:
    """Scaled as networkx scales them.

    Betweenness and closeness are exact for up to `most_sources` genes. Beyond, they are estimated
    from the shortest paths that start at that many genes, drawn at random.
    """
    linked, size = (adjacency != 0).astype(np.float32), adjacency.shape[0]
    sources = np.random.default_rng(0).permutation(size)[:most_sources]
    batches = np.array_split(sources, -(-len(sources) // _SOURCES_AT_ONCE))
    threads = joblib.Parallel(-1, backend="threading", return_as="generator")
    walks = threads(joblib.delayed(_walk)(linked, batch) for batch in batches)
    between, distance, reached = sum(walks, np.zeros((3, size)))

    _, component = connected_components(linked, directed=False)
    reachable = (np.bincount(component)[component] - 1) / (size - 1)
    other_sources = len(sources) - np.isin(np.arange(size), sources)
    return pd.DataFrame(
        {
            "degree": np.diff(linked.indptr),
            "betweenness": between / (other_sources * max(size - 2, 1)),
            "closeness": reached / np.maximum(distance, 1) * reachable,
            "eigenvector": np.abs(
                eigsh(linked.astype(float), 1, which="LA", v0=np.ones(size))[1][:, 0]
            ),
            "pagerank": _pagerank(linked),
        }
    )


def _walk(linked: csr_array, sources: np.ndarray) -> np.ndarray:
    """Brandes's algorithm from many sources at once, a sparse product for each step outward.

    For each gene: the paths through it, its summed distance, and how many sources reach it.
    """
    frontier = np.zeros((linked.shape[0], len(sources)), np.float32)
    frontier[sources, np.arange(len(sources))] = 1
    paths, depth, level = frontier.copy(), np.zeros(frontier.shape, np.int32), 0
    while (frontier := (linked @ frontier) * (paths == 0)).any():
        level += 1
        depth += np.int32(level) * (frontier > 0)
        paths += frontier
    through, safe_paths = np.zeros_like(paths), np.maximum(paths, 1)
    for step in range(level, 1, -1):
        onward = (1 + through) / safe_paths * (depth == step)
        through += (linked @ onward) * paths * (depth == step - 1)
    return np.array([through.sum(axis=1), depth.sum(axis=1), (depth > 0).sum(axis=1)], float)


def _pagerank(linked: csr_array) -> np.ndarray:
    degree, rank = np.maximum(linked.sum(axis=1), 1), np.full(linked.shape[0], 1 / linked.shape[0])
    for _ in range(_PAGERANK_STEPS):
        rank = _DAMPING * (linked @ (rank / degree))
        rank += (1 - rank.sum()) / len(rank)  # jumps, and genes without edges
    return rank
