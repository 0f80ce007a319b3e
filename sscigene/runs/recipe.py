"""Everything that decides a ranking."""

from typing import Any

from pydantic import BaseModel, ConfigDict, Field, ValidationError

from sscigene.data.cancers import cancer_title
from sscigene.evaluation.negatives import Negatives
from sscigene.models.registry import Preset, settings_error


class Recipe(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid")

    data: str = "starter"
    model: str = "ssci"
    cancer: str | None = None
    preset: Preset = "default"
    negatives: Negatives = Field(
        "unlabelled",
        title="Train against",
        description="unlabelled: every gene that is not a known driver. curated: the data set's "
        "list of non-drivers. inferred: the genes that look least like drivers in the network, as "
        "in the SSCI paper (slow).",
    )
    folds: int = Field(
        5, ge=2, le=20, description="Genes are split this many ways; each part is scored blind."
    )
    repeats: int = Field(
        5, ge=2, le=50, description="How often to split afresh. Rank intervals span the repeats."
    )
    seed: int = Field(0, ge=0, lt=2**32, description="The same seed gives the same ranking.")
    device: str = Field(
        "cpu", pattern=r"^(cpu|cuda(:\d+)?)$", description="cpu, or cuda for a GPU."
    )
    jobs: int | None = Field(
        None, ge=1, le=256, description="Folds to train at once. If empty: one for each core."
    )
    settings: dict[str, Any] = {}  # the model's own, on top of the preset

    @classmethod
    def of(cls, **choices: Any) -> "Recipe":
        """A recipe, or one plain message about the first bad choice."""
        try:
            return cls(**choices)
        except ValidationError as error:
            raise settings_error(error) from error

    @property
    def title(self) -> str:
        preset = " (paper)" if self.preset == "paper" else ""
        return f"{cancer_title(self.cancer)} · {self.model}{preset} on {self.data}"
