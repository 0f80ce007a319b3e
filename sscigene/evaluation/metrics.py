"""How well held-out drivers rank."""

import numpy as np
from scipy.stats import rankdata
from sklearn.metrics import average_precision_score, roc_auc_score

from sscigene.data.dataset import Dataset
from sscigene.evaluation.splits import Split

_FAME_STRATA = 20


def drivers_in_top(is_driver: np.ndarray, scores: np.ndarray, top: int) -> float:
    """How many drivers the `top` best hold. A tie across the edge counts in proportion."""
    first, last = rankdata(-scores, "min"), rankdata(-scores, "max")
    return float(np.clip((top - first + 1) / (last - first + 1), 0, 1)[is_driver].sum())


def ranking_metrics(
    is_driver: np.ndarray, scores: np.ndarray, training_share: float
) -> dict[str, float]:
    """AUROC, AUPRC (average precision) and F1.

    F1 calls the top genes drivers, as large a share as drivers had in the training folds, so the
    held-out labels play no part in the threshold.
    """
    called = round(training_share * len(scores))
    return {
        "auroc": float(roc_auc_score(is_driver, scores)),
        "auprc": float(average_precision_score(is_driver, scores)),
        "f1": 2 * drivers_in_top(is_driver, scores, called) / (called + is_driver.sum()),
    }


def fame_matched_auroc(is_driver: np.ndarray, scores: np.ndarray, papers: np.ndarray) -> float:
    """AUROC among genes with about as many publications, weighted by the drivers in each group."""
    known = ~np.isnan(papers)
    if not (is_driver & known).any():
        return np.nan
    cuts = np.quantile(papers[is_driver & known], np.arange(1, _FAME_STRATA) / _FAME_STRATA)
    stratum = np.searchsorted(cuts, papers)
    groups = [known & (stratum == number) for number in range(_FAME_STRATA)]
    groups = [group for group in groups if len(set(is_driver[group])) == 2]
    aurocs = [roc_auc_score(is_driver[group], scores[group]) for group in groups]
    weights = [is_driver[group].sum() for group in groups]
    return float(np.average(aurocs, weights=weights)) if groups else np.nan


def fold_metrics(
    dataset: Dataset, split: Split, scores: np.ndarray, papers: np.ndarray | None = None
) -> dict[str, float]:
    """One fold's drivers against its other genes; drivers of other cancers count as neither."""
    counted = dataset.is_driver | dataset.is_background
    training, held_out = (genes[counted[genes]] for genes in (split.training, split.held_out))
    is_driver, scores = dataset.is_driver[held_out], scores[held_out]
    # The fold's share of a top 100 drawn from all folds.
    top = min(len(held_out), round(100 * len(held_out) / (len(held_out) + len(training))))
    metrics = {
        "repeat": split.repeat,
        "fold": split.fold,
        **ranking_metrics(is_driver, scores, dataset.is_driver[training].mean()),
        "precision_at_100": drivers_in_top(is_driver, scores, top) / max(top, 1),
        "positive_share": is_driver.mean(),
    }
    if papers is not None:
        metrics["fame_matched_auroc"] = fame_matched_auroc(is_driver, scores, papers[held_out])
    return metrics
