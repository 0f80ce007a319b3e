"""How much each gene resembles the known drivers, judged without its own label."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Self

import numpy as np
import scipy.sparse
from scipy.sparse import csr_array

_GROUPS = 10
_STEPS = 8  # stopping early also smooths


def weighted_by_rarity(matrices: Sequence[csr_array]) -> csr_array:
    """Tables of who has what, side by side, so that rare partners and terms count most.

    A row's length is only halfway evened out: having many annotations is itself a clue.
    """
    blocks = []
    for matrix in matrices:
        matrix = matrix[:, matrix.sum(axis=0) >= 2]
        matrix = matrix * np.log(matrix.shape[0] / matrix.sum(axis=0))
        squares = (matrix**2).sum(axis=1)
        scale = np.where(squares > 0, squares, 1) ** -0.25
        scale /= np.sqrt(len(matrices) * (squares * scale**2).mean()) or 1
        blocks.append(scipy.sparse.diags_array(scale) @ matrix)
    return scipy.sparse.hstack(blocks, format="csr", dtype=np.float32)


@dataclass(frozen=True)
class Blinding:
    """Deals the genes into groups. A gene is judged with its whole group's labels hidden."""

    group: np.ndarray

    @classmethod
    def of(cls, is_driver: np.ndarray, rng: np.random.Generator) -> Self:
        return cls(np.argsort(np.lexsort((rng.random(len(is_driver)), is_driver))) % _GROUPS)

    def hide(self, labels: np.ndarray) -> np.ndarray:
        """A column of labels for each group, in which that group's are zero."""
        return (labels[:, None] * (self.group[:, None] != np.arange(_GROUPS))).astype(np.float32)

    def own(self, scores: np.ndarray) -> np.ndarray:
        """Each gene's score from the column that never saw its label."""
        spread = scores.std(axis=0)
        standardised = (scores - scores.mean(axis=0)) / np.where(spread > 0, spread, 1)
        return standardised[np.arange(len(scores)), self.group]


def ridge_parts(
    views: Sequence[csr_array], targets: np.ndarray, penalty: float
) -> list[np.ndarray]:
    """One ridge regression on all views for each column of `targets`: each view's part of the fit.

    Conjugate gradients solve all columns in the same few passes over the views, where
    scikit-learn would make its passes for one column after another.
    """
    residual = targets - targets.mean(axis=0)
    direction, size = residual.copy(), (residual**2).sum(axis=0)
    parts = [np.zeros_like(targets) for _ in views]
    tiny = np.finfo(np.float32).tiny
    for _ in range(_STEPS):
        images = [view @ (view.T @ direction) for view in views]
        total = np.sum(images, axis=0)
        total += penalty * direction - total.mean(axis=0)
        step = size / ((direction * total).sum(axis=0) + tiny)
        for part, image in zip(parts, images, strict=True):
            part += step * image
        residual -= step * total
        size, previous = (residual**2).sum(axis=0), size
        direction = residual + size / (previous + tiny) * direction
    return parts
