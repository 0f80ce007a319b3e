"""Paired tumour and normal changes in expression and methylation (SSCI's equations 1 and 2)."""

from pathlib import Path
from typing import Literal

import numpy as np
import pandas as pd

from sscigene.data.genes import is_recognised
from sscigene.data.matrices import name_column
from sscigene.data.tables import open_table
from sscigene.errors import DataError
from sscigene.importing.parts import listing
from sscigene.importing.sample_matrices import PROBE, sample_chunks
from sscigene.importing.samples import Pairs, Samples

Scale = Literal["auto", "counts", "linear", "log"]
SCALES = {
    "counts": "raw counts, normalised by the median of ratios",
    "linear": "normalised values such as FPKM or TPM",
    "log": "logarithms already",
}
_MOST_MISSING = 0.1
_HIGHEST_LOG, _ENOUGH_TO_TELL = 30, 100


def expression_change(
    path: Path, samples: Samples, cancer: str | None, scale: Scale, notes: list[str]
) -> pd.DataFrame:
    """Each gene's mean log2 fold change, by cancer type."""
    values = pd.concat(sample_chunks(path, samples, probes=False))
    names = values.columns.to_series()
    pairs = Pairs.of(samples.describe(names, cancer), names, path.name, notes)
    values = values.where(np.isfinite(values))
    usable = values.iloc[:, pairs.usable]
    has_negatives = (usable < 0).any(axis=None)
    scale = _scale_of(usable, path) if scale == "auto" else scale
    if has_negatives and scale != "log":
        raise DataError(f"{path.name} has negative values, so it is not on the scale {scale!r}.")
    notes.append(f"{path.name}: Read as {SCALES[scale]}.")

    if not has_negatives:
        values = values.mask(values == 0)  # not detected, which gives no ratio
    values = values[_mostly_measured(values, pairs)]
    _note_filter(path, "genes", len(values), len(usable), notes)
    logs = values if scale == "log" else np.log2(values)
    if scale == "counts":
        logs = logs - logs.sub(logs.iloc[:, pairs.usable].mean(axis=1), axis="index").median().array
    return pairs.mean_difference(logs).groupby(level=0).mean()


def _scale_of(values: pd.DataFrame, path: Path) -> Scale:
    numbers = values.to_numpy()
    numbers = numbers[np.isfinite(numbers) & (numbers != 0)]
    if (numbers < 0).any():
        return "log"
    whole = np.mean(numbers == numbers.round()) > 0.5 if len(numbers) else True
    if numbers.max(initial=0) > _HIGHEST_LOG:
        return "counts" if whole else "linear"
    if whole or len(values) < _ENOUGH_TO_TELL:
        raise DataError(
            f"The values of {path.name} are too few and too small to tell whether they are "
            "logarithms. Set the expression scale to counts, linear or log."
        )
    return "log"


def _mostly_measured(values: pd.DataFrame, pairs: Pairs) -> np.ndarray:
    return np.isnan(values.to_numpy()[:, pairs.usable]).mean(axis=1) <= _MOST_MISSING


def _note_filter(path: Path, rows: str, kept: int, total: int, notes: list[str]) -> None:
    rule = f"missing{' or zero' * (rows == 'genes')} in over {_MOST_MISSING:.0%} of samples"
    if not kept:
        raise DataError(f"All {rows} of {path.name} are {rule}.")
    if kept < total:
        notes.append(f"{path.name}: Left out {total - kept:,} of {total:,} {rows}, {rule}.")


def methylation_change(
    path: Path, samples: Samples, cancer: str | None, probes: Path | None, notes: list[str]
) -> pd.DataFrame:
    """Each gene's mean difference in beta value, over its probes, by cancer type."""
    genes = _read_probe_map(probes) if probes else None
    pairs, changes, total = None, [], 0
    for betas in sample_chunks(path, samples, probes=True):
        if pairs is None:
            names = betas.columns.to_series()
            pairs = Pairs.of(samples.describe(names, cancer), names, path.name, notes)
            if genes is None and betas.index.str.fullmatch(PROBE).mean() > 0.5:
                raise DataError(f"{path.name} has a row a probe, so it needs a probe-to-gene map.")
        numbers = betas.to_numpy()[:, pairs.usable]
        for row, column in np.argwhere((numbers < 0) | (numbers > 1))[:1]:
            raise DataError(
                f"{path.name} has {numbers[row, column]:g} for {betas.index[row]} in "
                f"{betas.columns[pairs.usable[column]]}. Methylation needs beta values, 0 to 1."
            )
        total += len(betas)
        changes.append(pairs.mean_difference(betas[_mostly_measured(betas, pairs)]))
    change = pd.concat(changes)
    _note_filter(path, "rows", len(change), total, notes)
    if genes is not None and change.index.str.fullmatch(PROBE).mean() > 0.5:
        mapped = genes.join(change.set_axis(change.index.str.lower()), on="probe", how="inner")
        if mapped.empty:
            raise DataError(
                f"The map has none of the probes of {path.name}: {listing(change.index)}."
            )
        change = mapped.drop(columns="probe").set_index("gene")
    return change.groupby(level=0).mean()


def _read_probe_map(path: Path) -> pd.DataFrame:
    """`probe` and `gene` pairs. Illumina's manifests list several genes in one cell."""
    table = open_table(path)
    probe, _ = name_column(table, lambda names: names.str.fullmatch(PROBE))
    gene = table.find("ucscrefgenename", "gene(symbol|name)?s?|symbols?|genesuniq")
    gene = name_column(table, is_recognised)[0] if gene is None else gene
    if gene == probe:
        raise DataError(f"{path.name} needs a column of probes and a column of genes.")
    header = not table.names[[probe]].str.fullmatch(PROBE).item()
    rows = pd.concat(table.chunks([probe, gene], header=header)).dropna()
    pairs = pd.DataFrame({"probe": rows[probe].str.lower(), "gene": rows[gene].str.split("[;,]")})
    pairs = pairs.explode("gene").astype("str")
    pairs["gene"] = pairs["gene"].str.strip()
    return pairs[~pairs["gene"].isin(["", ".", "NA"])].drop_duplicates()
