"""Deep-LC's task for any DisGeNET disease: its genes on HumanNet, with GTEx tissue expression."""

import difflib
from collections.abc import Sequence
from pathlib import Path

import pandas as pd

from sscigene.data.dataset import MIN_DRIVERS, Dataset, Layer, edge_table, label_table
from sscigene.data.downloads import DownloadProgress
from sscigene.data.genes import current_symbols, updated_symbols
from sscigene.data.public_tables import TISSUES, public_table, read_r_object, tissue_expression
from sscigene.errors import DataError

_NAMES, _GENES = "DGN_PATHID2NAME.rda", "DGN_PATHID2EXTID.rda"
_NETWORK = "HumanNet.rda"
FILES = [_NAMES, _GENES, _NETWORK, TISSUES]

_NSCLC_STAGES = ("C0278504", "C0278505", "C0278506", "C0278983", "C0278984")
_NSCLC_IN_GENERAL = "C0007131"
_LAYERS = {"tissue": Layer("Healthy tissue expression", "Log scale, from GTEx.", is_level=True)}


def _convert_names(path: Path) -> pd.DataFrame:
    import rdata

    # The concept ids are the vector's names, which rdata's usual conversion drops.
    vector = rdata.parser.parse_file(path).object.value[0]
    converter = rdata.conversion.SimpleConverter(default_encoding="utf-8")
    concepts = converter.convert(vector.attributes)["names"]
    return pd.DataFrame({"concept": concepts, "name": converter.convert(vector)})


def _convert_genes(path: Path) -> pd.DataFrame:
    members = pd.Series(read_r_object(path)).explode().astype("str")
    genes = current_symbols(members).fillna("Entrez " + members.reset_index(drop=True))
    return pd.DataFrame({"concept": members.index.astype("str"), "gene": genes}).drop_duplicates()


def _convert_network(path: Path) -> pd.DataFrame:
    table = read_r_object(path).reset_index(drop=True)
    return table.assign(v1=updated_symbols(table["v1"]), v2=updated_symbols(table["v2"]))


def list_diseases(search: str = "", *, progress: DownloadProgress | None = None) -> pd.DataFrame:
    """DisGeNET's diseases with `search` in their name: `concept`, `name`, number of `genes`."""
    names = public_table(_NAMES, _convert_names, progress)
    counts = public_table(_GENES, _convert_genes, progress)["concept"].value_counts()
    shared = names["name"].str.lower().duplicated(keep=False)
    distinct = names["name"].mask(shared, names["name"] + " " + names["concept"])
    table = names.assign(name=distinct, genes=names["concept"].map(counts))
    found = table["name"].str.contains(search.strip(), case=False, regex=False)
    table = table[found & (table["genes"] >= MIN_DRIVERS)].astype({"genes": int})
    return table.sort_values(["genes", "name"], ascending=[False, True], ignore_index=True)


def find_disease(text: str, progress: DownloadProgress | None) -> tuple[str, str]:
    """The concept id and name of the disease with this id or name, in any letter case."""
    table, wanted = list_diseases(progress=progress), text.strip().lower()
    found = table[(table["name"].str.lower() == wanted) | (table["concept"].str.lower() == wanted)]
    if len(found) == 1:
        return found["concept"].item(), found["name"].item()
    similar = list(list_diseases(text)["name"][:5]) or difflib.get_close_matches(
        text, table["name"]
    )
    hint = f" Did you mean: {'; '.join(similar)}?" if similar else ""
    raise DataError(f"DisGeNET has no disease {text!r} with {MIN_DRIVERS} or more genes.{hint}")


def build(
    files: dict[str, Path],
    *,
    name: str = "nsclc",
    disease: str = "NSCLC",
    concepts: Sequence[str] = _NSCLC_STAGES,
    related: Sequence[str] = (_NSCLC_IN_GENERAL,),
) -> Dataset:
    """The genes of `concepts` are the positives; those of `related` are never negatives."""
    members, links = public_table(_GENES, _convert_genes), public_table(_NETWORK, _convert_network)
    positives, listed = (
        set(members["gene"][members["concept"].isin(group)]) for group in (concepts, related)
    )
    genes = pd.Series(sorted({*links["v1"].unique(), *links["v2"].unique()}))
    features = tissue_expression().reindex(genes).add_prefix("tissue:")
    rows = pd.Index(genes).get_indexer
    return Dataset(
        name=name,
        genes=label_table(
            genes,
            genes,
            is_driver=genes.isin(positives),
            drivers_by_cancer={"NSCLC": listed},
        ),
        features=features.reset_index(drop=True),
        edges=edge_table(rows(links["v1"]), rows(links["v2"]), links["weight"]),
        layers=_LAYERS,
        disease=disease,
        left_out=sorted(positives - set(genes)),
    )
