"""What a comparison shows: means, paired differences, curves and agreement."""

from typing import Literal

import numpy as np
import pandas as pd

from sscigene.analysis.confidence import paired_interval, verdict
from sscigene.analysis.ranked_genes import annotated_ranking
from sscigene.errors import RunError
from sscigene.runs.store import Comparison, Run

METRICS = {
    "auprc": "AUPRC",
    "auroc": "AUROC",
    "f1": "F1",
    "precision_at_100": "Precision in top 100",
    "fame_matched_auroc": "Fame-matched AUROC",
}
Curve = Literal["roc", "pr"]
_GRID = np.linspace(0, 1, 201)


def summarise(comparison: Comparison, *, against: str = "degree") -> pd.DataFrame:
    """One row for each model and share of edges removed, best first.

    Each metric has its mean and `_sd` over folds. `gain` is the mean AUPRC above that of `against`
    on the same folds, and `gain_low` to `gain_high` is its 95% interval.
    """
    table = comparison.metrics.set_index(["drop_edges", "repeat", "fold"])
    reference = table.loc[table["model"] == against, "auprc"]
    if reference.empty:
        raise RunError(f"This comparison has no model {against!r}.")
    rows = []
    for (dropped, model), folds in table.groupby(["drop_edges", "model"]):
        gains = folds["auprc"] - reference.loc[folds.index]
        low, high = paired_interval(gains, comparison.recipe.fold_count())
        rows.append(
            {"model": model, "drop_edges": dropped}
            | folds[[*METRICS, "positive_share", "seconds"]].mean().to_dict()
            | folds[[*METRICS]].std().add_suffix("_sd").to_dict()
            | {"gain": gains.mean(), "gain_low": low, "gain_high": high}
        )
    order = ["drop_edges", "auprc"]
    return pd.DataFrame(rows).sort_values(order, ascending=[True, False], ignore_index=True)


def readable(summary: pd.DataFrame) -> pd.DataFrame:
    """A summary as text, with each spread beside its mean."""
    text = pd.DataFrame({"Model": summary["model"]})
    if summary["drop_edges"].any():
        text["Edges removed"] = summary["drop_edges"].map("{:.0%}".format)
    for name, title in METRICS.items():
        cells = summary[name].map("{:.3f} ± ".format) + summary[f"{name}_sd"].map("{:.3f}".format)
        text[title] = cells.where(summary[name].notna(), "not available")
    text["AUPRC gain (95%)"] = [
        f"{row.gain:+.3f} ({row.gain_low:+.3f} to {row.gain_high:+.3f})"
        for row in summary.itertuples()
    ]
    return text


def verdict_in_words(comparison: Comparison) -> str:
    """One sentence: which models beat counting network partners."""
    summary = summarise(comparison)
    summary = summary[summary["drop_edges"] == summary["drop_edges"].min()].set_index("model")
    baseline, others = summary.loc["degree"], summary.drop("degree")
    figures = f"AUPRC {baseline['auprc']:.2f}, where chance gives {baseline['positive_share']:.2f}"
    if others.empty:
        return f"Simply counting network partners scores {figures}."
    verdicts = pd.Series(map(verdict, others["gain_low"], others["gain_high"]), others.index)
    first, *rest = (
        f"{_subject(list(group.index))} {words}"
        for words, group in verdicts.groupby(verdicts, sort=False)
    )
    more = "".join(f"; {clause} that" for clause in rest)
    return f"{first} simply counting network partners ({figures}){more}."


def _subject(models: list[str]) -> str:
    *some, last = models
    return f"{', '.join(some)} and {last} are" if some else f"{last} is"


def _fullest_network(comparison: Comparison) -> pd.DataFrame:
    scores = comparison.scores
    return scores[scores["drop_edges"] == scores["drop_edges"].min()]


def _curve(fold: pd.DataFrame, kind: Curve) -> np.ndarray:
    # Tied genes pass the threshold together.
    steps = fold.groupby("score")["is_driver"].agg(["sum", "size"])[::-1].cumsum()
    found, called = steps.to_numpy().T
    recall = found / found[-1]
    if kind == "pr":
        return (found / called)[np.searchsorted(recall, _GRID.clip(min=1e-9))]
    false_rate = (called - found) / (called - found)[-1]
    return np.interp(_GRID, np.r_[0, false_rate], np.r_[0, recall])


def curves(comparison: Comparison, kind: Curve) -> pd.DataFrame:
    """Each model's ROC or precision-recall curve: `x`, and the `mean` and `sd` over folds."""
    tables = []
    for model, scores in _fullest_network(comparison).groupby("model", sort=False):
        folds = np.array([_curve(fold, kind) for _, fold in scores.groupby(["repeat", "fold"])])
        spread = {"mean": folds.mean(axis=0), "sd": folds.std(axis=0, ddof=1)}
        tables.append(pd.DataFrame({"model": model, "x": _GRID, **spread}))
    return pd.concat(tables, ignore_index=True)


def ranking_curves(run: Run, kind: Curve) -> pd.DataFrame:
    """The same for one ranking and for degree. Its folds are pooled, so there is no spread."""
    dataset, genes = run.dataset, annotated_ranking(run)
    genes = genes.assign(is_driver=genes["label"] == "driver")
    genes = genes[(dataset.is_driver | dataset.is_background)[genes.index]]
    scores = {"degree": genes.assign(score=genes["partners"]), run.recipe.model: genes}
    return pd.concat(
        pd.DataFrame({"model": model, "x": _GRID, "mean": _curve(table, kind), "sd": 0.0})
        for model, table in scores.items()
    )


def agreement(comparison: Comparison) -> pd.DataFrame:
    """Spearman's correlation between the models' rankings of held-out genes."""
    scores = _fullest_network(comparison)
    places = scores.groupby(["model", "repeat", "fold"])["score"].rank(pct=True)
    by_gene = scores.assign(place=places).pivot_table("place", "gene", "model", sort=False)
    return by_gene.corr("spearman")


def by_depth(summary: pd.DataFrame) -> pd.DataFrame:
    """The rows of a summary that are Deep-LC at a stated depth, with their `layers`."""
    layers = summary["model"].str.extract(r"^deep-lc:layers=(\d)$", expand=False)
    rows = summary.assign(layers=layers)[summary["drop_edges"] == summary["drop_edges"].min()]
    return rows.dropna(subset="layers").sort_values("layers")
