"""Small files that show what can be imported: a corner of `starter`, and a simulated cohort."""

import numpy as np
import pandas as pd

from sscigene.data.catalog import load_dataset
from sscigene.data.dataset import named_edges
from sscigene.spreadsheets import to_csv

_DRIVERS, _OTHERS, _PATIENTS = 40, 200, 12


def example_files() -> dict[str, bytes]:
    starter, rng = load_dataset("starter"), np.random.default_rng(0)
    drivers = rng.choice(np.flatnonzero(starter.is_driver), _DRIVERS, replace=False)
    partners = np.setdiff1d(starter.adjacency[drivers].indices, np.flatnonzero(starter.is_driver))
    rows = np.r_[drivers, rng.choice(partners, _OTHERS, replace=False)]
    names = starter.genes["gene"]
    edges = starter.edges[starter.edges[["source", "target"]].isin(rows).all(axis="columns")]
    genes = names.iloc[rows].reset_index(drop=True)
    expression = starter.layer("expression").iloc[rows][["BRCA", "COAD", "LUAD"]]
    tables = {
        "network.csv": named_edges(edges[["source", "target"]], names),
        "features.csv": expression.add_prefix("expression:").set_axis(genes).reset_index(),
        "positives.csv": genes[:_DRIVERS].to_frame(),
        **_simulated_cohort(genes, rng),
    }
    return {name: to_csv(table) for name, table in tables.items()}


def _simulated_cohort(genes: pd.Series, rng: np.random.Generator) -> dict[str, pd.DataFrame]:
    pairs = [
        (f"P{number + 1}", kind) for number in range(_PATIENTS) for kind in ("tumour", "normal")
    ]
    sheet = pd.DataFrame(pairs, columns=["patient", "type"])
    sheet.insert(0, "sample", sheet["patient"] + "-" + sheet["type"])
    is_driver = np.arange(len(genes))[:, None] < _DRIVERS
    altered = is_driver & (sheet["type"] == "tumour").to_numpy()
    probes = pd.Series([f"cg{number:08}" for number in range(len(genes))], name="probe")
    gene, patient = np.nonzero(rng.random((len(genes), _PATIENTS)) < 0.03 + 0.15 * is_driver)

    def matrix(values: np.ndarray, rows: pd.Series) -> pd.DataFrame:
        return pd.DataFrame(values.round(3), rows, sheet["sample"]).reset_index()

    mutations = {
        "Hugo_Symbol": genes.array[gene],
        "Variant_Classification": "Missense_Mutation",
        "Tumor_Sample_Barcode": sheet["sample"].array[2 * patient],
    }
    return {
        "simulated-samples.csv": sheet,
        "simulated-mutations.csv": pd.DataFrame(mutations),
        "simulated-expression.csv": matrix(2 ** rng.normal(5 + altered / 2), genes),
        "simulated-methylation.csv": matrix(rng.beta(2 + altered / 2, 3), probes),
        "simulated-probes.csv": pd.concat([probes, genes], axis="columns"),
    }
