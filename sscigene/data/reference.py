"""Public knowledge of human genes that `fusion` learns from, beside a data set's own.

It is copied into a data set when that is prepared, so no later download can change a ranking.
"""

from dataclasses import replace
from pathlib import Path

import numpy as np
import pandas as pd

from sscigene.data.dataset import Dataset, edge_table, named_edges
from sscigene.data.downloads import DownloadProgress, download
from sscigene.data.gene_sets import BUILT_IN, library_file, load_library, without_diseases
from sscigene.data.genes import BUNDLED, updated_symbols
from sscigene.data.public_tables import (
    CONSTRAINT,
    TISSUES,
    gene_constraint,
    public_table,
    tissue_expression,
)

_NETWORKS = {
    "PPNet": "PPNet.txt",
    "PathNet": "PathNet.txt",
    "iRefIndex": "irefindex.tsv",
    "MultiNet": "MultiNet.tsv",
}
# KEGG, WikiPathways and the hallmarks are left out: too many of their sets are about cancer.
_LIBRARIES = {
    "Reactome": ["Reactome_Pathways_2024"],
    "GO 2025": [
        "GO_Biological_Process_2025",
        "GO_Molecular_Function_2025",
        "GO_Cellular_Component_2025",
    ],
}
FILES = [
    *_NETWORKS.values(),
    *(library_file(name) for names in _LIBRARIES.values() for name in names),
    CONSTRAINT,
    TISSUES,
]


def _convert_network(path: Path) -> pd.DataFrame:
    if path.suffix == ".txt":
        links = pd.read_csv(path, sep="\t", names=["partner1", "partner2"], na_filter=False)
    else:
        links = pd.read_csv(path, sep="\t", compression="gzip", na_filter=False)
    return links[["partner1", "partner2"]].apply(updated_symbols).astype("category")


def _networks(genes: pd.Index) -> pd.DataFrame:
    starter = Dataset.read(BUNDLED / "starter")
    links = {name: public_table(file, _convert_network) for name, file in _NETWORKS.items()}
    links["STRING physical"] = named_edges(
        starter.edges[["source", "target"]], starter.genes["gene"]
    )
    tables = []
    for name, pairs in links.items():
        rows = pairs.apply(genes.get_indexer).to_numpy()
        edges = edge_table(*rows[(rows >= 0).all(axis=1)].T)
        tables.append(edges[["source", "target"]].assign(network=name))
    return pd.concat(tables, ignore_index=True).astype({"network": "category"})


def memberships(libraries: list[str], genes: pd.Index) -> pd.DataFrame:
    """Which `row` of `genes` is in which numbered `term` of these libraries; no disease sets."""
    tables, first_term = [], 0
    for name in libraries:
        pairs = without_diseases(load_library(name))
        symbols = pairs["gene"].cat.categories
        rows = genes.get_indexer(symbols if name in BUILT_IN else updated_symbols(symbols))
        terms = pairs["term"].cat.codes.astype(np.int32) + first_term
        tables.append(pd.DataFrame({"term": terms, "row": rows[pairs["gene"].cat.codes]}))
        first_term += len(pairs["term"].cat.categories)
    table = pd.concat(tables).astype(np.int32)
    return table[table["row"] >= 0].drop_duplicates()


def with_reference(dataset: Dataset, progress: DownloadProgress | None = None) -> Dataset:
    """Add further networks, gene sets, gene length and constraint, and tissue expression."""
    download(FILES, progress)
    genes = pd.Index(dataset.genes["gene"])
    sets = [memberships(names, genes).assign(library=name) for name, names in _LIBRARIES.items()]
    reference = {
        "networks": _networks(genes),
        "gene_sets": pd.concat(sets, ignore_index=True).astype({"library": "category"}),
        "traits": gene_constraint().reindex(genes).reset_index(drop=True),
    }
    if "tissue" not in dataset.layers:
        tissues = tissue_expression().reindex(genes).round(1)
        reference["tissues"] = tissues.reset_index(drop=True)
    return replace(dataset, reference=reference)
