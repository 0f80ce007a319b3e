import pandas as pd
import pytest

from sscigene.data.genes import BUNDLED, current_symbols, find_genes, gene_ontology, name_genes


@pytest.mark.parametrize(
    "text",
    ["TP53", " tp53 ", "p53", "7157", "P04637", "ensg00000141510.17", "9606.ENSP00000269305"],
)
def test_any_identifier_finds_its_gene(text):
    assert find_genes(text) == ["TP53"]


def test_a_symbol_wins_over_an_alias_and_an_ambiguous_alias_is_not_guessed():
    assert find_genes("MET") == ["MET"]
    assert find_genes("MLL2") == ["KMT2B", "KMT2D"]
    assert current_symbols(["MLL2", "nonsense", "SEPT9"]).fillna("?").tolist() == [
        "?",
        "?",
        "SEPTIN9",
    ]


def test_rows_never_merge_under_one_symbol():
    names = pd.Series(["HER2", "ERBB2", "p53", "mystery"])
    assert name_genes(names).tolist() == ["HER2", "ERBB2", "TP53", "mystery"]


def test_a_stable_id_settles_an_ambiguous_name():
    assert name_genes(pd.Series(["MLL2"]), pd.Series(["ENSG00000167548"])).item() == "KMT2D"


def test_go_terms_hold_their_well_known_genes():
    terms = gene_ontology().set_index("name")
    assert {"MLH1", "MSH2", "PMS2"} <= set(terms.loc["mismatch repair", "genes"])
    assert set(terms.loc["mismatch repair", "genes"]) < set(terms.loc["DNA repair", "genes"])
    assert set(terms["branch"]) == {"BP", "MF", "CC"}


def test_bundled_data_stays_small():
    assert sum(file.stat().st_size for file in BUNDLED.rglob("*")) < 10e6
