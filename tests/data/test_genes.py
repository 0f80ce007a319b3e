import pandas as pd
import pytest

from sscigene.data.genes import (
    BUNDLED,
    current_symbols,
    find_genes,
    gene_ontology,
    identify,
    name_genes,
)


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
    genes = gene_ontology("BP").set_index("term")["gene"]
    mismatch = set(genes["mismatch repair (GO:0006298)"])
    assert {"MLH1", "MSH2", "PMS2"} <= mismatch < set(genes["DNA repair (GO:0006281)"])


def test_bundled_data_stays_small():
    assert sum(file.stat().st_size for file in BUNDLED.rglob("*")) < 10e6


@pytest.mark.parametrize(
    ("identifier", "gene"),
    [
        *((form, "TP53") for form in ("7157.0", "tp53 (7157)", "TP53|7157", "?|7157", "P04637-2")),
        ("MLL2|8085", "KMT2D"),
        *((date, "SEPTIN9") for date in ("9-Sep", "09-sept", "Sep-09", "2024-09-09 00:00:00")),
        ("2-Sep", "SEPTIN2"),
        ("15-Sep", "SELENOF"),
        ("5-Mar", "MARCHF5"),
    ],
)
def test_identifiers_as_programs_and_spreadsheets_write_them(identifier, gene):
    assert current_symbols([identifier]).item() == gene


def test_an_ambiguous_identifier_names_its_meanings_and_gets_no_gene():
    table = identify(["1-Mar", "MLL2", "nothing", "her2"])
    assert current_symbols(["MARK-5"]).isna().all()  # not the fifth of March
    assert table["gene"].fillna("").tolist() == ["", "", "", "ERBB2"]
    assert table["read_as"].tolist() == [
        "ambiguous: MARCHF1 or MTARC1",
        "ambiguous: KMT2B or KMT2D",
        "not recognised",
        "old symbol or alias",
    ]
