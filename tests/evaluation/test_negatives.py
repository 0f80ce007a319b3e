import numpy as np
import pytest

from sscigene.evaluation import deep_forest
from sscigene.evaluation.negatives import ExampleChooser, infer_negatives


def test_inferred_negatives_are_a_tenth_and_avoid_hidden_drivers():
    embedding = np.random.default_rng(0).normal(size=(460, 4)).astype(np.float32)
    embedding[:160] += 2  # 60 known drivers, and 100 that hide among the unknown genes
    chosen = infer_negatives(embedding, np.arange(60), np.arange(60, 460), preset="default", seed=0)
    assert len(set(chosen)) == 40 and chosen.min() >= 160


def test_the_cascade_learns_what_no_single_feature_tells():
    rng = np.random.default_rng(0)
    points = rng.normal(size=(600, 2)).astype(np.float32)
    labels = points.prod(axis=1) > 0
    votes = deep_forest.deep_forest_scores(
        points[:400], labels[:400], points[400:], trees=10, patience=1, rng=rng
    )
    assert np.mean((votes > 0.5) == labels[400:]) > 0.9


def test_the_cascade_stops_after_levels_without_gain_and_answers_from_the_best(monkeypatch):
    right, widths = [6, 8, 7, 8, 5, 10], []

    def level(known, labels, unknown, trees, rng):
        widths.append(known.shape[1])
        votes = np.arange(10) < right[len(widths) - 1]
        return np.tile(votes[:, None], 4), np.full((1, 4), len(widths))

    monkeypatch.setattr(deep_forest, "_level", level)
    answer = deep_forest.deep_forest_scores(
        np.zeros((10, 3)), np.ones(10, bool), np.zeros((1, 3)), trees=1, patience=3, rng=None
    )
    assert (answer.item(), widths) == (2, [3, 7, 7, 7, 7])


@pytest.mark.parametrize(("negatives", "kinds"), [("curated", {1}), ("unlabelled", {1, 2, 3, 4})])
def test_negatives_come_from_the_training_fold(toy, negatives, kinds):
    examples = ExampleChooser.of(toy, negatives, preset="default", seed=0).choose(np.arange(100), 0)
    assert examples.genes[~examples.is_driver].tolist() == [g for g in range(100) if g % 5 in kinds]
    assert examples.genes[examples.is_driver].tolist() == list(range(0, 100, 5))
