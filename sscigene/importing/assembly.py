"""Joining a network, features and labels into one data set, and saying what happened."""

from dataclasses import dataclass, replace

import numpy as np
import pandas as pd

from sscigene.data.dataset import MIN_DRIVERS, Dataset, edge_table, label_table
from sscigene.data.gene_lists import MOST_GENES
from sscigene.data.genes import AMBIGUOUS, UNKNOWN
from sscigene.errors import DataError
from sscigene.importing.matching import match
from sscigene.importing.parts import Features, Labels, Network, listing

_LEAST_OVERLAP = 0.02  # less is names that agree by accident


@dataclass(frozen=True, eq=False)
class Parts:
    """What goes into a data set. `kept` names the parts that come from `base`."""

    network: Network
    features: Features
    positives: Labels
    negatives: Labels
    base: Dataset | None
    kept: set[str]
    id_map: pd.Series | None

    @property
    def identifiers(self) -> dict[str, pd.Series]:
        found = {
            "network": self.network.identifiers,
            "features": self.features.values.index,
            "positives": self.positives.identifiers,
            "negatives": self.negatives.identifiers,
        }
        return {part: pd.Series(names, dtype="str") for part, names in found.items()}


@dataclass(frozen=True, eq=False)
class Preview:
    """A data set that is ready to save, and how it came about.

    Attributes:
        overlap: for each `part`, its `source`, its `genes`, and how many of those are
            `in_network` and `in_features`.
        identifiers: for each `identifier` of the user's files, its `part`, its `gene`, what it
            was `read_as` and its `outcome`.
    """

    dataset: Dataset
    overlap: pd.DataFrame
    identifiers: pd.DataFrame
    notes: list[str]


def assemble(name: str, parts: Parts, *, is_human: bool) -> Preview:
    """The genes are those of the network and those of the features."""
    written = parts.identifiers
    if max(map(len, written.values())) > MOST_GENES:
        raise DataError(f"The files name more than {MOST_GENES:,} genes, which is the limit.")
    matched = match(
        pd.concat(written.values()), is_human=is_human, base=parts.base, id_map=parts.id_map
    )
    named = {part: names.map(matched["gene"]).astype("str") for part, names in written.items()}
    genes = pd.Index(pd.concat([named["network"], named["features"]]).unique()).sort_values()
    overlap = _overlap(parts, named)
    notes = [f"{parts.network.origin}: {note}" for note in parts.network.notes]
    notes += parts.features.notes

    row_of = pd.Series(genes.get_indexer(matched["gene"]), matched.index)
    edges = _edges(parts.network, row_of, notes)
    table = _labels(parts, genes, named, notes)
    spelling = matched.index.to_series().groupby(matched["gene"]).first()
    table["input_name"] = table["gene"].map(spelling)
    features = _features(parts.features, named["features"], table, notes)
    used = {column.partition(":")[0] for column in features}
    dataset = Dataset(
        name,
        table,
        features,
        edges,
        {key: layer for key, layer in parts.features.layers.items() if key in used},
        left_out=sorted(set(named["positives"]) - set(genes)),
        is_human=is_human,
    )
    if parts.base and "positives" in parts.kept:
        driver_in = parts.base.genes.set_index("gene")["driver_in"].reindex(genes, fill_value="")
        table = table.assign(driver_in=driver_in.to_numpy())
        dataset = replace(dataset, genes=table, disease=parts.base.disease)
    identifiers = _fates(parts, written, matched, genes)
    return Preview(dataset, overlap, identifiers, notes + _remarks(dataset, identifiers))


def _overlap(parts: Parts, named: dict[str, pd.Series]) -> pd.DataFrame:
    sets = {part: set(genes) for part, genes in named.items()}
    shared = len(sets["network"] & sets["features"])
    if shared < max(1, _LEAST_OVERLAP * min(len(sets["network"]), len(sets["features"]))):
        raise DataError(
            f"The network and the features have {shared or 'no'} genes in common. "
            f"{parts.network.origin} has names like {listing(named['network'][:3])}; "
            f"{parts.features.origin} has {listing(named['features'][:3])}."
        )
    return pd.DataFrame(
        {
            "part": part,
            "source": getattr(parts, part).origin,
            "genes": len(genes),
            "in_network": len(genes & sets["network"]),
            "in_features": len(genes & sets["features"]),
        }
        for part, genes in sets.items()
        if genes
    )


def _edges(network: Network, row_of: pd.Series, notes: list[str]) -> pd.DataFrame:
    ends = (network.links[end].factorize() for end in ("source", "target"))
    source, target = (row_of[names].to_numpy()[codes] for codes, names in ends)
    edges = edge_table(source, target, network.links["weight"])
    if edges.empty:
        raise DataError(f"Every edge of {network.origin} links a gene to itself.")
    if loops := (source == target).sum():
        notes.append(f"{network.origin}: Left out {loops:,} self-loops.")
    if repeats := len(source) - loops - len(edges):
        notes.append(f"{network.origin}: Merged {repeats:,} repeats of an edge.")
    return edges


