"""The settings and the training loop that all neural models share."""

import threading
import time
from abc import abstractmethod
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

import numpy as np
import pandas as pd
import torch
from pydantic import Field
from sklearn.metrics import average_precision_score
from torch import Tensor, nn
from torch.nn.functional import binary_cross_entropy_with_logits

from sscigene.data.dataset import Dataset
from sscigene.errors import SettingsError
from sscigene.models.base import Examples, Fit, Model, Report
from sscigene.models.noise import Noise

_GLOBAL_SEED = threading.Lock()


class Network(nn.Module):
    """The trainable part of a model, which holds its inputs."""

    def forward(self, noise: Noise | None) -> Tensor:
        """Each gene's log odds of being a driver; with dropout if there is `noise`."""
        raise NotImplementedError

    def side_loss(self, noise: Noise) -> Tensor | float:
        """A loss that needs no labels, added to the classifier's."""
        return 0.0

    def parameter_groups(self) -> list[dict[str, Any]]:
        """For the optimiser; a group may set its own rate and decay."""
        return [{"params": self.parameters()}]

    def after_step(self) -> None:
        """Put parameters back within their bounds."""

    def learned_edges(self) -> pd.DataFrame | None:
        return None


class Neural(Model):
    epochs: int = Field(120, ge=1, le=100_000, description="Passes over the whole network.")
    hidden: int = Field(32, ge=1, le=1024, title="Width", description="Units in a hidden layer.")
    learning_rate: float = Field(0.01, gt=0, le=1, description="Step size of the optimiser.")
    weight_decay: float = Field(0.005, ge=0, le=1, description="Pull towards a simpler model.")
    dropout: float = Field(0.5, ge=0, le=0.95, description="Share of hidden values left out.")
    validation_share: float = Field(
        0.0,
        ge=0,
        le=0.5,
        description="Share of the training genes set aside to pick the best epoch. At 0, all "
        "are trained on and the last epoch is kept.",
    )
    balanced: bool = Field(
        True, title="Balance classes", description="Weigh all drivers as much as all negatives."
    )
    summaries: bool = Field(
        True,
        title="Add summaries",
        description="Also give the model each omics layer's mean and the gene's degree.",
    )

    @abstractmethod
    def network(self, inputs: Any) -> Network:
        """A newly initialised network over what `prepare` returned."""

    def fits_at_once(self, dataset: Dataset, *, jobs: int, device: str) -> int:
        if device == "cpu":
            return jobs
        if (torch.device(device).index or 0) >= torch.cuda.device_count():
            raise SettingsError(f"This installation of torch finds no GPU {device}. Use cpu.")
        return 1

    @contextmanager
    def on_one_core(self) -> Iterator[None]:
        threads = torch.get_num_threads()
        with super().on_one_core():
            torch.set_num_threads(1)
            try:
                yield
            finally:
                torch.set_num_threads(threads)

    def fit(self, inputs: Any, examples: Examples, *, seed: int, report: Report) -> Fit:
        training, validation = _set_aside(examples, self.validation_share, seed)
        trainer = Trainer(self, inputs, training, seed)
        best, best_auprc = None, -1.0
        started = time.perf_counter()
        for epoch in range(1, self.epochs + 1):
            loss = trainer.step()
            if not np.isfinite(loss):
                raise SettingsError("Training diverged. Lower the learning rates and try again.")
            if validation is not None:
                scores = trainer.scores()
                auprc = average_precision_score(validation.is_driver, scores[validation.genes])
                if auprc > best_auprc:
                    state = trainer.network.state_dict()
                    best, best_auprc = {name: part.clone() for name, part in state.items()}, auprc
            report(epoch / self.epochs, loss)
        seconds_per_epoch = (time.perf_counter() - started) / self.epochs
        if best is not None:
            trainer.network.load_state_dict(best)
        return Fit(trainer.scores(), trainer.network.learned_edges(), seconds_per_epoch)


class Trainer:
    """One network, its optimiser and its labels."""

    def __init__(self, model: Neural, inputs: Any, examples: Examples, seed: int) -> None:
        # Once glibc has freed a block this large, it reuses the memory of each step's tensors
        # instead of returning it to the system and faulting it in again: a fifth of a step.
        torch.empty(31 << 20, dtype=torch.uint8)
        # torch initialises layers from one global generator, which the folds must take in turn.
        with _GLOBAL_SEED, torch.random.fork_rng(devices=[]):
            torch.default_generator.manual_seed(seed)
            self.network = model.network(inputs).to(device := inputs.features.device)
        self.noise = Noise(seed, device)
        self.optimiser = torch.optim.Adam(
            self.network.parameter_groups(),
            lr=model.learning_rate,
            weight_decay=model.weight_decay,
            fused=True,
        )
        share = examples.is_driver.mean() if model.balanced else 0.5
        weights = np.where(examples.is_driver, 0.5 / share, 0.5 / (1 - share))
        self._genes = torch.tensor(examples.genes, device=device)
        self._targets = torch.tensor(examples.is_driver, dtype=torch.float32, device=device)
        self._weights = torch.tensor(weights, dtype=torch.float32, device=device)

    def step(self) -> float:
        self.optimiser.zero_grad()
        logits = self.network(self.noise).index_select(0, self._genes)
        loss = binary_cross_entropy_with_logits(logits, self._targets, self._weights)
        loss = loss + self.network.side_loss(self.noise)
        loss.backward()
        self.optimiser.step()
        self.network.after_step()
        return loss.item()

    @torch.no_grad()
    def scores(self) -> np.ndarray:
        return self.network(None).cpu().numpy()


def _set_aside(examples: Examples, share: float, seed: int) -> tuple[Examples, Examples | None]:
    """Split off `share` of each class, and at least one gene of each, for validation."""
    if not share:
        return examples, None
    rng, aside = np.random.default_rng(seed), np.zeros(len(examples.genes), dtype=bool)
    for members in map(np.flatnonzero, (examples.is_driver, ~examples.is_driver)):
        aside[rng.choice(members, max(1, round(share * len(members))), replace=False)] = True
    return examples[~aside], examples[aside]
