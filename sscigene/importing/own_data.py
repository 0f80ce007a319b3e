"""A user's own data set: any parts from files, and the rest from a data set that exists."""

from dataclasses import replace
from pathlib import Path
from typing import Any, Literal

import pandas as pd

from sscigene.data.catalog import free_folder, load_dataset
from sscigene.data.containers import is_container, read_container
from sscigene.data.dataset import Dataset, named_edges
from sscigene.data.downloads import DownloadProgress
from sscigene.data.gene_lists import GeneList, read_gene_list
from sscigene.data.genes import is_recognised
from sscigene.data.reference import with_reference
from sscigene.errors import DataError, DownloadError, SettingsError
from sscigene.importing.assembly import Parts, Preview, assemble
from sscigene.importing.features import read_features
from sscigene.importing.matching import looks_human, read_id_map
from sscigene.importing.networks import read_network
from sscigene.importing.parts import Features, Labels, Network
from sscigene.spreadsheets import to_csv
from sscigene.storage import new_folder

Species = Literal["auto", "human", "other"]


def preview_dataset(
    name: str,
    *,
    network: str | Path | None = None,
    features: str | Path | Features | None = None,
    positives: GeneList | None = None,
    negatives: GeneList | None = None,
    base: str | None = None,
    id_map: str | Path | None = None,
    min_confidence: float | None = None,
    species: Species = "auto",
    progress: DownloadProgress | None = None,
) -> Preview:
    """Read and join the parts of a data set, and save nothing.

    Args:
        network, features, positives, negatives: files; the last two may be lists of genes.
        base: the data set that supplies the parts that are not given. If one is needed and none
            is named: an EMOGI container given as `network`, or else `starter`.
        id_map: a table of identifiers and the genes that they mean, which overrules the lookup.
        min_confidence: leave out edges with a lower weight; STRING's scores count from 0 to 1.
    """
    name = free_folder(name).name
    if species not in ("auto", "human", "other"):
        raise SettingsError(f"species cannot be {species!r}: it should be auto, human or other.")
    if min_confidence is not None and not (min_confidence >= 0 and network):
        raise SettingsError("A confidence threshold is zero or more, and needs a network file.")
    if network and not base and is_container(Path(network)):
        features = features or network
        if positives is None:
            positives, negatives = network, network if negatives is None else negatives
    given = {"network": network, "features": features, "positives": positives}
    kept = {part for part, source in {**given, "negatives": negatives}.items() if source is None}
    if len(kept) == 4:
        raise DataError("Give a network, features, positives or negatives.")
    old = load_dataset(base or "starter", progress=progress) if base or kept & {*given} else None
    parts = _parts_of(old)

    if network is not None:
        parts["network"] = read_network(Path(network).expanduser(), min_confidence)
    in_network = parts["network"].identifiers.str.upper()
    if isinstance(features, str | Path):
        features = read_features(
            Path(features).expanduser(),
            lambda names: is_recognised(names) | names.str.upper().isin(in_network).to_numpy(),
        )
    parts["features"] = features or parts["features"]
    for part, source in (("positives", positives), ("negatives", negatives)):
        if source is not None:
            parts[part] = _read_labels(source, part)

    genes_by_id = read_id_map(Path(id_map).expanduser()) if id_map else None
    joined = Parts(**parts, base=old, kept=kept if old else set(), id_map=genes_by_id)
    return assemble(name, joined, is_human=_is_human(joined, species))


def _parts_of(dataset: Dataset | None) -> dict[str, Any]:
    if dataset is None:
        return {"negatives": Labels("", [])}
    genes = dataset.genes["gene"]
    links = named_edges(dataset.edges, genes)
    return {
        "network": Network(dataset.name, links, is_human=dataset.is_human),
        "features": Features(dataset.name, dataset.features.set_axis(genes), dataset.layers),
        "positives": Labels(dataset.name, genes[dataset.is_driver].tolist()),
        "negatives": Labels(dataset.name, genes[dataset.is_curated_non_driver].tolist()),
    }


def _read_labels(source: GeneList, part: str) -> Labels:
    if not isinstance(source, str | Path):
        return Labels("your list", read_gene_list(source))
    path = Path(source).expanduser()
    if not is_container(path):
        return Labels(path.name, read_gene_list(path, one_class=True))
    container = read_container(path)
    chosen = container.is_driver if part == "positives" else container.is_non_driver
    return Labels(path.name, container.names[chosen].tolist())


def _is_human(parts: Parts, species: Species) -> bool:
    """Whether the genes are human. Refuses to mix another species with a base's human genes."""
    names = parts.identifiers
    own = [names[part] for part in ("features", "network") if part not in parts.kept]
    is_human = parts.network.is_human if species == "auto" else species == "human"
    if species == "auto" and own and ("network" in parts.kept or is_human is None):
        # Networks also name complexes and compounds, but their hubs are genes.
        often = parts.network.links["source"].value_counts().index[:500].to_series()
        is_human = looks_human(own[0] if "features" not in parts.kept else pd.Series(often.array))
    if parts.base and (mixed := parts.kept - {"negatives"}) and is_human != parts.base.is_human:
        raise DataError(
            f"Your genes (such as {', '.join(own[0][:3]) if own else 'these'}) and those of "
            f"{parts.base.name} seem to be of different species. Give your own "
            f"{' and '.join(sorted(mixed))} too, or set the species."
        )
    return bool(is_human)


def save_dataset(preview: Preview, progress: DownloadProgress | None = None) -> Preview:
    """Save a previewed data set, with public knowledge of its genes if that can be had."""
    dataset, notes = preview.dataset, list(preview.notes)
    try:
        dataset = with_reference(dataset, progress) if dataset.is_human else dataset
    except DownloadError:
        notes.append(
            "The public networks, pathways and gene lengths could not be downloaded. On this data "
            "set, fusion does without them and cannot correct mutations for gene length."
        )
    with new_folder(free_folder(dataset.name)) as draft:
        dataset.write(draft)
        (draft / "identifiers.csv").write_bytes(to_csv(preview.identifiers))
        (draft / "notes.txt").write_text("\n".join([dataset.summary, *notes, ""]), encoding="utf-8")
    return replace(preview, dataset=dataset, notes=notes)


def import_dataset(name: str, **parts: Any) -> Preview:
    """`preview_dataset`, then `save_dataset`. The name must be new.

    >>> genes = "NBN ATR BRCA1 BARD1 CHEK1 CHEK2 FANCA MLH1 MSH2 PALB2 RAD51 XRCC1".split()
    >>> int(import_dataset("repair", positives=genes).dataset.is_driver.sum())
    12
    """
    return save_dataset(preview_dataset(name, **parts), parts.get("progress"))
