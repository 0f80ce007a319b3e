import dataclasses
from types import SimpleNamespace

import numpy as np
import psutil
import pytest
import torch
from sklearn.metrics import roc_auc_score

from sscigene.data.dataset import edge_table
from sscigene.errors import SettingsError
from sscigene.graph.matrices import normalised
from sscigene.models.base import Examples
from sscigene.models.neural import Trainer
from sscigene.models.noise import Noise, relu_dropout_
from sscigene.models.registry import create_model
from tests.support import DEVICES, ignore, toy_dataset


def everything(dataset):
    return Examples(np.arange(len(dataset)), dataset.is_driver)


def trainer(dataset, preset="paper", device="cpu", **settings):
    model = create_model("ssci", preset, settings)
    return Trainer(model, model.prepare(dataset, seed=0, device=device), everything(dataset), 0)


class SharedMasks(Noise):
    """Gives a sparse and a dense adjacency the same edge dropout, entry for entry."""

    def __init__(self, support, device):
        super().__init__(0, device)
        self.support, self.size = support, int(support.rows.max()) + 1

    def keep(self, shape, rate, dtype=torch.bool):
        if len(shape) > 1:
            return super().keep(shape, rate, torch.bool).to(dtype)
        return super().keep((self.size,) * 2, rate)[self.support.rows, self.support.columns]


@pytest.mark.parametrize("device", DEVICES)
@pytest.mark.parametrize("adjacency", ["sparse-free", "sparse"])
def test_sparse_and_dense_give_the_same_outputs_and_gradients(toy, adjacency, device):
    sparse, dense = (trainer(toy, device=device, adjacency=kind) for kind in (adjacency, "dense"))
    support = sparse.network.adjacency.support
    assert (support.strength == 0).any()
    np.testing.assert_allclose(sparse.scores(), dense.scores(), atol=1e-5)

    sparse.noise, dense.noise = SharedMasks(support, device), SharedMasks(support, device)
    assert sparse.epoch() == pytest.approx(dense.epoch(), rel=1e-5)
    ours, exact = ({n: p.grad for n, p in t.network.named_parameters()} for t in (sparse, dense))
    full, rows, columns = exact["adjacency.values"], support.rows, support.columns
    if adjacency == "sparse":  # one strength stands behind both directions
        both = full + full.T - full.diag().diag()
        exact["adjacency.values"] = (both[rows, columns] * support.unit)[rows <= columns]
    else:
        exact["adjacency.values"] = full[rows, columns]
    assert exact["adjacency.values"].abs().max() > 1e-5
    torch.testing.assert_close(ours, exact, atol=1e-7, rtol=1e-3)


def test_the_loss_is_the_papers(toy):
    """Equations 5 to 9 in NumPy, with the error taken on the hidden entries."""
    fit = trainer(toy, dropout=0, edge_dropout=0, balanced=False)
    adjacency, raw = normalised(toy.adjacency).toarray(), toy.features.to_numpy()
    features = (raw - raw.mean(axis=0)) / raw.std(axis=0)

    def through(stack, vectors):
        for depth, layer in enumerate(stack.layers):
            weight, bias = (part.detach().numpy() for part in layer.parameters())
            vectors = adjacency @ ((vectors.clip(0) if depth else vectors) @ weight.T + bias)
        return vectors

    shown = Noise(0, "cpu").keep(features.shape, 0.05).numpy()
    errors = (through(fit.network.denoiser, features * shown) - features)[~shown]
    odds = np.exp(through(fit.network.classifier, features))
    chance = odds[np.arange(len(toy)), toy.is_driver.astype(int)] / odds.sum(axis=1)
    assert fit.epoch() == pytest.approx(-np.log(chance).mean() + 0.1 * np.mean(errors**2), rel=1e-5)


def test_the_default_strengthens_weakens_and_adds_edges(toy):
    model = create_model("ssci", settings={"epochs": 40})
    inputs = model.prepare(toy, seed=0, device="cpu")
    edges = model.fit(inputs, everything(toy), seed=0, report=ignore).edges
    given, new = edges[edges["before"] == 1], edges[edges["before"] == 0]
    assert (given[["source", "target"]].to_numpy() == toy.edges[["source", "target"]]).all(
        axis=None
    )
    assert given["after"].max() > 1.05 and given["after"].min() < 0.95
    assert new["after"].max() > 0.05 and edges["after"].min() >= 0


