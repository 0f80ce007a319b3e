"""Run whatever `benchmarks/work` lacks, then write `docs/benchmarks.md`.

Usage: python -m benchmarks.papers
"""

import pandas as pd

import sscigene
from benchmarks import experiments, steps
from benchmarks.experiments import comparison, kept
from benchmarks.pages import markdown, results, write_page

# AUPRC, AUROC and F1, as the papers print them.
SSCI_TABLE_1 = {
    "gcn": "0.921 / 0.947 / 0.877",
    "gat": "0.938 / 0.956 / 0.887",
    "chebnet": "0.940 / 0.945 / 0.866",
    "emogi": "0.921 / 0.946 / 0.876",
    "mtgcn": "0.907 / 0.921 / 0.822",
    "smg": "0.942 / 0.951 / 0.876",
    "ssci-an": "0.955 / 0.958 / 0.891",
    "ssci-2s": "0.956 / 0.958 / 0.891",
    "ssci": "0.964 / 0.966 / 0.913",
}
DEEP_LC_TABLES = {
    "deep-lc:layers=1": "0.726 / 0.705",
    "deep-lc:layers=2": "0.771 / 0.790",
    "deep-lc:layers=3": "0.789 / 0.802",
    "deep-lc:layers=4": "0.733 / 0.764",
    "gcn": "0.703 / 0.734",
    "cnn": "0.686 / 0.712",
    "rf": "0.683 / 0.697",
    "knn": "0.596 / 0.614",
}
PUBLISHED = {"emogi": "0.815 / 0.899", "mtgcn": "0.833 / 0.910"}
SSCI_CHOICES = [
    ("pancancer", "paper", "unlabelled", 2),
    ("pancancer", "default", "unlabelled", 5),
    ("pancancer", "default", "curated", 5),
    ("pancancer", "default", "inferred", 2),
    ("starter", "paper", "unlabelled", 5),
    ("starter", "default", "unlabelled", 5),
    ("starter", "default", "inferred", 2),
]


def robustness() -> str:
    summary = sscigene.summarise(comparison("robustness"))
    table = summary.pivot(index="model", columns="drop_edges", values="auprc")
    return markdown(table.rename(columns="{:.0%}".format).map("{:.3f}".format).reset_index())


def ssci_choices() -> str:
    rows = []
    for data, preset, negatives, count in SSCI_CHOICES:
        folds = experiments.ssci_choice(data, preset, negatives, count)  # type: ignore[arg-type]
        means = [
            f"{part['auprc'].mean():.3f} / {part['auroc'].mean():.3f}"
            for part in (folds[:2], folds)
        ]
        rows.append([data, preset, negatives, means[0], means[1] if count == 5 else ""])
    columns = ["Data", "Preset", "Negatives", "First two folds", "All five"]
    return markdown(pd.DataFrame(rows, columns=columns))


def step_times() -> str:
    table = kept("steps", lambda: steps.time_steps(list(steps.PEERS)))
    table = table.round({"seconds": 3, "gb": 2, "peer_seconds": 2, "peer_gb": 2, "times_faster": 1})
    columns = ["Model", "Seconds", "Peak GB", "Peer's seconds", "Peer's GB", "Times faster"]
    return markdown(table.set_axis(columns, axis="columns"))


def main() -> None:
    parts = {
        "steps": step_times(),
        "choices": ssci_choices(),
        "genome": results("genome"),
        "published": results("published", PUBLISHED, against="gcn"),
        "table_1": results("table-1", SSCI_TABLE_1),
        "robustness": robustness(),
        "planted": markdown(kept("planted", experiments.planted_edges).round(3)),
        "gated": results("gated", against="gcn"),
        "sample": results("sample", against="ssci"),
        "nsclc": results("nsclc", DEEP_LC_TABLES),
        "nsclc_paper": results("nsclc-paper-preset"),
        "case_study": markdown(kept("case-study", experiments.case_study)),
    }
    write_page("benchmarks", **parts)


if __name__ == "__main__":
    main()
