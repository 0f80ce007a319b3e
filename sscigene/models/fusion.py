"""sscigene's own model: many kinds of evidence, added up so that each one's share is exact."""

import numpy as np
import pandas as pd
from pydantic import Field
from sklearn.linear_model import LogisticRegression

from sscigene.data.dataset import NEIGHBOURS, Dataset
from sscigene.models.base import Examples, Fit, Model, Report
from sscigene.models.fusion_inputs import FusionInputs, fusion_inputs, normal_scores
from sscigene.models.resemblance import Blinding, ridge_parts

_BENDS = (0, 1)  # where a feature's effect may change slope, in standard deviations
_VIEW_PENALTY = 8
_HUB_PARTNERS = 20


class Fusion(Model):
    """Adds up omics, networks, gene function and gene traits, and says what each contributed to
    a gene's rank. The most accurate model here, and quick. With annotations on, it favours genes
    that have been studied."""

    SECONDS = 1

    annotations: bool = Field(
        True,
        title="Use gene annotations",
        description="GO terms and pathways make the ranking more accurate, but favour genes that "
        "have been studied. Turn them off to give little-studied genes an equal chance.",
    )
    omics: bool = Field(True, title="Use omics", description="The data set's own measurements.")
    further_networks: bool = Field(
        True, title="Use further networks", description="Five public networks beside the data's."
    )
    traits: bool = Field(
        True,
        title="Use gene traits",
        description="Length, constraint and healthy-tissue expression. Without them, mutation "
        "frequency is not corrected for length.",
    )
    penalty: float = Field(50.0, ge=0.01, le=1e6, description="Higher gives a smoother model.")

    def prepare(self, dataset: Dataset, *, seed: int, device: str) -> FusionInputs:
        return fusion_inputs(dataset, **self.model_dump(exclude={"penalty"}))

    def fit(self, inputs: FusionInputs, examples: Examples, *, seed: int, report: Report) -> Fit:
        learned = _label_features(inputs, examples, np.random.default_rng(seed))
        blocks = {
            evidence: _bent(np.hstack([columns, *learned[evidence]]))
            for evidence, columns in inputs.columns.items()
        }
        classifier = LogisticRegression(C=1 / self.penalty, solver="newton-cholesky", tol=1e-5)
        classifier.fit(np.hstack([*blocks.values()])[examples.genes], examples.is_driver)
        ends = np.cumsum([block.shape[1] for block in blocks.values()])
        weights = dict(zip(blocks, np.split(classifier.coef_[0], ends[:-1]), strict=False))
        parts = pd.DataFrame({name: block @ weights[name] for name, block in blocks.items()})
        return Fit(parts.sum(axis="columns").to_numpy(), contributions=parts)


def _bent(columns: np.ndarray) -> np.ndarray:
    return np.hstack([columns, *(np.maximum(columns - bend, 0) for bend in _BENDS)])


def _label_features(
    inputs: FusionInputs, examples: Examples, rng: np.random.Generator
) -> dict[str, list[np.ndarray]]:
    """How each kind of evidence ties a gene to the training drivers. No gene sees its own label."""
    partners = inputs.linked.sum(axis=1)
    drivers, negatives = np.zeros((2, len(partners)), np.float32)
    drivers[examples.genes], negatives[examples.genes] = examples.is_driver, ~examples.is_driver
    blinding = Blinding.of(drivers, rng)
    hidden = blinding.hide(drivers)

    # The second target plays down hubs, so that what quieter drivers share is heard too.
    targets = [hidden, blinding.hide(drivers / np.sqrt(partners + _HUB_PARTNERS))]
    if negatives.mean() < 0.4:  # a chosen few, not simply all other genes
        targets.append(blinding.hide(negatives))
    found: dict[str, list[np.ndarray]] = {evidence: [] for evidence in inputs.columns}
    views = inputs.views
    parts = ridge_parts([*views.values()], np.hstack(targets), _VIEW_PENALTY * len(views))
    for evidence, part in zip(views, parts, strict=True):
        found[evidence] += map(blinding.own, np.hsplit(part, len(targets)))

    touched, spread = inputs.linked @ drivers, 1 / np.maximum(partners, 1)[:, None]
    two_steps = spread * (inputs.linked @ (spread * (inputs.linked @ hidden)))
    found[NEIGHBOURS] += [touched, (touched + 0.3) / (partners + 5), blinding.own(two_steps)]
    return {evidence: [*map(normal_scores, columns)] for evidence, columns in found.items()}
