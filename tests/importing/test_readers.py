import gzip
import io
import re

import networkx as nx
import numpy as np
import pandas as pd
import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from sscigene import SscigeneError
from sscigene.data import text_files
from sscigene.data.gene_lists import parse_gene_list, read_gene_list
from sscigene.data.genes import is_recognised
from sscigene.data.tables import open_table
from sscigene.importing.features import read_features
from sscigene.importing.networks import read_network

EDGES = "gene1,gene2,weight\nTP53,MDM2,0.9\nEGFR,GRB2,0.75\nKRAS,BRAF,1.5\nTP53,EP300,0.25\n"
VALUES = "gene,up,down\nTP53,0.5,-1.25\nEGFR,,2\nKRAS,1500.5,0\nMYC,3,4.5\n"

SAVED_AS = {
    "plain": lambda text: text,
    "tabs": lambda text: text.replace(",", "\t"),
    "semicolons": lambda text: text.replace(",", ";").replace(".", ","),
    "windows": lambda text: "\ufeff" + text.replace("\n", "\r\n"),
    "old mac": lambda text: text.replace("\n", "\r"),
    "title": lambda text: "Table S2, from our screen\n\n" + text,
    "padded title": lambda text: "Table S2,,\n,,\n" + text + ",,\n",
    "comments": lambda text: "# made by hand, in May\n" + text + "# the end\n",
    "empty rows": lambda text: text.replace("\n", "\n\n"),
    "spaces": lambda text: text.replace(",", " , "),
    "quotes": lambda text: re.sub(r"([^,\n]+)", r'"\1"', text),
    "joined": lambda text: text + text,
    "row numbers": lambda t: pd.read_csv(io.StringIO(t)).to_csv(),
}


def edges_of(path, **options):
    return set(read_network(path, **options).links.itertuples(index=False, name=None))


def values_of(path):
    return read_features(path, is_recognised).values


@pytest.mark.parametrize("rewrite", SAVED_AS.values(), ids=SAVED_AS)
def test_a_table_reads_the_same_however_it_was_saved(write, rewrite):
    assert edges_of(write("a.csv", rewrite(EDGES))) == edges_of(write("b.csv", EDGES))
    found = values_of(write("c.csv", rewrite(VALUES)))
    assert found.index.tolist() == ["TP53", "EGFR", "KRAS", "MYC"]
    np.testing.assert_array_equal(found, [[0.5, -1.25], [np.nan, 2], [1500.5, 0], [3, 4.5]])


