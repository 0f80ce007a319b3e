import io
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pandas as pd
import pytest

from sscigene import SscigeneError, candidates, shortlist, star, train
from sscigene.analysis.candidates import FILTERS
from sscigene.analysis.robustness import bias_checks
from sscigene.spreadsheets import to_csv


def test_known_facts_are_right_for_well_known_genes(real_run):
    table = candidates(real_run).set_index("gene")
    assert table.loc[["TP53", "OR51E2"], "ncg"].tolist() == [
        "canonical driver",
        "not listed",
    ]
    assert table.loc[["RPL3", "KRAS"], "essential"].tolist() == ["common essential", "not listed"]
    assert "afatinib" in table.loc["ERBB2", "drugs"]
    assert table.loc["TTN", "coding_length"] > 100_000 and table.loc["CTNNB1", "loeuf"] < 0.2


def test_what_is_not_downloaded_never_reads_as_no():
    run = train("starter", model="degree")
    saved = pd.read_csv(io.BytesIO(to_csv(candidates(run, top=50))))
    assert set(saved[["ncg", "essential", "drugs"]].to_numpy().ravel()) == {"not downloaded"}
    assert saved[["drug_count", "loeuf", "among_like_fame"]].isna().all(axis=None)
    with pytest.raises(SscigeneError, match="needs a download"):
        candidates(run, only=["not-essential"])


def test_every_filter_narrows_and_they_combine(real_run):
    assert all(len(candidates(real_run, only=[name])) < 13_627 for name in FILTERS)
    only = ["stable", "not-essential"]
    shown = candidates(real_run, hide_known=True, cancer="LUAD", only=only, top=20)
    assert len(shown) == 20 and (shown["reasons"] != "").all()
    assert (shown["rank_high"] <= 2 * shown["rank"] + 25).all()
    assert (candidates(real_run, evidence="mutation")["from_mutation"] > 0).all()
    hits = candidates(real_run, genes=["her2", "7157", "no such gene"])
    assert set(hits["gene"]) == {"ERBB2", "TP53"}


def test_drivers_touched_match_the_edge_list(real_run):
    dataset, gene = real_run.dataset, candidates(real_run, genes=["YAP1"]).iloc[0]
    edges = dataset.edges[["source", "target"]]
    partners = set(edges[(edges == gene.name).any(axis="columns")].to_numpy().ravel()) - {gene.name}
    drivers = set(dataset.genes.iloc[list(partners)].query("label == 'driver'")["gene"])
    assert gene["driver_partners"] == len(drivers)
    assert set(gene["drivers_touched"].split()) < drivers


def test_a_hub_is_flagged_if_it_is_ordinary_among_hubs_or_has_no_peer():
    degree = pd.Series(np.arange(3000.0))
    scores = degree.copy()
    scores[2850] = 5000
    unknown = degree * np.nan
    checks = bias_checks(scores, {"degree": degree, "length": unknown, "fame": unknown})
    assert checks["caution"][[2850, 2851, 10, 2999]].tolist() == ["", "hub", "", "hub"]
    assert checks["among_like_degree"][2850] == 1


def test_only_other_methods_on_the_same_question_count_as_agreement(toy):
    run = train(toy, repeats=2)
    train(toy, repeats=2, seed=1), train(toy, model="degree"), train(toy, model="knn", cancer="A")
    assert not candidates(run)["other_runs"].any()
    other = train(toy, model="knn", repeats=2)
    table = candidates(run)
    assert set(table["gene"][table["runs_agreeing"] == 1]) == set(other.ranking["gene"][:12])


def test_stars_from_many_tabs_at_once_are_all_kept():
    genes = [f"G{number}" for number in range(20)]
    with ThreadPoolExecutor(8) as pool:
        list(pool.map(star, genes))
    star(genes[:5], on=False)
    assert sorted(shortlist()) == sorted(genes[5:])
