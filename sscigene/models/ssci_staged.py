"""SSCI's two ablations (section 2.2), in which only the denoiser changes the adjacency."""

from abc import abstractmethod
from collections.abc import Iterator
from typing import Any, ClassVar

from pydantic import Field
from torch import Tensor

from sscigene.graph.propagation import Adjacency
from sscigene.models.noise import Noise
from sscigene.models.ssci import Ssci, SsciInputs, SsciNetwork


class _StagedSsci(Ssci):
    label_influence: bool = Ssci.setting("label_influence", False)

    @abstractmethod
    def denoising_steps_before(self, epoch: int) -> int: ...

    def network(self, inputs: SsciInputs) -> SsciNetwork:
        return _StagedNetwork(self, inputs)


class TwoStageSsci(_StagedSsci):
    """SSCI in two stages: first the edges are adjusted without labels, then the drivers are
    learned on the fixed result. It shows what joint training adds."""

    SECONDS = 0.075

    denoising_epochs: int = Field(100, ge=0, le=100_000, description="Epochs of the first stage.")

    def denoising_steps_before(self, epoch: int) -> int:
        return self.denoising_epochs if epoch == 0 else 0


class AlternatingSsci(_StagedSsci):
    """SSCI that takes turns: a few steps on the edges without labels, then one on the drivers.
    Slower than SSCI; it shows what joint training adds."""

    PAPER: ClassVar[dict[str, Any]] = Ssci.PAPER | {"denoising_steps": 5}
    SECONDS = 0.14

    denoising_steps: int = Field(2, ge=0, le=100, description="Steps on the edges in each turn.")

    def denoising_steps_before(self, epoch: int) -> int:
        return self.denoising_steps


class _StagedNetwork(SsciNetwork):
    model: _StagedSsci

    def classifier_adjacency(self, noise: Noise | None) -> Adjacency | Tensor:
        return super().classifier_adjacency(noise).detach()

    def loss(self, label_loss: Tensor, noise: Noise) -> Tensor:
        return label_loss

    def unlabelled_losses(self, epoch: int, noise: Noise) -> Iterator[Tensor]:
        for _ in range(self.model.denoising_steps_before(epoch)):
            yield self.model.denoising_weight * self.denoising_loss(noise)
