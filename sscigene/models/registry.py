"""Every model by name. A model's file is imported only when needed, since most import torch."""

import pkgutil
from typing import Any, Literal

from pydantic import ValidationError

from sscigene.errors import SettingsError
from sscigene.models.base import Model

Preset = Literal["default", "paper"]

MODELS = {
    "fusion": "fusion:Fusion",
    "ssci": "ssci:Ssci",
    "ssci-2s": "ssci_staged:TwoStageSsci",
    "ssci-an": "ssci_staged:AlternatingSsci",
    "deep-lc": "deep_lc:DeepLc",
    "gcn": "gcn:Gcn",
    "gat": "gat:Gat",
    "chebnet": "chebnet:Chebnet",
    "emogi": "emogi:Emogi",
    "mtgcn": "mtgcn:Mtgcn",
    "smg": "smg:Smg",
    "cnn": "cnn:Cnn",
    "rf": "rf:RandomForest",
    "knn": "knn:NearestNeighbours",
    "degree": "degree:Degree",
}


def model_class(name: str) -> type[Model]:
    if name not in MODELS:
        raise SettingsError(f"There is no model {name!r}. Choose from: {', '.join(MODELS)}.")
    return pkgutil.resolve_name(f"sscigene.models.{MODELS[name]}")


def create_model(
    name: str, preset: Preset = "default", settings: dict[str, Any] | None = None
) -> Model:
    """A model with a preset's settings, and `settings` on top of those."""
    model, settings = model_class(name), settings or {}
    if "epochs" not in model.model_fields:  # so that one command line serves every model
        settings = {key: value for key, value in settings.items() if key != "epochs"}
    if unknown := sorted(settings.keys() - model.model_fields.keys()):
        raise SettingsError(
            f"{name} has no setting {unknown[0]!r}. It has: {', '.join(model.model_fields)}."
        )
    try:
        return model(**(model.PAPER if preset == "paper" else {}) | settings)
    except ValidationError as error:
        raise settings_error(error) from error


def settings_error(error: ValidationError) -> SettingsError:
    """Pydantic's first complaint as one plain sentence."""
    problem = error.errors()[0]
    reason = problem["msg"].replace("Input should", "it should")
    return SettingsError(f"{problem['loc'][0]} cannot be {problem['input']!r}: {reason}.")
