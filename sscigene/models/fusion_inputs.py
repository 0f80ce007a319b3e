"""What `fusion` knows of each gene before it sees any label, sorted by kind of evidence."""

from dataclasses import dataclass

import numpy as np
import pandas as pd
import scipy.sparse
from scipy.sparse import csr_array
from scipy.special import ndtri
from sklearn.linear_model import PoissonRegressor
from sklearn.utils.extmath import randomized_svd

from sscigene.data.cancers import CANCER_NAMES
from sscigene.data.dataset import FUNCTION, NEIGHBOURS, TISSUE, TRAITS, Dataset
from sscigene.data.gene_sets import BUILT_IN
from sscigene.data.reference import memberships
from sscigene.models.features import z_scores
from sscigene.models.resemblance import weighted_by_rarity

_LEVEL_AXES, _FUNCTION_AXES, _MOST_COLUMNS = 8, 16, 100


@dataclass(frozen=True)
class FusionInputs:
    """
    Attributes:
        columns: ready features, by kind of evidence.
        views: the networks and the annotations, as wide sparse tables.
        linked: which genes any network links.
    """

    columns: dict[str, np.ndarray]
    views: dict[str, csr_array]
    linked: csr_array


def normal_scores(values: np.ndarray | pd.DataFrame) -> np.ndarray:
    """Each column's ranks on a bell curve, so no outlier rules. Missing values become typical."""
    table = pd.DataFrame(values)
    return np.nan_to_num(ndtri(table.rank() / (table.count() + 1)).to_numpy(np.float32))


def beyond_length(rates: pd.DataFrame, length: pd.Series) -> pd.DataFrame:
    """How far each mutation rate exceeds what the gene's coding length predicts."""
    rates = rates - rates.min()  # z-scored rates start below zero
    rates = rates / rates.mean()
    overall, log_length = rates.mean(axis="columns"), np.log(length)
    if not (known := overall.notna() & log_length.notna()).any():
        return rates
    size = (log_length - log_length.median()).fillna(0).to_numpy()[:, None]
    # The most mutated genes are drivers, and must not bend the background.
    capped = overall.clip(upper=overall.quantile(0.995))
    expected = PoissonRegressor(alpha=1e-4).fit(size[known], capped[known]).predict(size)[:, None]
    return (rates - expected) / np.sqrt(expected + 0.1)


def _main_axes(matrix: np.ndarray | csr_array, count: int) -> np.ndarray:
    axes, sizes, _ = randomized_svd(matrix, count, n_iter=4, random_state=0)
    # Rounded, or genes with the same values would be ranked by rounding error.
    return axes[:, sizes > 1e-4 * sizes[0]].round(6)


def _layer_columns(layer: pd.DataFrame, cancer: str | None, is_level: bool) -> np.ndarray:
    """A layer's summaries, and as much of its detail as has proved useful."""
    if layer.shape[1] == 1:
        return normal_scores(layer)
    values = z_scores(layer).where(layer.notna())
    columns = [values.mean(axis=1), values.max(axis=1), values.min(axis=1), layer.std(axis=1)]
    if cancer in layer:
        columns.append(layer[cancer])
    if is_level:  # where the gene is on, apart from how strongly
        pattern = z_scores(layer.sub(layer.mean(axis=1), axis="index"))
        columns.append(_main_axes(pattern.to_numpy(), _LEVEL_AXES))
    elif not set(layer) <= CANCER_NAMES.keys():  # not one measurement repeated: each may matter
        few = layer.shape[1] <= _MOST_COLUMNS
        columns.append(layer if few else _main_axes(z_scores(layer).to_numpy(), _MOST_COLUMNS))
    return normal_scores(np.column_stack(columns))


def _ones(rows: pd.Series, columns: pd.Series, shape: tuple[int, int]) -> csr_array:
    return csr_array((np.ones(len(rows), np.float32), (rows, columns)), shape=shape)


def _networks(dataset: Dataset, *, further: bool) -> list[csr_array]:
    tables = [dataset.edges]
    if further and "networks" in dataset.reference:
        tables += [edges for _, edges in dataset.reference["networks"].groupby("network")]
    halves = (_ones(t["source"], t["target"], (len(dataset), len(dataset))) for t in tables)
    return [half + half.T for half in halves]


def _annotations(dataset: Dataset) -> list[csr_array]:
    tables = [memberships(list(BUILT_IN), pd.Index(dataset.genes["gene"]))]
    if "gene_sets" in dataset.reference:
        tables += [members for _, members in dataset.reference["gene_sets"].groupby("library")]
    filled = (table for table in tables if table["term"].duplicated().any())
    return [_ones(t["row"], t["term"], (len(dataset), t["term"].max() + 1)) for t in filled]


def fusion_inputs(
    dataset: Dataset, *, omics: bool, further_networks: bool, annotations: bool, traits: bool
) -> FusionInputs:
    layers = {name: dataset.layer(name) for name in dataset.layers if omics}
    levels = {TISSUE, *(name for name, layer in dataset.layers.items() if layer.is_level)}
    known = dataset.reference if traits else {}
    if "tissues" in known:
        layers[TISSUE] = known["tissues"]
    columns = {
        name: _layer_columns(layer, dataset.cancer, name in levels)
        for name, layer in layers.items()
    }
    if "traits" in known:
        columns[TRAITS] = normal_scores(known["traits"])
    if "traits" in known and "mutation" in layers:
        corrected = beyond_length(layers["mutation"], known["traits"]["coding_length"])
        corrected_columns = _layer_columns(corrected, dataset.cancer, is_level=False)
        columns["mutation"] = np.hstack([corrected_columns, columns["mutation"]])

    networks = _networks(dataset, further=further_networks)
    linked = (sum(networks[1:], networks[0]) > 0).astype(np.float32)
    degrees = np.column_stack([network.sum(axis=1) for network in [linked, *networks]])
    shared = np.column_stack([normal_scores(degrees[:, 0]), *(c[:, :2] for c in columns.values())])
    around = scipy.sparse.diags_array(1 / np.maximum(degrees[:, 0], 1)) @ (linked @ shared)
    columns[NEIGHBOURS] = normal_scores(np.column_stack([degrees, around]))
    views = {NEIGHBOURS: weighted_by_rarity(networks)}

    if annotations and dataset.is_human and (tables := _annotations(dataset)):
        counts = [table.sum(axis=1) for table in tables]
        views[FUNCTION] = weighted_by_rarity(tables)
        axes = _main_axes(views[FUNCTION], _FUNCTION_AXES)
        columns[FUNCTION] = normal_scores(np.column_stack([*counts, axes]))
    return FusionInputs(columns, views, linked)
