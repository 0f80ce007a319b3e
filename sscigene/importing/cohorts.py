"""Features from a cohort's raw files, as in section 4.1 of the SSCI paper."""

from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import Any

import pandas as pd

from sscigene.data.catalog import free_folder
from sscigene.data.dataset import Layer
from sscigene.errors import DataError, SettingsError
from sscigene.importing.assembly import Preview
from sscigene.importing.changes import SCALES, Scale, expression_change, methylation_change
from sscigene.importing.mutations import mutation_frequency
from sscigene.importing.own_data import import_dataset
from sscigene.importing.parts import Features
from sscigene.importing.samples import Samples, cancer_code

Files = str | Path | Mapping[str | None, str | Path] | None
"""One file or folder, or one for each cancer type."""

_LAYERS = {
    "mutation": Layer("Mutation", "Share of patients with a non-silent mutation, as a z-score."),
    "methylation": Layer("Methylation change", "Tumour minus normal beta value, as a z-score."),
    "expression": Layer("Expression change", "Log2 of tumour over normal, as a z-score."),
}


def cohort_features(
    *,
    maf: Files = None,
    expression: Files = None,
    methylation: Files = None,
    probes: str | Path | None = None,
    samples: str | Path | None = None,
    cancer: str | None = None,
    expression_scale: Scale = "auto",
) -> Features:
    """Mutation frequency, fold change and methylation difference; `values` has them unscaled.

    Args:
        probes: a table of probes and their genes.
        samples: a sheet that pairs the samples, unless they are named by TCGA barcodes.
        cancer: the cancer type of files that are given without one. Default: the sheet's.
    """
    if expression_scale not in ("auto", *SCALES):
        raise SettingsError(f"The expression scale is auto or one of: {', '.join(SCALES)}.")
    sheet = Samples.read(Path(samples).expanduser() if samples else None)
    probe_map = Path(probes).expanduser() if probes else None
    tables, complete = [], []
    notes: list[str] = []

    def each(files: Files) -> Iterator[tuple[Path, Samples, str | None]]:
        for code, path in (files if isinstance(files, Mapping) else {None: files}).items():
            if path is not None:
                named = code or cancer
                yield Path(path).expanduser(), sheet, named and cancer_code(pd.Series([named]))[0]

    for source in each(maf):
        frequency, is_exome = mutation_frequency(*source, notes)
        tables.append(frequency.add_prefix("mutation:"))
        complete += list(tables[-1]) if is_exome else []
    for source in each(methylation):
        tables.append(methylation_change(*source, probe_map, notes).add_prefix("methylation:"))
    for source in each(expression):
        tables.append(expression_change(*source, expression_scale, notes).add_prefix("expression:"))
    if not tables:
        raise DataError("Give a MAF, an expression or a methylation file.")
    values = pd.concat(tables, axis="columns").rename_axis(index=None, columns=None)
    if values.columns.has_duplicates:
        twice = values.columns[values.columns.duplicated()][0]
        raise DataError(f"Two files give {twice}. Name each file's cancer type.")
    return Features("your cohort", values, _LAYERS, notes, complete, standardise=True)


def with_cohort_features(choices: dict[str, Any]) -> dict[str, Any]:
    """`choices`, with those that are for `cohort_features` replaced by its result."""
    raw = choices.keys() & (cohort_features.__kwdefaults__ or {})
    features = cohort_features(**{key: choices[key] for key in raw})
    return {key: choices[key] for key in choices.keys() - raw} | {"features": features}


def build_dataset(name: str, **choices: Any) -> Preview:
    """Save a data set with `cohort_features`. Other keywords go to `import_dataset`."""
    free_folder(name)  # before minutes of reading
    return import_dataset(name, **with_cohort_features(choices))
