"""How far to trust a result, in plain words."""

import numpy as np
import pandas as pd
from scipy.special import stdtrit

from sscigene.runs.store import Run

TOP = 100


def paired_interval(gains: pd.Series, folds: int) -> tuple[float, float]:
    """A 95% interval for the mean of fold-by-fold differences.

    Folds share training genes, so the variance carries Nadeau and Bengio's correction.
    """
    variance = gains.var() * (1 / len(gains) + 1 / (folds - 1))
    margin = stdtrit(len(gains) - 1, 0.975) * np.sqrt(variance)
    return gains.mean() - margin, gains.mean() + margin


def verdict(low: float, high: float) -> str:
    return "better than" if low > 0 else "worse than" if high < 0 else "not clearly better than"


def confidence_in_words(run: Run) -> str:
    is_driver, metrics = run.dataset.is_driver, run.metrics
    top = min(TOP, len(is_driver))
    found = (run.ranking["label"].head(top) == "driver").sum()
    interval = paired_interval(metrics["auprc"] - metrics["degree_auprc"], run.recipe.folds)
    return (
        f"Scored blind, the top {top} holds {found} of the known drivers; chance would put "
        f"{top * is_driver.mean():.1f} there. Overall the ranking is {verdict(*interval)} simply "
        f"counting network partners (AUPRC {metrics['auprc'].mean():.2f} against "
        f"{metrics['degree_auprc'].mean():.2f})."
    )
