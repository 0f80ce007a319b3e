"""A deep forest (Zhou and Feng 2017): levels of forests, each fed the previous level's votes."""

import numpy as np
from sklearn.ensemble import ExtraTreesClassifier, RandomForestClassifier
from sklearn.model_selection import StratifiedKFold

_FOLDS = 3
_MOST_LEVELS = 10


def deep_forest_scores(
    known: np.ndarray,
    labels: np.ndarray,
    unknown: np.ndarray,
    *,
    trees: int,
    patience: int,
    rng: np.random.Generator,
) -> np.ndarray:
    """Train on the rows of `known`; return the positive class's vote for each row of `unknown`.

    Levels are added until `patience` of them in a row bring no gain in out-of-fold accuracy.
    The best level answers.
    """
    votes, new_votes = known[:, :0], unknown[:, :0]
    accuracies: list[float] = []
    answers = []
    while len(accuracies) < _MOST_LEVELS:
        votes, new_votes = _level(
            np.hstack([known, votes]), labels, np.hstack([unknown, new_votes]), trees, rng
        )
        accuracies.append(np.mean((votes.mean(axis=1) > 0.5) == labels))
        answers.append(new_votes.mean(axis=1))
        if len(accuracies) - 1 - np.argmax(accuracies) >= patience:
            break
    return answers[np.argmax(accuracies)]


def _level(
    known: np.ndarray, labels: np.ndarray, unknown: np.ndarray, trees: int, rng: np.random.Generator
) -> tuple[np.ndarray, np.ndarray]:
    """Each forest's votes: out of fold for `known`, so the next level cannot read the label."""
    forests = 2 * [ExtraTreesClassifier(trees, max_features=1), RandomForestClassifier(trees)]
    votes = np.zeros((len(known), len(forests)), dtype=np.float32)
    new_votes = np.zeros((len(unknown), len(forests)), dtype=np.float32)
    for column, forest in enumerate(forests):
        folds = StratifiedKFold(_FOLDS, shuffle=True, random_state=rng.integers(2**31))
        for train, test in folds.split(known, labels):
            forest.set_params(random_state=rng.integers(2**31)).fit(known[train], labels[train])
            votes[test, column] = forest.predict_proba(known[test])[:, 1]
            new_votes[:, column] += forest.predict_proba(unknown)[:, 1] / _FOLDS
    return votes, new_votes
