import pytest

from sscigene import candidates, load_dataset, train
from sscigene.analysis.candidates import stands_out_in
from sscigene.analysis.confidence import confidence_in_words
from sscigene.analysis.ranked_genes import match_genes


@pytest.fixture(scope="module")
def run(tmp_path_factory):
    return train("starter", model="degree", cancer="BRCA", out=tmp_path_factory.mktemp("run"))


def test_filters_combine_and_keep_the_order(run):
    shown = candidates(run, hide_known=True, cancer="luad", top=30)
    assert len(shown) == 30 and shown["rank"].is_monotonic_increasing
    assert set(shown["status"]) == {"Candidate"}
    status = candidates(run).set_index("gene")["status"]
    assert status[["GATA3", "VHL"]].tolist() == ["Known driver", "Driver of other cancers"]


def test_search_takes_names_aliases_and_odd_text(run):
    assert "ERBB2" in candidates(run, search=" her2")["gene"].tolist()
    assert "HDAC1" in candidates(run, search="Histone Deacet")["gene"].tolist()
    assert candidates(run, search="(.*[").empty
    assert match_genes(run, "2064") == ["ERBB2"]


def test_the_cancer_filter_finds_tissue_markers_not_housekeeping_genes():
    starter = load_dataset("starter")
    found = set(starter.genes["gene"][stands_out_in(starter, "LIHC")])
    assert {"ALB", "APOA1"} <= found and not {"ACTB", "RPL3"} & found


def test_only_a_real_gain_over_degree_is_called_better(run, toy):
    assert "not clearly better than" in confidence_in_words(run)
    learned = train(toy, model="gcn", repeats=2, settings={"epochs": 30})
    assert "is better than" in confidence_in_words(learned)
