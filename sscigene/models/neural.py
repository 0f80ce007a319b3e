"""The settings and the training loop that all neural models share."""

import time
from abc import abstractmethod
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any, ClassVar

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
from sscigene.models.features import feature_matrix
from sscigene.models.noise import Noise, seeded


class Network(nn.Module):
    """The trainable part of a model, which holds its inputs."""

    def forward(self, noise: Noise | None) -> Tensor:
        """Each gene's log odds of being a driver; with dropout if there is `noise`."""
        raise NotImplementedError

    def observe(self, examples: Examples) -> None:
        """Called once with the training labels, for a network that takes them as input."""

    def logits(self, genes: Tensor, noise: Noise) -> Tensor:
        """The log odds of the genes in a training batch."""
        return self(noise).index_select(0, genes)

    def loss(self, label_loss: Tensor, noise: Noise) -> Tensor:
        """What a step on the labels minimises."""
        return label_loss

    def unlabelled_losses(self, epoch: int, noise: Noise) -> Iterator[Tensor]:
        """Losses that need no labels. Each gets a step of its own before the epoch."""
        return iter(())

    def parameter_groups(self) -> list[dict[str, Any]]:
        """For the optimiser; a group may set its own rate and decay."""
        return [{"params": self.parameters()}]

    def after_step(self) -> None:
        """Put parameters back within their bounds."""

    def learned_edges(self) -> pd.DataFrame | None:
        return None


class Neural(Model):
    # `balanced` stays on: the papers had about as many negatives as drivers, and with 16 times
    # as many, an unweighted SSCI ranks at chance.
    PAPER: ClassVar[dict[str, Any]] = {
        "epochs": 1000,
        "hidden": 128,
        "learning_rate": 0.001,
        "weight_decay": 0.002,
        "validation_share": 0.125,
        "summaries": False,
    }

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

    def seconds_per_fit(self, dataset: Dataset) -> float:
        width = self.hidden / type(self).model_fields["hidden"].default
        return super().seconds_per_fit(dataset) * self.epochs * (0.5 + width / 2)

    def features(self, dataset: Dataset, device: str) -> Tensor:
        return torch.tensor(feature_matrix(dataset, summaries=self.summaries), device=device)

    @abstractmethod
    def network(self, inputs: Any) -> Network:
        """A newly initialised network over what `prepare` returned."""

    def batches(self, examples: Examples, rng: np.random.Generator) -> list[Examples]:
        """One epoch's steps."""
        return [examples]

    def class_weights(self, driver_share: float) -> tuple[float, float]:
        """The weight in the loss of a driver, and of a negative."""
        return (0.5 / driver_share, 0.5 / (1 - driver_share)) if self.balanced else (1.0, 1.0)

    def rate_factor(self, epoch: int) -> float:
        """What the learning rate is multiplied by, counting epochs from 0."""
        return 1.0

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
        training, validation = examples, None
        if self.validation_share:
            training, validation = examples.split(
                self.validation_share, np.random.default_rng(seed)
            )
        trainer = Trainer(self, inputs, training, seed)
        best, best_auprc = None, -1.0
        started = time.perf_counter()
        for epoch in range(1, self.epochs + 1):
            loss = trainer.epoch()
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
        self._device = inputs.features.device
        with seeded(seed):
            self.network = model.network(inputs).to(self._device)
        self.network.observe(examples)
        self.noise = Noise(seed, self._device)
        self._model, self._examples = model, examples
        self._optimiser = torch.optim.Adam(
            self.network.parameter_groups(),
            lr=model.learning_rate,
            weight_decay=model.weight_decay,
            fused=True,
        )
        self._schedule = torch.optim.lr_scheduler.LambdaLR(self._optimiser, model.rate_factor)

    def epoch(self) -> float:
        """Train for one epoch and return its mean loss."""
        self.network.train()
        for loss in self.network.unlabelled_losses(self._schedule.last_epoch, self.noise):
            self._descend(loss)
        batches = self._model.batches(self._examples, self.noise.rng)
        losses = [self._descend(self._loss(batch)) for batch in batches]
        self._schedule.step()
        return sum(losses) / len(losses)

    def _loss(self, batch: Examples) -> Tensor:
        weights = np.where(batch.is_driver, *self._model.class_weights(batch.is_driver.mean()))
        logits = self.network.logits(torch.tensor(batch.genes, device=self._device), self.noise)
        targets, weighting = logits.new_tensor(batch.is_driver), logits.new_tensor(weights)
        label_loss = binary_cross_entropy_with_logits(logits, targets, weighting)
        return self.network.loss(label_loss, self.noise)

    def _descend(self, loss: Tensor) -> float:
        self._optimiser.zero_grad()
        loss.backward()
        self._optimiser.step()
        self.network.after_step()
        return loss.item()

    @torch.no_grad()
    def scores(self) -> np.ndarray:
        return self.network.eval()(None).cpu().numpy()
