"""The sparse product of an adjacency and gene vectors, differentiable in both.

Every graph model propagates through `Adjacency`, on the CPU or CUDA.
"""

import warnings
from dataclasses import dataclass
from functools import cached_property
from typing import Any, Self

import numpy as np
import scipy.sparse
import torch
from torch import Tensor
from torch.nn.functional import embedding_bag

warnings.filterwarnings("ignore", "Sparse CSR tensor support is in beta state")


@dataclass(frozen=True)
class Rows:
    """Compressed sparse rows. `entries` says which of the matrix's weights sits in each place."""

    offsets: Tensor
    columns: Tensor
    entries: Tensor

    @classmethod
    def of(cls, numbered: scipy.sparse.csr_array, device: torch.device | str) -> Self:
        parts = (numbered.indptr, numbered.indices, numbered.data)
        return cls(*(torch.tensor(part, dtype=torch.int32, device=device) for part in parts))

    def select(self, keep: Tensor) -> "Rows":
        """Only the places where the boolean `keep` is set."""
        # NumPy finds them five times faster than torch does on the CPU.
        places = torch.from_numpy(keep.numpy().nonzero()[0]) if keep.is_cpu else keep.argwhere()
        places = places.view(-1).int()
        return Rows(
            torch.searchsorted(places, self.offsets, out_int32=True),
            self.columns.index_select(0, places),
            self.entries.index_select(0, places),
        )

    def multiply(self, values: Tensor, vectors: Tensor) -> Tensor:
        # A weighted bag of embeddings is a sparse product, and twice as fast as torch.sparse.mm.
        return embedding_bag(
            self.columns,
            vectors.contiguous(),
            self.offsets,
            mode="sum",
            per_sample_weights=values,
            include_last_offset=True,
        )


@dataclass(frozen=True)
class Pattern:
    """Where a matrix has entries, by row and by column. Entries are numbered row by row."""

    by_row: Rows
    by_column: Rows

    @classmethod
    def of(cls, matrix: scipy.sparse.csr_array, device: torch.device | str = "cpu") -> Self:
        """The stored places of `matrix`, explicit zeros too, numbered as in `matrix.data`."""
        numbers = np.arange(matrix.nnz, dtype=np.int32)
        numbered = scipy.sparse.csr_array((numbers, matrix.indices, matrix.indptr), matrix.shape)
        return cls(Rows.of(numbered, device), Rows.of(numbered.T.tocsr(), device))

    def select(self, keep: Tensor) -> "Pattern":
        """Only the entries where `keep` is set, so that a dropped edge costs nothing."""
        keep_by_column = keep.index_select(0, self.by_column.entries)
        return Pattern(self.by_row.select(keep), self.by_column.select(keep_by_column))


class Adjacency:
    """A pattern with weights, times `scale`. `adjacency @ vectors` propagates one step."""

    def __init__(self, pattern: Pattern, weights: Tensor, scale: float = 1.0) -> None:
        self.pattern = pattern
        self._weights, self._scale = weights, scale
        self.values = weights.index_select(0, pattern.by_row.entries) * scale

    @cached_property
    def values_by_column(self) -> Tensor:
        return self._weights.detach().index_select(0, self.pattern.by_column.entries) * self._scale

    def __matmul__(self, vectors: Tensor) -> Tensor:
        return _Product.apply(self.values, vectors, self)


class _Product(torch.autograd.Function):
    @staticmethod
    def forward(ctx: Any, values: Tensor, vectors: Tensor, adjacency: Adjacency) -> Tensor:
        ctx.adjacency = adjacency
        ctx.save_for_backward(vectors)
        return adjacency.pattern.by_row.multiply(values.detach(), vectors.detach())

    @staticmethod
    def backward(ctx: Any, upstream: Tensor) -> tuple[Tensor | None, Tensor | None, None]:
        adjacency, (vectors,) = ctx.adjacency, ctx.saved_tensors
        upstream = upstream.contiguous()
        for_values = for_vectors = None
        if ctx.needs_input_grad[0]:
            for_values = sampled_products(adjacency.pattern.by_row, upstream, vectors)
        if ctx.needs_input_grad[1]:
            for_vectors = adjacency.pattern.by_column.multiply(adjacency.values_by_column, upstream)
        return for_values, for_vectors, None


def sampled_products(rows: Rows, left: Tensor, right: Tensor) -> Tensor:
    """`left[i] . right[j]` for each place (i, j) of `rows`, without the dense product."""
    zeros, shape = left.new_zeros(len(rows.columns)), (len(left), len(right))
    places = torch.sparse_csr_tensor(
        rows.offsets, rows.columns, zeros, shape, check_invariants=False
    )
    return torch.sparse.sampled_addmm(places, left, right.T, beta=0, out=places).values()
