"""Ways to make the adjacency trainable. Each starts as the normalised network."""

from dataclasses import dataclass
from typing import ClassVar, Self

import numpy as np
import pandas as pd
import torch
from scipy.sparse import csr_array
from torch import Tensor, nn

from sscigene.graph.matrices import (
    excess_shared_neighbours,
    likely_missing_edges,
    row_of_entries,
    with_self_loops,
)
from sscigene.graph.propagation import Adjacency, Pattern
from sscigene.models.features import z_scores
from sscigene.models.noise import Noise, drop_edges, dropout


@dataclass(frozen=True)
class Support:
    """The entries that training may change: edges, self-loops and candidate new edges.

    An entry's weight is `strength * unit`. Strength starts at 1 for an edge and 0 for a candidate.
    """

    pattern: Pattern
    rows: Tensor
    columns: Tensor
    unit: Tensor
    strength: Tensor
    mirror: Tensor  # the number of entry (j, i), for each entry (i, j)
    overlap: Tensor | None  # of the two genes' partners, standardised; for entries with i <= j

    @classmethod
    def of(cls, adjacency: csr_array, new_edges_per_gene: int, device: str, *, gated: bool) -> Self:
        given = with_self_loops(adjacency)
        typical = np.median(adjacency.data) if adjacency.nnz else 1.0
        # Candidates go in with a minus sign, which tells them from edges after the sum.
        matrix = given - typical * likely_missing_edges(adjacency, new_edges_per_gene)
        matrix.sort_indices()
        rows, scale = row_of_entries(matrix), given.sum(axis=1) ** -0.5
        unit = np.abs(matrix.data) * scale[rows] * scale[matrix.indices]
        pattern, overlap = Pattern.of(matrix, device), None
        if gated:
            ends = rows[rows <= matrix.indices], matrix.indices[rows <= matrix.indices]
            excess = z_scores(pd.DataFrame(excess_shared_neighbours(adjacency, *ends)))[0]
            overlap = torch.tensor(
                excess.to_numpy(np.float32) * (ends[0] != ends[1]), device=device
            )
        return cls(
            pattern,
            torch.tensor(rows, device=device),
            pattern.by_row.columns,
            torch.tensor(unit, dtype=torch.float32, device=device),
            torch.tensor(matrix.data > 0, dtype=torch.float32, device=device),
            pattern.by_column_order,
            overlap,
        )


class LearnedAdjacency(nn.Module):
    """The paper's rule on the support alone: every entry is a free weight."""

    LEARNING_RATE: ClassVar[float] = 1e-7

    def __init__(self, support: Support) -> None:
        super().__init__()
        self.support = support
        self.values = nn.Parameter(self.initial_values())

    def initial_values(self) -> Tensor:
        return self.support.strength * self.support.unit

    def weights(self) -> Tensor:
        """One for each entry of the support."""
        return self.values

    def forward(self, rate: float, noise: Noise | None) -> Adjacency | Tensor:
        return drop_edges(self.support.pattern, self.weights(), rate, noise)

    def constrain(self) -> None:
        """Called after each step."""

    @torch.no_grad()
    def edges(self) -> pd.DataFrame:
        """Each gene pair's strength before and after training, both directions averaged."""
        support = self.support
        strength = self.weights() / support.unit
        columns = {
            "source": support.rows.int(),
            "target": support.columns,
            "before": support.strength,
            "after": (strength + strength[support.mirror]) / 2,
        }
        upper = support.rows < support.columns
        return pd.DataFrame({name: values[upper].cpu().numpy() for name, values in columns.items()})


class EdgeStrengths(LearnedAdjacency):
    """One strength for both directions of an edge, never negative.

    A step changes a hub's faint edge and a leaf's strong one by the same share, and what a
    labelled gene teaches its edges reaches the genes at their other ends. Self-loops stay fixed:
    they reach no other gene, so all they could learn is a gene's own label.
    """

    LEARNING_RATE = 0.005

    def __init__(self, support: Support) -> None:
        super().__init__(support)
        upper = support.rows <= support.columns
        pair = upper.cumsum(0) - 1
        self._pair_of_entry = torch.where(upper, pair, pair[support.mirror]).int()
        self._self_loops = pair[support.rows == support.columns]

    def initial_values(self) -> Tensor:
        return self.support.strength[self.support.rows <= self.support.columns]

    def strengths(self) -> Tensor:
        return self.values

    def weights(self) -> Tensor:
        return self.strengths().index_select(0, self._pair_of_entry) * self.support.unit

    def constrain(self) -> None:
        self.values.detach().clamp_(min=0).index_fill_(0, self._self_loops, 1)


class GatedStrengths(EdgeStrengths):
    """Also learns one rule for all edges: how much to trust genes that share many partners."""

    LEARNING_RATE = 0.002
    _GATE_PACE = 6  # one number that all edges inform can move faster than a single edge

    def __init__(self, support: Support) -> None:
        super().__init__(support)
        self.gate = nn.Parameter(torch.zeros(()))

    def strengths(self) -> Tensor:
        assert self.support.overlap is not None
        return (self.values + self._GATE_PACE * self.gate * self.support.overlap).clamp(min=0)


class DenseAdjacency(LearnedAdjacency):
    """The paper's own: a free weight for every pair of genes."""

    BYTES_PER_CELL = 48  # the weights, their gradients, Adam's state and the dropped-out copies

    def initial_values(self) -> Tensor:
        support, size = self.support, len(self.support.pattern.by_row.offsets) - 1
        dense = support.unit.new_zeros(size, size)
        return dense.index_put_((support.rows, support.columns), super().initial_values())

    def weights(self) -> Tensor:
        return self.values[self.support.rows, self.support.columns]

    def forward(self, rate: float, noise: Noise | None) -> Tensor:
        return dropout(self.values, rate, noise)
