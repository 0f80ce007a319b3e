"""The sparse product of an adjacency and gene vectors, differentiable in both.

Every graph model propagates through `Adjacency`, on the CPU or CUDA.
"""

import warnings
from dataclasses import dataclass
from functools import cached_property
from typing import Any, Protocol, Self

import numpy as np
import scipy.sparse
import torch
from torch import Tensor
from torch.nn.functional import embedding_bag

warnings.filterwarnings("ignore", "Sparse CSR tensor support is in beta state")


class Propagator(Protocol):
    """Anything that spreads gene vectors over a network: an `Adjacency`, or a dense matrix."""

    def __matmul__(self, vectors: Tensor, /) -> Tensor: ...


@dataclass(frozen=True)
class Rows:
    """Compressed sparse rows, without values."""

    offsets: Tensor
    columns: Tensor

    @classmethod
    def of(cls, matrix: scipy.sparse.csr_array, device: torch.device | str) -> Self:
        parts = (matrix.indptr, matrix.indices)
        return cls(*(torch.tensor(part, dtype=torch.int32, device=device) for part in parts))

    @cached_property
    def rows(self) -> Tensor:
        """The row of each place."""
        return torch.repeat_interleave(self.offsets.diff())

    def select(self, keep: Tensor) -> tuple["Rows", Tensor]:
        """Only the places where the boolean `keep` is set, and their old numbers."""
        # NumPy finds them five times faster than torch does on the CPU.
        places = torch.from_numpy(keep.numpy().nonzero()[0]) if keep.is_cpu else keep.argwhere()
        places = places.view(-1).int()
        offsets = torch.searchsorted(places, self.offsets, out_int32=True)
        return Rows(offsets, self.columns.index_select(0, places)), places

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
    by_column_order: Tensor  # the number of the entry in each place of `by_column`

    @classmethod
    def of(cls, matrix: scipy.sparse.csr_array, device: torch.device | str = "cpu") -> Self:
        """The stored places of `matrix`, explicit zeros too, numbered as in `matrix.data`."""
        numbers = np.arange(matrix.nnz, dtype=np.int32)
        numbered = scipy.sparse.csr_array((numbers, matrix.indices, matrix.indptr), matrix.shape)
        transposed = numbered.T.tocsr()
        order = torch.tensor(transposed.data, device=device)
        return cls(Rows.of(matrix, device), Rows.of(transposed, device), order)

    def select(self, keep: Tensor) -> tuple["Pattern", Tensor]:
        """Only the entries where `keep` is set, and their old numbers: dropped edges are free."""
        by_row, kept = self.by_row.select(keep)
        by_column, places = self.by_column.select(keep.index_select(0, self.by_column_order))
        renumbered = keep.cumsum(0, dtype=torch.int32).sub_(1)
        order = renumbered.index_select(0, self.by_column_order.index_select(0, places))
        return Pattern(by_row, by_column, order), kept


@dataclass(frozen=True)
class Adjacency:
    """A pattern and a value for each place. `adjacency @ vectors` propagates one step."""

    pattern: Pattern
    values: Tensor

    @cached_property
    def values_by_column(self) -> Tensor:
        return self.values.detach().index_select(0, self.pattern.by_column_order)

    def detach(self) -> "Adjacency":
        return Adjacency(self.pattern, self.values.detach())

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
            for_values = _sampled_products(adjacency.pattern.by_row, upstream, vectors)
        if ctx.needs_input_grad[1]:
            for_vectors = adjacency.pattern.by_column.multiply(adjacency.values_by_column, upstream)
        return for_values, for_vectors, None


def edge_products(pattern: Pattern, vectors: Tensor) -> Tensor:
    """`vectors[i] . vectors[j]` for each entry (i, j) of the pattern; differentiable."""
    return _EdgeProducts.apply(vectors, pattern)


class _EdgeProducts(torch.autograd.Function):
    @staticmethod
    def forward(ctx: Any, vectors: Tensor, pattern: Pattern) -> Tensor:
        ctx.pattern = pattern
        ctx.save_for_backward(vectors)
        return _sampled_products(pattern.by_row, vectors, vectors).clone()

    @staticmethod
    def backward(ctx: Any, upstream: Tensor) -> tuple[Tensor, None]:
        pattern, vectors = ctx.pattern, ctx.saved_tensors[0].detach()
        by_column = Adjacency(pattern, upstream).values_by_column
        as_row = pattern.by_row.multiply(upstream.contiguous(), vectors)
        return as_row.add_(pattern.by_column.multiply(by_column, vectors)), None


def _sampled_products(rows: Rows, left: Tensor, right: Tensor) -> Tensor:
    """`left[i] . right[j]` for each place (i, j) of `rows`, without the dense product."""
    zeros, shape = left.new_zeros(len(rows.columns)), (len(left), len(right))
    places = torch.sparse_csr_tensor(
        rows.offsets, rows.columns, zeros, shape, check_invariants=False
    )
    return torch.sparse.sampled_addmm(places, left, right.T, beta=0, out=places).values()
