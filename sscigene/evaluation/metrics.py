"""How well held-out drivers rank."""

import numpy as np
from sklearn.metrics import average_precision_score, roc_auc_score

from sscigene.data.dataset import Dataset
from sscigene.evaluation.splits import Split


def ranking_metrics(
    is_driver: np.ndarray, scores: np.ndarray, training_share: float
) -> dict[str, float]:
    """AUROC, AUPRC (average precision) and F1.

    F1 calls the top genes drivers, as large a share as drivers had in the training folds, so the
    held-out labels play no part in the threshold.
    """
    called = scores >= np.quantile(scores, 1 - training_share, method="higher")
    return {
        "auroc": float(roc_auc_score(is_driver, scores)),
        "auprc": float(average_precision_score(is_driver, scores)),
        "f1": float(2 * (called & is_driver).sum() / (called.sum() + is_driver.sum())),
    }


def fold_metrics(dataset: Dataset, split: Split, scores: np.ndarray) -> dict[str, float]:
    """One fold under the `genome` protocol: its drivers against all its other genes.

    In a run for one cancer type, the drivers of other cancers count as neither.
    """
    counted = dataset.is_driver | dataset.is_background
    training, held_out = (genes[counted[genes]] for genes in (split.training, split.held_out))
    is_driver = dataset.is_driver[held_out]
    return {
        "repeat": split.repeat,
        "fold": split.fold,
        **ranking_metrics(is_driver, scores[held_out], dataset.is_driver[training].mean()),
        "positive_share": is_driver.mean(),
    }