def _labels(
    parts: Parts, genes: pd.Index, named: dict[str, pd.Series], notes: list[str]
) -> pd.DataFrame:
    positive, negative = (genes.isin(named[part]) for part in ("positives", "negatives"))
    if (both := positive & negative).any():
        if not parts.kept & {"positives", "negatives"}:
            raise DataError(
                f"Both {parts.positives.origin} (positives) and {parts.negatives.origin} "
                f"(negatives) list {listing(genes[both])}. Take each out of one list."
            )
        notes.append(f"Your list overrules the base's label for {listing(genes[both])}.")
        positive = positive & ~both if "positives" in parts.kept else positive
    if positive.sum() < MIN_DRIVERS:
        absent = sorted(set(named["positives"]) - set(genes))
        raise DataError(
            f"Training on five folds needs {MIN_DRIVERS} positives, and {parts.positives.origin} "
            f"has {positive.sum()} among the genes of the network and the features."
            + (f" Not found: {listing(absent)}." if absent else "")
        )
    if (~positive).sum() < 3 * MIN_DRIVERS:
        raise DataError(f"Training needs {3 * MIN_DRIVERS} genes that are not positives.")
    names = genes.to_series(index=range(len(genes)))
    return label_table(
        names, names, is_driver=positive, is_non_driver=negative, drivers_by_cancer={}
    )


def _features(
    features: Features, named: pd.Series, genes: pd.DataFrame, notes: list[str]
) -> pd.DataFrame:
    values, by_gene = features.values.reset_index(drop=True), named.to_numpy()
    if named.duplicated().any():
        # A row under the gene's current symbol is surer than one under an alias.
        is_symbol = pd.Series(features.values.index.str.upper() == named.str.upper())
        sure = values[is_symbol].groupby(named[is_symbol]).mean()
        values = sure.combine_first(values.groupby(named).mean())[values.columns]
        by_gene = values.index
    values = values.set_axis(by_gene).reindex(genes["gene"]).reset_index(drop=True)
    values = values.fillna(dict.fromkeys(features.zero_if_absent, 0))

    is_driver = genes["known_driver"]
    for reason, unfit in (
        ("the same for every gene", ~(values.max() > values.min())),
        ("a copy of the labels", values.apply(_gives_away, is_driver=is_driver).astype(bool)),
    ):
        if len(columns := values.columns.intersection(unfit.index[unfit])):
            notes.append(f"{features.origin}: Left out, as {reason}: {listing(columns)}.")
            values = values.drop(columns=columns)
    if values.columns.empty:
        raise DataError(f"{features.origin} has no measurement that differs between genes.")
    if features.standardise:
        values = (values - values.mean()) / values.std(ddof=0)
    return values.astype(np.float32)


def _gives_away(column: pd.Series, is_driver: pd.Series) -> bool:
    """Whether one of a column's few values marks the positives, whatever the column is called."""
    if len(levels := column.dropna().unique()) > 3:
        return False
    marks = [column == level for level in levels]
    counted = is_driver & column.notna()
    return any((mark & counted).sum() > 0.8 * (mark | counted).sum() for mark in marks)


def _fates(
    parts: Parts, written: dict[str, pd.Series], matched: pd.DataFrame, genes: pd.Index
) -> pd.DataFrame:
    tables = []
    for part, names in written.items():
        table = matched.loc[names[:0] if part in parts.kept else names]
        outcome = np.select(
            [~table["gene"].isin(genes), table["gene"].duplicated(keep=False)],
            ["left out: in neither network nor features", "merged with another name of the gene"],
            "used",
        )
        table = table.rename_axis("identifier").reset_index()
        tables.append(table.assign(outcome=outcome, part=part))
    columns = ["part", "identifier", "gene", "read_as", "outcome"]
    return pd.concat(tables, ignore_index=True)[columns].astype("str")


def _remarks(dataset: Dataset, identifiers: pd.DataFrame) -> list[str]:
    distinct = identifiers.drop_duplicates("identifier")
    ambiguous = distinct[distinct["read_as"].str.startswith(AMBIGUOUS)]
    meanings = ambiguous["read_as"].str.removeprefix(f"{AMBIGUOUS}: ")
    genes = dataset.genes["gene"]
    remarks = {
        "Ambiguous, so not matched to a gene": ambiguous["identifier"] + " (" + meanings + ")",
        "Not recognised as human genes": distinct["identifier"][distinct["read_as"] == UNKNOWN],
        "Positives in neither network nor features": dataset.left_out,
        "Genes without edges, ranked by their measurements": genes[dataset.degree == 0],
        "Genes without measurements": genes[dataset.features.isna().all(axis="columns")],
    }
    notes = [f"{what}: {listing(names)}." for what, names in remarks.items() if len(names)]
    if remarks["Not recognised as human genes"].str.contains("ENSP").any():
        notes.append(
            "To match all of STRING's ids, give its protein.info file as the identifier map."
        )
    if not dataset.is_human:
        notes.append("Read as another species: genes keep their names and get no human evidence.")
    return notes