@settings(suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(
    numbers=st.lists(st.floats(-1e6, 1e6, width=32), min_size=6, max_size=6),
    kind=st.sampled_from(["csv", "tsv.gz", "xlsx", "parquet", "transposed", "r"]),
)
def test_any_numbers_survive_any_format(tmp_path, numbers, kind):
    table = pd.DataFrame(np.reshape(numbers, (3, 2)), ["TP53", "EGFR", "KRAS"], ["up", "down"])
    path = tmp_path / f"values.{kind}"
    {
        "csv": table.to_csv,
        "tsv.gz": lambda path: table.to_csv(path, sep="\t"),
        "xlsx": lambda path: table.to_excel(path, startrow=2, startcol=1),
        "parquet": table.to_parquet,
        "transposed": table.T.to_csv,
        "r": lambda path: table.to_csv(path, sep=" ", index_label=False),
    }[kind](path)
    found = values_of(path)
    assert list(found.index) == list(table.index) and list(found) == [
        "features:up",
        "features:down",
    ]
    np.testing.assert_allclose(found, table, rtol=1e-6, atol=1e-30)


@pytest.mark.parametrize(
    "text",
    [
        "TP53 MDM2\nEGFR GRB2\n",
        "from\tto\nTP53\tMDM2\nEGFR\tGRB2\n",
        "Protein A,Protein B,pubmed\nTP53,MDM2,123456\nEGFR,GRB2,234567\n",
        "TP53\tbinds\tMDM2\nEGFR\tbinds\tGRB2\n",
    ],
)
def test_edge_lists_with_and_without_a_header(write, text):
    assert edges_of(write("edges.txt", text)) == {("TP53", "MDM2", 1), ("EGFR", "GRB2", 1)}


@pytest.mark.parametrize(
    ("text", "edges"),
    [
        (
            "yA yB 900\nyA yC 700\nyA yD 720\n",
            {("yA", "yB", 900), ("yA", "yC", 700), ("yA", "yD", 720)},
        ),
        ("7157,4193,binds\n1956,2885,binds\n", {("7157", "4193", 1), ("1956", "2885", 1)}),
        ("7157,4193,7\n1956,2885,3\n", {("7157", "4193", 7), ("1956", "2885", 3)}),
        (
            "protein1 protein2 combined_score\n10090.P1 10090.P2 900\n",
            {("10090.P1", "10090.P2", 0.9)},
        ),
    ],
)
def test_whole_weights_are_not_taken_for_entrez_ids(write, text, edges):
    assert edges_of(write("edges.txt", text)) == edges


def test_real_network_files(shared):
    folder = shared / "formats"
    links = folder / "9606.protein.links.full.v11.5.txt.gz"
    scores = pd.read_csv(links, sep=" ")["combined_score"]
    assert len(edges_of(links, min_confidence=0)) == len(scores)
    assert sorted(w for *_, w in edges_of(links)) == sorted(scores[scores >= 400] / 1000)
    site = pd.read_csv(folder / "string_interactions.tsv", sep="\t")
    strong = site.query("combined_score >= 0.9").iloc[:, [0, 1, -1]].itertuples(index=False)
    assert edges_of(folder / "string_interactions.tsv", min_confidence=0.9) == {*map(tuple, strong)}
    with pytest.raises(SscigeneError, match="one column of genes"):
        read_network(folder / "tcga_laml.maf.gz")
    (cpdb,) = shared.glob("mirror/**/CPDB_v34.tsv")  # packed despite its name, with row numbers
    assert len(read_network(cpdb).links) == 504_378
    biogrid = read_network(folder / "BIOGRID-GENE-111808-4.4.214.tab3.txt")
    assert len(biogrid.links) == 135 and "22 interactions with other" in biogrid.notes[0]
    assert len(read_network(folder / "BINDhuman.sif").links) == 38_706  # nine rows lack a gene


def test_sif_graphml_and_consensuspathdb(write):
    triangle = {("A", "B", 1), ("A", "C", 1)}
    assert edges_of(write("a.sif", "A pp B C\nD\n")) == triangle
    graph = nx.Graph([(1, 2, {"weight": 0.5})])
    nx.set_node_attributes(graph, {1: "TP53", 2: "MDM2"}, "name")
    assert edges_of(write("a.graphml", "".join(nx.generate_graphml(graph)))) == {
        ("TP53", "MDM2", 0.5)
    }
    cpdb = (
        "#  ConsensusPathDB (version 35) list of human protein interactions\n"
        "#  source_databases\tinteraction_publications\tinteraction_participants__uniprot_entry\t"
        "interaction_participants__genename\tinteraction_confidence\n"
        "HPRD\t1,2\tx,y,z\tA,B,C\t1\nHPRD\t\tx,y\tA,D\t0.2\nHPRD\t3\tx,y\tA,E\tNA\nPDB\t4\tx\tA\t1\n"
    )
    assert edges_of(write("ConsensusPathDB_human_PPI", cpdb)) == triangle | {("B", "C", 1)}


@pytest.mark.parametrize(
    ("read", "name", "content", "message"),
    [
        (edges_of, "a.csv", EDGES.replace("0.75", "-0.75"), "Line 3 .* EGFR to GRB2 is negative"),
        (edges_of, "a.csv", EDGES.replace("0.75", ""), "Line 3 .* missing"),
        (edges_of, "a.csv", "TP53\nEGFR\n", "two columns"),
        (edges_of, "a.graphml", "<graphml>", "Cannot read a.graphml"),
        (edges_of, "a.h5", "text", "Cannot read"),
        (values_of, "a.csv", VALUES.replace("4.5", "high"), "Line 5 .* 'down': 'high' is not a"),
        (values_of, "a.csv", VALUES + "tp53,1,1\n", "TP53 twice .* 2 and 6"),
        (values_of, "a.csv", VALUES + "ALK,1,1,5\n", "Line 6 .* column 4"),
        (values_of, "a.csv", VALUES.replace("down", "up"), "two measurements named 'up'"),
        (values_of, "a.csv", VALUES.partition("\n")[2], "needs a header"),
        (values_of, "a.tsv", "gene\tn\nTP53\t1,234\nEGFR\t12\n", "decimal or a thousand"),
        (values_of, "a.csv", VALUES.encode("utf-16"), "not UTF-8"),
        (values_of, "a.csv.gz", gzip.compress(VALUES.encode())[:30], "cut short"),
        (values_of, "a.xlsx", VALUES, "not a .xlsx"),
        (values_of, "a.parquet", VALUES, "Cannot read"),
        (values_of, "a.csv", "\n\n", "no table"),
        (values_of, "a.csv", "gene,up\n", "no rows"),
    ],
    ids=lambda value: value if isinstance(value, str) and len(value) < 30 else "",
)
def test_a_bad_file_is_refused_with_the_cause_and_the_place(write, read, name, content, message):
    with pytest.raises(SscigeneError, match=message):
        read(write(name, content))


def test_limits_count_the_unpacked_size(write, monkeypatch):
    packed = write("a.csv.gz", gzip.compress(b"TP53,MDM2\n" * 300_000))
    with pytest.raises(SscigeneError, match="more than 2 MB"):
        open_table(packed, 2_000_000)
    monkeypatch.setattr(text_files, "MOST_SMALL_BYTES", 1_000_000)
    with pytest.raises(SscigeneError, match="the limit"):
        read_gene_list(packed)
    with pytest.raises(SscigeneError, match="250,000 entries"):
        parse_gene_list("TP53\n" * 250_001)
    monkeypatch.setattr("sscigene.importing.edge_lists.MOST_EDGES", 1000)
    with pytest.raises(SscigeneError, match="1,000 edges"):
        read_network(packed)
    wide = "gene," + ",".join(f"m_{n}" for n in range(5001)) + "\nTP53" + ",1" * 5001
    with pytest.raises(SscigeneError, match="5,000 measurements"):
        values_of(write("wide.csv", wide))


@pytest.mark.parametrize(
    "text",
    [
        "TP53 KRAS EGFR",
        "TP53, KRAS,\nEGFR",
        "TP53;KRAS;EGFR;TP53",
        "# ours\n\n TP53 \r\nKRAS\tEGFR",
        "Our hits, ranked\nrank,Gene Symbol,score\n1,TP53,9\n2,KRAS,8\n3,EGFR,7",
        "1\tTP53\t0.5\n2\tKRAS\t0.4\n3\tEGFR\t0.3",
        "TP53,tumour protein\nKRAS,small GTPase\nEGFR,a receptor",
    ],
)
def test_a_gene_list_however_it_is_laid_out(text):
    assert parse_gene_list(text) == ["TP53", "KRAS", "EGFR"]


def test_a_title_is_not_mined_for_genes_and_ids_in_brackets_stay_whole():
    found = parse_gene_list("My best set of hits\nTP53 (7157)\nKRAS (3845) EGFR\nALK")
    assert parse_gene_list("TP53\nIDS\nALK") == ["TP53", "IDS", "ALK"]
    assert found == ["My best set of hits", "TP53 (7157)", "KRAS (3845)", "EGFR", "ALK"]