def test_the_gate_learns_to_trust_edges_within_communities():
    """Two communities differ in their measurements; edges between them are false."""
    side, base = np.arange(240) % 2, toy_dataset()
    left, right = np.random.default_rng(0).integers(240, size=(2, 6000))
    keep = (side[left] == side[right]) | (np.arange(6000) < 400)
    features = base.features + np.float32(3 * side[:, None])
    dataset = dataclasses.replace(
        base, features=features, edges=edge_table(left[keep], right[keep])
    )
    fit = trainer(dataset, "default", adjacency="sparse-gated", own_weights=False)
    for _ in range(60):
        fit.epoch()
    edges = fit.network.learned_edges().query("before == 1")
    assert fit.network.adjacency.gate > 0
    assert roc_auc_score(side[edges["source"]] == side[edges["target"]], edges["after"]) > 0.7


def test_the_denoiser_alone_moves_the_edges(toy):
    fit = trainer(toy, "default")
    fit.network.denoising_loss(fit.noise).backward()
    assert fit.network.adjacency.values.grad.any()
    assert all(part.grad is None for part in fit.network.classifier.parameters())


def test_dense_mode_runs_only_as_many_fits_as_memory_holds(toy, monkeypatch):
    model, memory = create_model("ssci", settings={"adjacency": "dense"}), SimpleNamespace()
    monkeypatch.setattr(psutil, "virtual_memory", lambda: memory)
    memory.available = 6e6
    assert model.fits_at_once(toy, jobs=8, device="cpu") == 2
    memory.available = 1e6
    with pytest.raises(SettingsError, match="Use the sparse adjacency"):
        model.fits_at_once(toy, jobs=8, device="cpu")


def test_the_best_validation_epoch_is_kept(toy, monkeypatch):
    def scores(epochs, auprcs):
        monkeypatch.setattr(
            "sscigene.models.neural.average_precision_score", lambda *_: next(auprcs)
        )
        model = create_model("ssci", settings={"epochs": epochs, "validation_share": 0.2})
        inputs = model.prepare(toy, seed=0, device="cpu")
        return model.fit(inputs, everything(toy), seed=0, report=ignore).scores

    peaked = scores(4, iter([0.1, 0.9, 0.2, 0.3]))
    assert (peaked == scores(2, iter([0.1, 0.2]))).all()
    assert (peaked != scores(4, iter([0.1, 0.2, 0.3, 0.4]))).any()


def test_missing_values_constant_columns_and_no_edges_still_train(toy):
    features = toy.features.mask(toy.features > 1.5).assign(**{"mutation:D": 0.1})
    fit = trainer(dataclasses.replace(toy, features=features, edges=toy.edges[:0]), "default")
    assert np.isfinite(fit.epoch()) and np.isfinite(fit.scores()).all()


def test_fused_dropout_equals_the_plain_one():
    values = torch.randn(500, 40, generator=torch.Generator().manual_seed(0), requires_grad=True)
    noise = Noise(3, "cpu")
    keep, following = noise.keep((500, 40), 0.3), noise.keep((500, 40), 0.3)
    assert keep.float().mean() == pytest.approx(0.7, abs=0.01)
    assert (keep & following).float().mean() == pytest.approx(0.49, abs=0.015)
    pair = relu_dropout_(values * 1, 0.3, Noise(3, "cpu")), values.relu() * keep / 0.7
    torch.testing.assert_close(*pair)
    torch.testing.assert_close(*(torch.autograd.grad(each.square().sum(), values) for each in pair))


def test_without_edges_ssci_still_learns_from_the_features(toy):
    alone, model = dataclasses.replace(toy, edges=toy.edges[:0]), create_model("ssci")
    inputs, half = model.prepare(alone, seed=0, device="cpu"), np.arange(120)
    scores = model.fit(inputs, everything(toy)[half], seed=0, report=ignore).scores
    assert roc_auc_score(toy.is_driver[120:], scores[120:]) > 0.8
