import dataclasses

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st

from sscigene.evaluation.crossfit import CrossFit, in_order
from sscigene.evaluation.metrics import (
    drivers_in_top,
    fame_matched_auroc,
    fold_metrics,
    ranking_metrics,
)
from sscigene.evaluation.negatives import ExampleChooser
from sscigene.evaluation.progress import Tracker
from sscigene.evaluation.ranking import rank_genes
from sscigene.evaluation.splits import stratified_splits
from sscigene.models.registry import MODELS, create_model
from tests.support import DEVICES, ignore


def fit(name, dataset, splits, negatives="unlabelled", epochs=25, device="cpu"):
    chooser = ExampleChooser.of(dataset, negatives, preset="default", seed=0)
    model = create_model(name, settings={"epochs": epochs})
    task = CrossFit(model, dataset, chooser, device=device)
    return in_order(task.run(splits, Tracker([1] * len(splits), ignore), jobs=1))


def relabelled(dataset, is_driver):
    labels = np.where(is_driver, "driver", "unlabelled")
    genes = dataset.genes.assign(label=labels, known_driver=is_driver)
    return dataclasses.replace(dataset, genes=genes)


def mean_auroc(name, dataset, **options):
    fitted = fit(name, dataset, stratified_splits(dataset, folds=3, repeats=1, seed=0), **options)
    return np.mean([fold_metrics(dataset, each.split, each.fit.scores)["auroc"] for each in fitted])


@pytest.mark.parametrize(
    ("name", "negatives"), [*((name, "unlabelled") for name in MODELS), ("ssci", "inferred")]
)
def test_held_out_labels_do_not_change_any_score(toy, name, negatives):
    split = stratified_splits(toy, folds=4, repeats=1, seed=0)[0]
    flipped = toy.is_driver ^ np.isin(np.arange(len(toy)), split.held_out)
    before, after = (
        fit(name, dataset, [split], negatives, epochs=4)[0].fit.scores
        for dataset in (toy, relabelled(toy, flipped))
    )
    assert (before == after).all() and before.std() > 0


@pytest.mark.parametrize("device", DEVICES)
@pytest.mark.parametrize("name", MODELS)
def test_real_labels_are_learned_and_shuffled_ones_score_at_chance(toy, name, device):
    assert mean_auroc(name, toy, device=device) > 0.75
    shuffles = [np.random.default_rng(seed).permutation(toy.is_driver) for seed in range(2)]
    chance = [mean_auroc(name, relabelled(toy, labels), device=device) for labels in shuffles]
    assert np.mean(chance) == pytest.approx(0.5, abs=0.1)


@given(folds=st.integers(2, 10), seed=st.integers(0, 2**32 - 1))
def test_every_gene_is_held_out_once_and_drivers_are_dealt_evenly(toy, folds, seed):
    splits = stratified_splits(toy, folds=folds, repeats=1, seed=seed)
    assert sorted(np.concatenate([s.held_out for s in splits])) == list(range(len(toy)))
    assert all(sorted([*s.training, *s.held_out]) == list(range(len(toy))) for s in splits)
    assert np.ptp([toy.is_driver[s.held_out].sum() for s in splits]) <= 1


@given(seed=st.integers(0, 999), levels=st.integers(1, 500))
def test_the_interval_spans_the_ranks_of_all_repeats(toy, seed, levels):
    scores = pd.DataFrame(np.random.default_rng(seed).integers(levels, size=(len(toy), 3)))
    ranking = rank_genes(toy, scores)
    assert ranking["rank"].tolist() == list(range(1, len(toy) + 1))
    assert ranking["score"].is_monotonic_decreasing
    for gene in ranking[::40].itertuples():
        own = scores.iloc[int(gene.gene[1:])]
        assert gene.rank_low == min(gene.rank, (scores > own).sum().min() + 1)
        assert gene.rank_high == max(gene.rank, (scores >= own).sum().max())


def test_metrics_match_a_hand_calculation():
    found = ranking_metrics(np.array([1, 0, 1, 0, 0], bool), np.array([5, 4, 3, 2, 1]), 0.4)
    assert found == pytest.approx({"auroc": 5 / 6, "auprc": (1 + 2 / 3) / 2, "f1": 0.5})


def test_ties_at_the_edge_of_the_top_count_in_proportion():
    assert drivers_in_top(np.array([1, 1, 0, 0, 1], bool), np.array([9, 5, 5, 5, 1]), 2) == 4 / 3


def test_fame_alone_scores_near_chance_once_it_is_matched():
    rng = np.random.default_rng(0)
    papers = rng.lognormal(3, 1, 20_000)
    is_driver = rng.random(20_000) < papers / 500
    assert ranking_metrics(is_driver, papers, 0.1)["auroc"] > 0.7
    assert fame_matched_auroc(is_driver, papers, papers) == pytest.approx(0.5, abs=0.05)
    assert fame_matched_auroc(is_driver, is_driver * 1.0, papers) == 1
