"""A data set: genes, their measurements, their network and what is known of them."""

import hashlib
import json
from dataclasses import asdict, dataclass, field, replace
from functools import cached_property
from pathlib import Path
from typing import Self

import numpy as np
import pandas as pd
import scipy.sparse
from numpy.typing import ArrayLike

from sscigene.data.genes import current_symbols
from sscigene.errors import DataError
from sscigene.storage import FORMAT_VERSION

DRIVER, NON_DRIVER, UNLABELLED = "driver", "non-driver", "unlabelled"
MIN_DRIVERS = 10  # two for each of five folds
MOST_FEATURES = 5_000
# Kinds of evidence, beside a data set's own layers.
NEIGHBOURS, FUNCTION, TRAITS, TISSUE = "neighbours", "function", "traits", "tissue"
_TABLES = ("genes", "features", "edges")
_DETAILS = ("name", "cancer", "disease", "left_out", "is_human")


@dataclass(frozen=True)
class Layer:
    """One kind of measurement, and how to read its values."""

    title: str
    note: str
    is_level: bool = False  # an amount, rather than the size of an alteration


@dataclass(frozen=True, eq=False)
class Dataset:
    """Row `i` of `genes` and of `features` is the gene that `edges` calls `i`.

    Attributes:
        genes: `gene`, `input_name`, `label`, `known_driver` (labelled so here or
            pan-cancer) and `driver_in` (the cancer types that list it, separated by spaces).
        features: one column named `layer:context` a measurement, NaN where not measured.
        edges: `source`, `target` and `weight`, each undirected edge once.
        cancer: the one cancer type that `label` is about, if any.
        disease: the disease that it is about, in a data set without cancer types.
        left_out: known genes that the sources do not cover.
        is_human: if not, nothing that is known of human genes is attached to these.
        reference: public knowledge of these genes; see `sscigene.data.reference`.
    """

    name: str
    genes: pd.DataFrame
    features: pd.DataFrame
    edges: pd.DataFrame
    layers: dict[str, Layer]
    cancer: str | None = None
    disease: str | None = None
    left_out: list[str] = field(default_factory=list)
    is_human: bool = True
    reference: dict[str, pd.DataFrame] = field(default_factory=dict)

    def __len__(self) -> int:
        return len(self.genes)

    @property
    def summary(self) -> str:
        columns = self.features.shape[1]
        return (
            f"{len(self):,} genes, {len(self.edges):,} edges, {columns:,} "
            f"measurement{'s' * (columns > 1)}, {self.is_driver.sum():,} positives and "
            f"{self.is_curated_non_driver.sum():,} negatives."
        )

    @cached_property
    def adjacency(self) -> scipy.sparse.csr_array:
        """The symmetric matrix of edge weights."""
        ends = (self.edges["source"], self.edges["target"])
        upper = scipy.sparse.csr_array((self.edges["weight"], ends), shape=(len(self), len(self)))
        return upper + upper.T

    @property
    def degree(self) -> np.ndarray:
        return np.diff(self.adjacency.indptr)

    @property
    def is_driver(self) -> np.ndarray:
        return (self.genes["label"] == DRIVER).to_numpy()

    @property
    def is_curated_non_driver(self) -> np.ndarray:
        return (self.genes["label"] == NON_DRIVER).to_numpy()

    @property
    def is_background(self) -> np.ndarray:
        """Genes that may stand as negatives: a driver of another cancer never does."""
        listed_elsewhere = (self.genes["driver_in"] != "") & bool(self.cancer or self.disease)
        return ~(self.genes["known_driver"] | listed_elsewhere).to_numpy()

    @cached_property
    def cancers(self) -> list[str]:
        """The cancer types with enough known drivers to train on."""
        counts = self.genes["driver_in"].str.split().explode().value_counts()
        return [] if self.disease else sorted(counts.index[counts >= MIN_DRIVERS])

    def rows_of(self, names: pd.Series) -> np.ndarray:
        """The row of each gene, however it is named; -1 where there is none."""
        keys = names.str.strip().str.upper().reset_index(drop=True)
        symbols = current_symbols(keys).str.upper() if self.is_human else keys
        found = pd.Series(np.nan, index=keys.index)
        for column, wanted in (("gene", keys), ("input_name", keys), ("gene", symbols)):
            rows = pd.Series(self.genes.index, index=self.genes[column].str.upper())
            found = found.fillna(wanted.map(rows[~rows.index.duplicated(keep=False)]))
        return found.fillna(-1).to_numpy(int)

    def drives(self, cancer: str) -> pd.Series:
        return (" " + self.genes["driver_in"] + " ").str.contains(f" {cancer} ", regex=False)

    def layer(self, name: str) -> pd.DataFrame:
        """One layer's values, with a column for each cancer type or tissue."""
        columns = self.features.loc[:, self.features.columns.str.startswith(f"{name}:")]
        return columns.rename(columns=lambda column: column.removeprefix(f"{name}:"))

    def for_cancer(self, cancer: str | None) -> Self:
        """The same genes, with only that cancer type's drivers labelled as drivers."""
        if cancer is None:
            return self
        code = cancer.strip().upper()
        if code not in self.cancers:
            raise DataError(
                f"{self.name} has no list of at least {MIN_DRIVERS} drivers for {cancer!r}. "
                f"Choose from: {', '.join(self.cancers) or 'none'}."
            )
        known, drives = self.genes["known_driver"], self.drives(code)
        labels = self.genes["label"].mask(known, UNLABELLED).mask(drives, DRIVER)
        genes = self.genes.assign(label=labels, known_driver=known | drives)
        return replace(self, genes=genes, cancer=code)

    def _tables(self) -> dict[str, pd.DataFrame]:
        reference = {f"reference_{name}": table for name, table in self.reference.items()}
        return {name: getattr(self, name) for name in _TABLES} | reference

    def hashes(self) -> dict[str, str]:
        """The SHA-256 of each table's content, whatever file it came from."""
        return {
            name: hashlib.sha256(
                "\n".join(table.columns).encode()
                + pd.util.hash_pandas_object(table, index=False).to_numpy().tobytes()
            ).hexdigest()
            for name, table in self._tables().items()
        }

    def write(self, folder: Path) -> None:
        folder.mkdir(exist_ok=True)
        for name, table in self._tables().items():
            table.to_parquet(folder / f"{name}.parquet", compression="zstd")
        about = {
            "format_version": FORMAT_VERSION,
            **{name: getattr(self, name) for name in _DETAILS},
            "layers": {name: asdict(layer) for name, layer in self.layers.items()},
            "reference": list(self.reference),
        }
        (folder / "dataset.json").write_text(json.dumps(about, indent=2) + "\n", encoding="utf-8")

    @classmethod
    def read(cls, folder: Path) -> Self:
        try:
            about = json.loads((folder / "dataset.json").read_bytes())
            if about["format_version"] > FORMAT_VERSION:
                raise DataError(f"The data set in {folder} needs a newer version of sscigene.")
            return cls(
                **{name: about[name] for name in _DETAILS if name in about},
                layers={name: Layer(**layer) for name, layer in about["layers"].items()},
                **{name: pd.read_parquet(folder / f"{name}.parquet") for name in _TABLES},
                reference={
                    name: pd.read_parquet(folder / f"reference_{name}.parquet")
                    for name in about.get("reference", [])
                },
            )
        except (OSError, ValueError, KeyError, TypeError) as error:
            raise DataError(f"The data set in {folder} is damaged: {error}") from error


