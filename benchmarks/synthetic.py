"""Generated data sets of a chosen size."""

from pathlib import Path

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.csv

from sscigene.data.dataset import Dataset, Layer, edge_table, label_table, named_edges
from sscigene.data.genes import gene_table


def generated_dataset(genes: int, edges: int, features: int = 48, seed: int = 0) -> Dataset:
    """Random features, 6% drivers, and a network with hubs, as protein networks have."""
    rng = np.random.default_rng(seed)
    appeal = rng.lognormal(sigma=1.2, size=genes)
    drawn = edge_table(*rng.choice(genes, (2, 2 * edges), p=appeal / appeal.sum()))
    names = pd.Series([f"G{number}" for number in range(genes)])
    return Dataset(
        name="generated",
        genes=label_table(names, names, is_driver=rng.random(genes) < 0.06, drivers_by_cancer={}),
        features=pd.DataFrame(
            rng.standard_normal((genes, features), dtype=np.float32),
            columns=[f"omics:{number}" for number in range(features)],
        ),
        edges=drawn.sample(edges, random_state=seed).sort_index(ignore_index=True),
        layers={"omics": Layer("Omics", "Random numbers.")},
    )


def _save(table: pd.DataFrame, path: Path, separator: str = "\t", *, header: bool = True) -> None:
    options = pyarrow.csv.WriteOptions(
        include_header=header, delimiter=separator, quoting_style="none"
    )
    with path.open("ab") as file:
        pyarrow.csv.write_csv(pa.Table.from_pandas(table, preserve_index=False), file, options)


def write_parts(dataset: Dataset, folder: Path) -> None:
    """The files that a user would import."""
    genes = dataset.genes["gene"]
    links = named_edges(dataset.edges, genes)
    _save(links, folder / "network.tsv")
    _save(dataset.features.set_axis(genes).reset_index(), folder / "features.tsv")
    _save(genes[dataset.is_driver].to_frame(), folder / "positives.tsv")


def write_string_download(path: Path, rows: int = 13_700_000) -> None:
    """Random links in the form and at the size of STRING's human `protein.links`."""
    rng, ids = np.random.default_rng(0), gene_table()["ensembl_protein"].str[0].dropna()
    source, target = (
        ("9606." + ids).array[ends] for ends in rng.integers(len(ids), size=(2, rows))
    )
    scores = (150 + rng.exponential(125, rows)).clip(max=999).astype(int)
    _save(
        pd.DataFrame({"protein1": source, "protein2": target, "combined_score": scores}), path, " "
    )


def write_methylation(folder: Path, probes: int = 450_000, samples: int = 500) -> None:
    rng, genes = np.random.default_rng(0), gene_table().query("uniprot.str.len() > 0").index
    names = pd.Series([f"cg{number:08}" for number in range(probes)], name="probe")
    _save(names.to_frame().assign(gene=rng.choice(genes, probes)), folder / "probes.tsv")
    barcodes = [f"TCGA-AA-{number // 2:04}-{number % 2}1A" for number in range(samples)]
    for start in range(0, probes, 50_000):
        rows = names[start : start + 50_000]
        betas = pd.DataFrame(rng.random((len(rows), samples)).round(6), rows, barcodes)
        _save(betas.reset_index(), folder / "methylation.tsv", header=not start)
