"""DeepWalk (Perozzi et al. 2014): genes that random walks visit together get similar vectors."""

import numpy as np
from gensim.models import Word2Vec
from scipy.sparse import csr_array


def random_walks(
    adjacency: csr_array, *, per_gene: int, length: int, rng: np.random.Generator
) -> np.ndarray:
    """One walk a row, from every gene that has an edge. Each step picks a neighbour evenly."""
    degree = np.diff(adjacency.indptr)
    steps = [rng.permutation(np.tile(np.flatnonzero(degree), per_gene))]
    for _ in range(length - 1):
        here = steps[-1]
        steps.append(adjacency.indices[adjacency.indptr[here] + rng.integers(degree[here])])
    return np.column_stack(steps)


def deepwalk(
    adjacency: csr_array, *, dimensions: int = 32, per_gene: int = 10, length: int = 20, seed: int
) -> np.ndarray:
    """One vector a gene; zeros for a gene without edges."""
    vectors = np.zeros((adjacency.shape[0], dimensions), dtype=np.float32)
    rng = np.random.default_rng(seed)
    walks = random_walks(adjacency, per_gene=per_gene, length=length, rng=rng)
    if len(walks):
        # More than one worker would make the result depend on timing.
        model = Word2Vec(
            walks.tolist(),
            vector_size=dimensions,
            window=5,
            min_count=1,
            sg=1,
            epochs=1,
            workers=1,
            seed=seed,
        )
        vectors[model.wv.index_to_key] = model.wv.vectors
    return vectors
