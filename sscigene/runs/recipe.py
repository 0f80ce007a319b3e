"""Everything that decides a ranking or a comparison."""

from typing import Annotated, Any, Literal, Self

from pydantic import BaseModel, ConfigDict, Field, ValidationError

from sscigene.data.cancers import cancer_title
from sscigene.data.catalog import is_about_disease
from sscigene.evaluation.negatives import Negatives
from sscigene.evaluation.protocols import Protocol
from sscigene.models.registry import Preset, settings_error

_Folds = Annotated[
    int,
    Field(ge=2, le=20, description="Genes are split this many ways; each part is scored blind."),
]


class Plan(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid")

    data: str = "starter"
    cancer: str | None = None
    preset: Preset = "default"
    seed: int = Field(0, ge=0, lt=2**32, description="The same seed gives the same result.")
    device: str = Field(
        "cpu", pattern=r"^(cpu|cuda(:\d+)?)$", description="cpu, or cuda for a GPU."
    )
    jobs: int | None = Field(
        None, ge=1, le=256, description="Folds to train at once. If empty: one for each core."
    )
    scheduler: str | None = None
    settings: dict[str, Any] = {}  # the model's own, on top of the preset

    @classmethod
    def of(cls, **choices: Any) -> Self:
        """A plan, or one plain message about the first bad choice."""
        try:
            return cls(**choices)
        except ValidationError as error:
            raise settings_error(error) from error

    @property
    def method(self) -> str:
        raise NotImplementedError

    @property
    def title(self) -> str:
        scope = "" if is_about_disease(self.data) else f"{cancer_title(self.cancer)} · "
        preset = " (paper settings)" if self.preset == "paper" else ""
        return f"{scope}{self.method}{preset} on {self.data}"


class Recipe(Plan):
    """For one ranking."""

    kind: Literal["ranking"] = "ranking"
    model: str = "fusion"
    negatives: Negatives = Field(
        "unlabelled",
        title="Train against",
        description="unlabelled: every gene that is not a known driver. curated: the data set's "
        "list of non-drivers. inferred: the genes that look least like drivers in the network, as "
        "in the SSCI paper (slow).",
    )
    folds: _Folds = 5
    repeats: int = Field(
        5, ge=2, le=50, description="How often to split afresh. Rank intervals span the repeats."
    )

    @property
    def method(self) -> str:
        return self.model


class Contest(Plan):
    """For one comparison of models."""

    kind: Literal["comparison"] = "comparison"
    models: list[str] = Field(["fusion", "ssci"], min_length=1, max_length=40)
    protocol: Protocol = "genome"
    folds: _Folds | None = Field(
        None, description="If empty: 5, or Deep-LC's 10 for a disease under the paper protocol."
    )
    folds_file: str | None = None
    repeats: int | None = Field(None, ge=1, le=50, description="How often to split afresh.")
    drop_edges: list[Annotated[float, Field(ge=0, le=1)]] = Field([0.0], min_length=1)

    @property
    def entrants(self) -> list[str]:
        """The models, and always the baseline."""
        return list(dict.fromkeys([*self.models, "degree"]))

    @property
    def method(self) -> str:
        names = ", ".join(self.models) if len(self.models) < 4 else f"{len(self.models)} models"
        return f"{names}{' with edges removed' if any(self.drop_edges) else ''} [{self.protocol}]"

    def fold_count(self) -> int:
        deep_lc = self.protocol == "paper" and is_about_disease(self.data)
        return self.folds or (10 if deep_lc else 5)
