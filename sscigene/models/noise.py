"""A fit's randomness: initial weights, and dropout at almost no cost."""

import math
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

import numpy as np
import torch
from torch import Tensor

from sscigene.graph.propagation import Adjacency, Pattern

_WINDOWS = 1 << 19  # how many different masks of each size there are
_GLOBAL_GENERATOR = threading.Lock()


@contextmanager
def seeded(seed: int) -> Iterator[None]:
    """For building layers: torch initialises them from one generator, which threads share."""
    with _GLOBAL_GENERATOR, torch.random.fork_rng(devices=[]):
        torch.default_generator.manual_seed(seed)
        yield


class Noise:
    """One fit's random masks.

    Drawing a fresh mask costs more than the layer it is applied to. So each mask is a window, at
    a random place, on a long strip of independent draws made once.
    """

    def __init__(self, seed: int, device: torch.device | str) -> None:
        self.rng = np.random.default_rng(seed)
        self._device = device
        self._strips: dict[tuple[float, torch.dtype], Tensor] = {}

    def keep(self, shape: tuple[int, ...], rate: float, dtype: torch.dtype = torch.bool) -> Tensor:
        """A mask whose entries are each zero with probability `rate`. Must not be written to."""
        size, key = math.prod(shape), (rate, dtype)
        if key not in self._strips or len(self._strips[key]) < size + _WINDOWS:
            draws = self.rng.random(size + _WINDOWS, dtype=np.float32) >= rate
            self._strips[key] = torch.from_numpy(draws).to(self._device, dtype)
        start = self.rng.integers(_WINDOWS)
        return self._strips[key][start : start + size].view(shape)


def drop_edges(pattern: Pattern, weights: Tensor, rate: float, noise: Noise | None) -> Adjacency:
    """The adjacency after edge dropout; whole when there is no `noise`, as in scoring."""
    if noise is None or not rate:
        return Adjacency(pattern, weights)
    remaining, kept = pattern.select(noise.keep(weights.shape, rate))
    return Adjacency(remaining, weights.index_select(0, kept) * (1 / (1 - rate)))


def dropout(values: Tensor, rate: float, noise: Noise | None) -> Tensor:
    if noise is None or not rate:
        return values
    return (values * noise.keep(values.shape, rate, values.dtype)).mul_(1 / (1 - rate))


def relu_dropout_(values: Tensor, rate: float, noise: Noise | None) -> Tensor:
    """ReLU and dropout, in place."""
    if noise is None or not rate:
        return values.relu_()
    return _ReluDropout.apply(values, noise.keep(values.shape, rate, values.dtype), 1 / (1 - rate))


class _ReluDropout(torch.autograd.Function):
    """An output is positive only where it passed both, so one test serves the gradient of both."""

    @staticmethod
    def forward(ctx: Any, values: Tensor, keep: Tensor, scale: float) -> Tensor:
        torch.addcmul(values.new_zeros(()), values, keep, value=scale, out=values).relu_()
        ctx.mark_dirty(values)
        ctx.save_for_backward(values)
        ctx.scale = scale
        return values

    @staticmethod
    def backward(ctx: Any, upstream: Tensor) -> tuple[Tensor, None, None]:
        passed = torch.ops.aten.threshold_backward(upstream, *ctx.saved_tensors, 0)
        return passed.mul_(ctx.scale), None, None
