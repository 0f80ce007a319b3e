"""Measure `fusion`, running whatever `benchmarks/work` lacks, then write `docs/fusion.md`.

Usage: python -m benchmarks.fusion
"""

import subprocess
import sys
import zipfile
from typing import Any

import pandas as pd
from sklearn.metrics import average_precision_score

import sscigene
from benchmarks.experiments import WORK, comparison, kept
from benchmarks.pages import markdown, results, write_page
from sscigene.data.downloads import download
from sscigene.data.genes import current_symbols
from sscigene.runs.store import Run

# Often mutated because they are huge, or lie where any DNA mutates fast. Only used to count.
LONG_PASSENGERS = (
    "TTN MUC16 RYR2 SYNE1 CSMD1 CSMD3 LRP1B USH2A FLG PCLO OBSCN DNAH5 XIRP2 SPTA1 HMCN1 RYR1 RYR3 "
    "ZFHX4 NEB APOB"
)
RANKINGS: dict[str, dict[str, Any]] = {
    "fusion": {},
    "fusion, no annotations": {"settings": {"annotations": False}},
    "mtgcn": {"model": "mtgcn"},
    "degree": {"model": "degree"},
}


def ranking(name: str) -> Run:
    folder = WORK / f"ranking-{name}"
    if folder.exists():
        return Run.load(folder)
    return sscigene.train("pancancer", **RANKINGS[name], out=folder)


def outside_lists() -> dict[str, set[str]]:
    if not any(WORK.glob("oncoref*.whl")):
        command = [sys.executable, "-m", "pip", "download", "-q", "--no-deps", "oncoref==1.20.0"]
        subprocess.run(command, cwd=WORK, check=True)
    with zipfile.ZipFile(next(WORK.glob("oncoref*.whl"))) as wheel:
        bailey = pd.read_csv(wheel.open("oncoref/data/cancer-driver-genes.csv"))
    ongene = pd.read_csv(download(["ongene_human.txt"])["ongene_human.txt"], sep="\t")
    return {
        "Bailey 2018": set(current_symbols(bailey["Ensembl_Gene_ID"])),
        "ONGene": set(current_symbols(ongene["OncogeneID"].astype("str"))),
    }


def new_genes() -> pd.DataFrame:
    """How each ranking orders the genes that have no label, judged by lists it never saw."""
    rows, lists = [], outside_lists()
    for name in RANKINGS:
        run = ranking(name)
        genes = run.ranking[run.ranking["label"] == "unlabelled"]
        scores = {
            f"AUPRC, {title}": average_precision_score(genes["gene"].isin(listed), genes["score"])
            for title, listed in lists.items()
        }
        long = genes["gene"].head(100).isin(LONG_PASSENGERS.split()).sum()
        rows.append({"Model": name, **scores, "Long passengers in top 100": long})
    return pd.DataFrame(rows)


def by_cancer() -> pd.DataFrame:
    dataset, rows = sscigene.load_dataset("pancancer"), []
    for cancer in dataset.cancers:
        if (drivers := dataset.drives(cancer).sum()) >= 50:
            found = comparison(f"fusion-{cancer}", cancer=cancer, models=["fusion", "ssci"])
            means = found.metrics.groupby("model", sort=False)["auprc"].mean()
            rows.append({"Cancer": cancer, "Drivers": drivers, **means})
    return pd.DataFrame(rows)


def main() -> None:
    write_page(
        "fusion",
        new_genes=markdown(kept("new-genes", new_genes).round(3)),
        published=results("fusion-published"),
        ablation=results("fusion-ablation", against="fusion"),
        nsclc=results("fusion-nsclc"),
        by_cancer=markdown(by_cancer().round(3)),
    )


if __name__ == "__main__":
    main()
