"""What makes each model the method that it is named after."""

import numpy as np
import pytest
import torch

from sscigene.models.base import Examples
from sscigene.models.graph_model import GraphModel
from sscigene.models.neural import Trainer
from sscigene.models.registry import MODELS, create_model, model_class
from sscigene.models.smg import Pretraining
from tests.support import ignore


def trainer(dataset, name, preset="paper", **settings):
    model = create_model(name, preset, settings)
    examples = Examples(np.arange(len(dataset)), dataset.is_driver)
    return Trainer(model, model.prepare(dataset, seed=0, device="cpu"), examples, 0)


@pytest.mark.parametrize("name", MODELS)
def test_every_paper_preset_trains(toy, name):
    short = {key: 2 for key in model_class(name).model_fields if key.endswith("epochs")}
    model, examples = (
        create_model(name, "paper", short),
        Examples(np.arange(99), toy.is_driver[:99]),
    )
    fit = model.fit(model.prepare(toy, seed=0, device="cpu"), examples, seed=0, report=ignore)
    assert fit.scores.shape == (len(toy),) and fit.scores.std() > 0


@pytest.mark.parametrize(("name", "moves_again"), [("ssci-2s", False), ("ssci-an", True)])
def test_in_the_ablations_only_the_denoiser_moves_the_edges(toy, name, moves_again):
    first, second = trainer(toy, name, "default"), trainer(toy, name, "default", weight_decay=0.5)
    second._examples = Examples(np.arange(len(toy)), ~toy.is_driver)
    history = []
    for _ in range(2):
        first.epoch(), second.epoch()
        assert torch.equal(first.network.adjacency.values, second.network.adjacency.values)
        history.append(first.network.learned_edges())
    assert (history[0]["after"] != history[0]["before"]).any()
    assert (history[0]["after"] != history[1]["after"]).any() == moves_again


def test_ssci_never_predicts_a_training_gene_from_its_own_label(toy):
    network, batch = trainer(toy, "ssci", "default").network, np.arange(0, len(toy), 2)
    network.influence.data.fill_(1)

    def logits(is_driver):
        network.observe(Examples(np.arange(len(toy)), is_driver))
        return network.logits(torch.tensor(batch), None)

    inside, outside = toy.is_driver.copy(), toy.is_driver.copy()
    inside[[0, 2]], outside[[5, 7]] = [False, True], [False, True]
    assert torch.equal(logits(toy.is_driver), logits(inside))
    assert not torch.equal(logits(toy.is_driver), logits(outside))


@pytest.mark.parametrize("layers", [1, 4])
def test_deep_lc_has_the_papers_layers_and_schedule(toy, layers):
    network = trainer(toy, "deep-lc", layers=layers).network
    assert len(network.encoder.layers) == layers
    assert [(c.out_channels, *c.kernel_size) for c in network.convolutions[::3]] == [
        (filters, 3) for filters in (32, 64, 32, 16)
    ]
    assert all(isinstance(norm, torch.nn.BatchNorm1d) for norm in network.convolutions[1::3])
    assert [network.model.rate_factor(epoch) for epoch in range(50)] == [1] * 40 + [0.1] * 10


def test_mtgcn_learns_links_and_the_balance_of_its_tasks(toy):
    fit = trainer(toy, "mtgcn")
    assert fit.network.inputs.features.shape[1] == 6 + 16
    fit.epoch()
    assert fit.network.for_links.weight.grad.any() and (fit.network.task_scales != 0.5).all()


def test_smg_learns_without_labels_and_folds_leave_its_encoder_alone(toy):
    model = create_model("smg")
    pretraining = Pretraining(model, GraphModel.prepare(model, toy, seed=0, device="cpu"), 0)
    losses = [pretraining.step() for _ in range(60)]
    assert np.mean(losses[-10:]) < 0.95 * np.mean(losses[:3])

    fit = trainer(toy, "smg", "default", pretraining_epochs=1)
    fit.epoch()
    tuned, shared = (
        e.layers[0].linear.weight for e in (fit.network.encoder, fit.network.inputs.encoder)
    )
    assert not torch.equal(tuned, shared)