def edge_table(source: ArrayLike, target: ArrayLike, weight: ArrayLike = 1.0) -> pd.DataFrame:
    """Each undirected edge once, at its largest weight, without self-loops."""
    low, high = np.sort(np.array([source, target], dtype=np.int32), axis=0)
    edges = pd.DataFrame({"source": low, "target": high, "weight": np.asarray(weight, np.float32)})
    return edges[low != high].groupby(["source", "target"], as_index=False).max()


def named_edges(edges: pd.DataFrame, genes: pd.Series) -> pd.DataFrame:
    """The same table, with genes' names in place of their rows."""
    return edges.assign(source=genes.array[edges["source"]], target=genes.array[edges["target"]])


def label_table(
    genes: pd.Series,
    input_names: pd.Series,
    *,
    is_driver: ArrayLike,
    is_non_driver: ArrayLike = False,
    drivers_by_cancer: dict[str, set[str]],
) -> pd.DataFrame:
    """The `genes` table of a data set. `drivers_by_cancer` names genes as `genes` does."""
    by_cancer = sorted(drivers_by_cancer.items())
    driver_in = pd.Series(
        [" ".join(cancer for cancer, drivers in by_cancer if gene in drivers) for gene in genes]
    )
    labels = np.where(is_driver, DRIVER, np.where(is_non_driver, NON_DRIVER, UNLABELLED))
    return pd.DataFrame(
        {
            "gene": genes,
            "input_name": input_names,
            "label": labels,
            "known_driver": labels == DRIVER,
            "driver_in": driver_in,
        }
    )
