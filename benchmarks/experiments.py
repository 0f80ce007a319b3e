"""The accuracy experiments. Each is kept in `work/` once it has finished, so a rerun resumes."""

import dataclasses
from collections.abc import Callable
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd
from sklearn.metrics import roc_auc_score

import sscigene
from sscigene.data.dataset import Dataset, Layer, edge_table, label_table
from sscigene.evaluation.crossfit import CrossFit, FittedSplit, in_order
from sscigene.evaluation.metrics import fold_metrics
from sscigene.evaluation.negatives import ExampleChooser, Negatives
from sscigene.evaluation.progress import Tracker
from sscigene.evaluation.ranking import summarise_edges
from sscigene.evaluation.splits import stratified_splits
from sscigene.models.registry import Preset, create_model
from sscigene.runs.store import Comparison

WORK = Path(__file__).parent / "work"
SHARED = Path(__file__).parents[2] / "shared" / "benchmark"
PUBLISHED = {"protocol": "curated", "folds_file": str(SHARED / "cpdb_folds.tsv")}
TABLE_1 = ["gcn", "gat", "chebnet", "emogi", "mtgcn", "smg", "ssci-an", "ssci-2s", "ssci"]
DEPTHS = [f"deep-lc:layers={layers}" for layers in range(1, 5)]
NSCLC = {"data": "nsclc", "protocol": "paper", "repeats": 3}
ONE_NETWORK = "fusion:annotations=off,further_networks=off,traits=off"
ABLATIONS = [
    f"fusion:{part}=off" for part in ("annotations", "further_networks", "omics", "traits")
]

COMPARISONS: dict[str, dict[str, Any]] = {
    "fusion-published": PUBLISHED | {"models": ["fusion", ONE_NETWORK]},
    "fusion-ablation": {"models": ["fusion", *ABLATIONS, ONE_NETWORK], "repeats": 3},
    "fusion-nsclc": NSCLC | {"models": ["fusion"]},
    "published": PUBLISHED | {"models": ["ssci", "gcn", "emogi", "mtgcn"], "repeats": 2},
    "robustness": PUBLISHED
    | {
        "models": ["ssci", "gcn"],
        "repeats": 1,
        "drop_edges": [0, 0.2, 0.4, 0.6, 0.8, 1],
    },
    "gated": PUBLISHED | {"models": ["ssci:adjacency=sparse-gated", "gcn"], "repeats": 1},
    "table-1": {"models": TABLE_1, "protocol": "paper"},
    "sample": {
        "data": "sample",
        "models": ["ssci", "ssci:adjacency=dense"],
        "protocol": "curated",
        "preset": "paper",
    },
    "nsclc": NSCLC | {"models": [*DEPTHS, "gcn", "cnn", "rf", "knn"]},
    "nsclc-paper-preset": NSCLC | {"models": ["deep-lc"], "repeats": 1, "preset": "paper"},
    "genome": {"models": ["ssci", "gcn", "emogi", "mtgcn", "deep-lc", "rf"]},
}


def kept(name: str, measure: Callable[[], pd.DataFrame]) -> pd.DataFrame:
    if not (path := WORK / f"{name}.csv").exists():
        WORK.mkdir(exist_ok=True)
        measure().to_csv(path, index=False)
    return pd.read_csv(path)


def comparison(name: str, **own: Any) -> Comparison:
    if (WORK / name).exists():
        return Comparison.load(WORK / name)
    choices: dict[str, Any] = {"data": "pancancer", **(own or COMPARISONS[name])}
    data = choices.pop("data")
    return sscigene.evaluate(
        ssci_sample() if data == "sample" else data, **choices, out=WORK / name
    )


def ssci_sample() -> Dataset:
    """The 1,000 genes that SSCI's authors published, with their own negatives."""
    folder = SHARED / "ssci_sample"
    table = pd.read_csv(folder / "omics_features.tsv", sep="\t", index_col=0)
    features, genes = table.iloc[:, :-1], pd.Series(table.index)  # the last column is the label
    links = pd.read_csv(folder / "edges.tsv", sep="\t").apply(table.index.get_indexer)
    positive, negative = (
        genes.isin((folder / f"{kind}.txt").read_text().split())
        for kind in ("positives", "negatives")
    )
    return Dataset(
        name="ssci-sample",
        genes=label_table(
            genes, genes, is_driver=positive, is_non_driver=negative, drivers_by_cancer={}
        ),
        features=features.add_prefix("omics:").reset_index(drop=True).astype(np.float32),
        edges=edge_table(links["gene_a"], links["gene_b"]),
        layers={"omics": Layer("Omics", "Z-scores.")},
    )


def _fit_folds(
    dataset: Dataset, preset: Preset, negatives: Negatives, folds: int, **settings: Any
) -> list[FittedSplit]:
    """SSCI on the first of five folds."""
    splits = stratified_splits(dataset, folds=5, repeats=1, seed=0)[:folds]
    chooser = ExampleChooser.of(dataset, negatives, preset=preset, seed=0)
    task = CrossFit(create_model("ssci", preset, settings), dataset, chooser)
    return in_order(task.run(splits, Tracker([1] * folds, lambda progress: None)))


def ssci_choice(data: str, preset: Preset, negatives: Negatives, folds: int) -> pd.DataFrame:
    """Held-out drivers against all other genes, whatever SSCI was trained against."""

    def measure() -> pd.DataFrame:
        dataset = sscigene.load_dataset(data)
        fitted = _fit_folds(dataset, preset, negatives, folds)
        return pd.DataFrame(fold_metrics(dataset, each.split, each.fit.scores) for each in fitted)

    return kept(f"{data}-ssci-{preset}-{negatives}", measure)


def planted_edges() -> pd.DataFrame:
    """Add 20% false edges, in proportion to degree. Do learned strengths tell them apart?"""
    real = sscigene.load_dataset("pancancer")
    rng, chances = np.random.default_rng(1), real.degree / real.degree.sum()
    false = rng.choice(len(real), (2, len(real.edges) // 5), p=chances)
    ends = np.hstack([real.edges[["source", "target"]].to_numpy().T, false])
    noisy, rows = dataclasses.replace(real, edges=edge_table(*ends)), []
    for adjacency in ("sparse", "sparse-gated"):
        edges = summarise_edges(_fit_folds(noisy, "default", "curated", 2, adjacency=adjacency))
        assert edges is not None
        edges = edges[edges["before"] == 1]
        is_real = real.adjacency[edges["source"], edges["target"]] > 0
        rows.append({"adjacency": adjacency, "auroc": roc_auc_score(is_real, edges["after"])})
    return pd.DataFrame(rows)


def case_study() -> pd.DataFrame:
    """Where Deep-LC ranks the three genes that its paper names."""
    ranking = sscigene.train("nsclc", model="deep-lc", out=WORK / "case-study").ranking
    named = ranking[ranking["gene"].isin(["KLK10", "DLEC1", "EFEMP1"])]
    return named[["gene", "rank", "rank_low", "rank_high"]].assign(of=len(ranking))
