import io

import networkx as nx
import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st

from sscigene import (
    SscigeneError,
    centrality,
    centrality_tests,
    edge_changes,
    paths_to_drivers,
    subnetwork,
    train,
)
from sscigene.graph.centrality import centralities
from tests.support import toy_dataset


def graph_of(dataset):
    graph = nx.from_scipy_sparse_array(dataset.adjacency)
    return nx.relabel_nodes(graph, dataset.genes["gene"].to_dict())


@given(size=st.integers(5, 70), density=st.floats(0.03, 0.4), seed=st.integers(0, 999))
def test_centralities_match_networkx_even_on_a_broken_graph(size, density, seed):
    graph = nx.gnp_random_graph(size, density, seed)
    graph.add_edge(0, 1)
    found = centralities(nx.to_scipy_sparse_array(graph))
    expected = {
        "degree": dict(graph.degree),
        "betweenness": nx.betweenness_centrality(graph),
        "closeness": nx.closeness_centrality(graph),
        "pagerank": nx.pagerank(graph, tol=1e-10, max_iter=1000),
    }
    if nx.is_connected(graph):
        expected["eigenvector"] = nx.eigenvector_centrality_numpy(graph)
    for name, values in expected.items():
        assert found[name].tolist() == pytest.approx(list(values.values()), abs=1e-5), name


def test_sampled_centralities_stay_close_to_exact_ones():
    adjacency = nx.to_scipy_sparse_array(nx.barabasi_albert_graph(1500, 5, seed=0))
    exact, sampled = centralities(adjacency), centralities(adjacency, most_sources=300)
    assert sampled["betweenness"].corr(exact["betweenness"]) > 0.99
    assert sampled["betweenness"].sum() == pytest.approx(exact["betweenness"].sum(), rel=0.02)
    assert (sampled["closeness"] / exact["closeness"] - 1).abs().max() < 0.05


def test_group_effects_match_a_count_of_pairs(toy):
    table = centrality(train(toy, model="degree"), 20)
    assert table["group"].value_counts()["Chosen genes"] == 20
    row = centrality_tests(table).iloc[0]
    left, right = (table["degree"][table["group"] == row[side]] for side in ("group", "against"))
    assert row["effect"] == pytest.approx(np.sign(np.subtract.outer([*left], [*right])).mean())


def test_paths_are_shortest_and_lead_to_the_nearest_drivers(toy):
    run, graph = train(toy, model="degree"), graph_of(toy)
    for gene in ("G1", "G5", "G77"):
        paths = paths_to_drivers(run, gene)
        steps = nx.shortest_path_length(graph, gene)
        drivers = set(toy.genes["gene"][toy.is_driver]) - {gene}
        assert paths["steps"].tolist() == sorted(steps[driver] for driver in drivers)[:5]
        assert all(nx.is_path(graph, path) and path[0] == gene for path in paths["path"])


def test_an_expanded_subnetwork_survives_graphml_with_odd_names():
    toy = toy_dataset(names=["<b>x</b> & y"])
    run, whole = train(toy, model="degree"), graph_of(toy)
    part = subnetwork(run, ["<b>x</b> & y"], expand=["<b>x</b> & y"], partners=3)
    assert len(part.genes) == 4 and part.genes["rank"].iloc[1:].is_monotonic_increasing
    saved = nx.read_graphml(io.BytesIO(part.graphml()))
    assert {*map(frozenset, saved.edges)} == {*map(frozenset, whole.subgraph(saved).edges)}
    assert saved.nodes["<b>x</b> & y"]["status"] == "Known driver"
    assert len(subnetwork(run, ["G1"], expand=["G2"]).genes) == 1


def test_edge_changes_are_named_and_only_consistent_ones_hold(toy):
    run = train(toy, model="ssci", repeats=2, settings={"epochs": 100})
    table = edge_changes(run)
    assert {"strengthened", "weakened", "added"} <= set(table["kind"])
    assert (table["before"] == 1).sum() == len(toy.edges)
    assert (table.query("kind == 'weakened'")["after"] < 1).all()
    assert 0 < table["holds"].mean() < 1 and table.query("holds")["agreement"].min() >= 0.9
    some = edge_changes(run, 60)
    assert len(some) and pd.concat([some["source"], some["target"]]).nunique() <= 60
    with pytest.raises(SscigeneError, match="does not learn"):
        edge_changes(train(toy, model="degree"))
