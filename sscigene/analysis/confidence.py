"""How far to trust a run, in plain words."""

import numpy as np
from scipy.special import stdtrit

from sscigene.runs.store import Run

TOP = 100


def advantage_over_degree(run: Run) -> tuple[float, float]:
    """A 95% interval for the run's AUPRC minus the degree baseline's.

    Folds share training genes, so the variance carries Nadeau and Bengio's correction.
    """
    gains = run.metrics["auprc"] - run.metrics["degree_auprc"]
    variance = gains.var() * (1 / len(gains) + 1 / (run.recipe.folds - 1))
    margin = stdtrit(len(gains) - 1, 0.975) * np.sqrt(variance)
    return gains.mean() - margin, gains.mean() + margin


def confidence_in_words(run: Run) -> str:
    is_driver, mean = run.dataset.is_driver, run.metrics.mean(numeric_only=True)
    top = min(TOP, len(is_driver))
    found = (run.ranking["label"].head(top) == "driver").sum()
    low, high = advantage_over_degree(run)
    verdict = "better than" if low > 0 else "worse than" if high < 0 else "not clearly better than"
    return (
        f"Scored blind, {found} known drivers reached the top {top}; chance would put "
        f"{top * is_driver.mean():.1f} there. Overall the ranking is {verdict} simply counting "
        f"network partners (AUPRC {mean['auprc']:.2f} against {mean['degree_auprc']:.2f})."
    )
