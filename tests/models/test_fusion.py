from dataclasses import replace

import numpy as np
import pandas as pd
import pytest
import scipy.sparse
from hypothesis import given
from hypothesis import strategies as st
from sklearn.linear_model import Ridge

from sscigene import candidates, evaluate, load_dataset, train
from sscigene.data.dataset import edge_table
from sscigene.data.gene_sets import load_library, without_diseases
from sscigene.models import resemblance
from sscigene.models.base import Examples
from sscigene.models.fusion import Fusion, _label_features
from sscigene.models.fusion_inputs import beyond_length
from tests.support import ignore, toy_dataset


@given(seed=st.integers(0, 999))
def test_the_views_parts_add_up_to_scikit_learns_ridge(seed):
    rng = np.random.default_rng(seed)
    views = [scipy.sparse.random_array((60, n), density=0.2, rng=rng).tocsr() for n in (20, 35)]
    targets = rng.random((60, 3))
    parts = resemblance.ridge_parts(views, targets, 16)
    weights = Ridge(16).fit(scipy.sparse.hstack(views).toarray(), targets).coef_.T
    assert parts[0] == pytest.approx(views[0] @ weights[:20], abs=1e-4)
    assert parts[1] == pytest.approx(views[1] @ weights[20:], abs=1e-4)


def test_a_training_genes_features_do_not_betray_its_own_label():
    toy = toy_dataset(genes=3000)
    labels = np.random.default_rng(1).random(len(toy)) < 0.2
    inputs = Fusion().prepare(toy, seed=0, device="cpu")
    found = _label_features(inputs, Examples(np.arange(3000), labels), np.random.default_rng(0))
    assert found["neighbours"]
    assert all(abs(np.corrcoef(c[:, 0], labels)[0, 1]) < 0.08 for c in found["neighbours"])


def test_correcting_for_length_puts_a_short_driver_above_a_long_passenger():
    rng = np.random.default_rng(0)
    length = pd.Series(np.r_[100_000, 1_000, rng.lognormal(7.3, 0.7, 2000)])
    rates = pd.DataFrame(rng.poisson(length.to_numpy()[:, None] / 300, (len(length), 4)) / 1000)
    rates.iloc[1] += 0.05
    for form in (rates, (rates - rates.mean()) / rates.std()):
        corrected = beyond_length(form, length).mean(axis="columns")
        assert (form.mean(axis="columns").idxmax(), corrected.idxmax()) == (0, 1)


def test_removing_the_top_named_evidence_from_the_data_lowers_the_score_most():
    toy, rng = toy_dataset(genes=1500), np.random.default_rng(0)
    toy.features.iloc[10:40:5, :3] += 3  # some drivers stand out by mutation,
    toy.features.iloc[40:60:5, 3:] += 3  # and some by expression
    examples, tested = Examples(np.arange(60, 1500), toy.is_driver[60:]), np.arange(0, 60, 5)

    def fit(dataset):
        inputs = Fusion().prepare(dataset, seed=0, device="cpu")
        return Fusion().fit(inputs, examples, seed=0, report=ignore)

    whole, drops = fit(toy), {}
    for layer in toy.layers:
        features = toy.features.copy()
        features.loc[tested, features.columns.str.startswith(layer)] = np.nan
        drops[layer] = whole.scores - fit(replace(toy, features=features)).scores
    others = toy.edges[~toy.edges[["source", "target"]].isin(tested).any(axis="columns")]
    typical = [tested.repeat(6), rng.integers(1500, size=6 * len(tested))]
    rewired = edge_table(*np.hstack([others[["source", "target"]].to_numpy().T, typical]))
    drops["neighbours"] = whole.scores - fit(replace(toy, edges=rewired)).scores

    parts = (whole.contributions - whole.contributions.mean()).iloc[tested]
    clear = np.diff(np.sort(parts, axis=1)[:, -2:])[:, 0] > 1.5
    named = parts.idxmax(axis="columns")[clear]
    assert named.nunique() > 1
    assert named.tolist() == pd.DataFrame(drops).loc[named.index].idxmax(axis="columns").tolist()


def test_contributions_sum_to_the_score_and_tell_known_stories(real_run):
    table = candidates(real_run).set_index("gene")
    assert table.filter(regex="^from_").sum(axis=1).to_numpy() == pytest.approx(
        table["score"].to_numpy(), abs=0.01
    )
    assert table.loc["KRAS", "from_mutation"] > table["from_mutation"].quantile(0.99)
    assert table.loc["TTN", "rank"] > table.loc["KRAS", "rank"]
    assert real_run.metrics["auprc"].mean() > 0.39


def test_a_prepared_data_set_ranks_the_same_without_any_download(real_run, home, monkeypatch):
    monkeypatch.setenv("SSCIGENE_HOME", str(home / "empty"))
    again = train(real_run.dataset, repeats=3, jobs=3)
    assert (again.folder / "ranking.csv").read_bytes() == (
        real_run.folder / "ranking.csv"
    ).read_bytes()


def test_annotations_can_be_left_out_and_other_species_never_get_them():
    starter = load_dataset("starter")
    kinds = [
        set(model.prepare(dataset, seed=0, device="cpu").columns)
        for model, dataset in [
            (Fusion(), starter),
            (Fusion(annotations=False), starter),
            (Fusion(), replace(starter, is_human=False)),
        ]
    ]
    assert kinds[0] - {"function"} == kinds[1] == kinds[2] != kinds[0]


def test_no_disease_set_is_a_feature(mirror):
    kept = set(without_diseases(load_library("Reactome_Pathways_2024"))["term"])
    assert {"Mismatch Repair", "Signaling by EGFR"} <= kept
    assert not [term for term in kept if "Cancer" in term or "Mutant" in term or term == "Disease"]


def test_it_runs_without_edges_or_omics(toy):
    found = evaluate(toy, models=["fusion", "fusion:omics=off"], drop_edges=[1], folds=2).metrics
    auroc = found.groupby("model")["auroc"].mean()
    assert auroc["fusion"] > 0.8 and auroc["fusion:omics=off"] == pytest.approx(0.5, abs=0.1)
