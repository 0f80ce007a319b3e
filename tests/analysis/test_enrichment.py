import io
import json
import threading
import time
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import parse_qs, urlsplit

import numpy as np
import pandas as pd
import pytest
from scipy.stats import false_discovery_control, fisher_exact

from sscigene import SscigeneError, enrich_list, enrich_online, enrichment, train
from sscigene.analysis import enrichr_service
from sscigene.analysis.enrichment import ENRICHR_COLUMNS
from sscigene.analysis.ranked_genes import gene_set
from sscigene.cli import main


def test_like_enrichr_reproduces_every_row_of_the_site(shared, mirror, capsys):
    folder = shared / "benchmark" / "enrichr"
    arguments = [str(folder / "genes.txt"), "--library", "KEGG_2021_Human", "--like-enrichr"]
    assert main(["enrich", *arguments]) == 0
    found = pd.read_csv(io.StringIO(capsys.readouterr().out), index_col=0).sort_index()
    site = pd.read_csv(folder / "KEGG_2021_Human_result.tsv", sep="\t", index_col=0).sort_index()
    for table in (found, site):
        table["Genes"] = table["Genes"].str.split(";").map(sorted)
    pd.testing.assert_frame_equal(found, site, rtol=1e-3, atol=0, check_dtype=False)


@pytest.mark.parametrize("seed", range(3))
def test_the_default_is_fishers_test_on_eligible_genes_corrected_over_all_terms(
    toy, tmp_path, seed
):
    run, rng = train(toy, model="degree"), np.random.default_rng(seed)
    names = [*toy.genes["gene"], "ELSEWHERE"]
    sets = {f"set {n}": set(rng.choice(names, rng.integers(2, 40))) for n in range(40)}
    lines = ("\t".join([term, "", *map(str.lower, genes)]) for term, genes in sets.items())
    (gmt := tmp_path / "own.gmt").write_text("My sets\r\n\r\n" + "\r\n".join(lines))
    query, eligible = set(gene_set(run, 15).genes), set(toy.genes["gene"][~toy.is_driver])

    def p_value(genes):
        cells = [[len(a & b) for a in (genes, eligible - genes)] for b in (query, eligible - query)]
        return fisher_exact(cells, "greater").pvalue

    expected = pd.Series({t: p_value(g & eligible) for t, g in sets.items() if g & eligible})
    fdr = pd.Series(false_discovery_control(expected), expected.index)
    table = enrichment(run, 15, library=gmt).set_index("term")
    assert 0 < len(table) == sum(bool(genes & query) for genes in sets.values()) < len(expected)
    assert table["p_value"].tolist() == pytest.approx(expected[table.index].tolist())
    assert table["fdr"].tolist() == pytest.approx(fdr[table.index].tolist())


def test_built_in_go_works_offline_folds_terms_and_names_what_it_left_out():
    table, left_out = enrich_list(["mlh1", "4436", "MSH6", "PMS2", "MLL2", "xyz"], data="starter")
    assert left_out == ["MLL2", "xyz"]
    assert table.set_index("term").loc["mismatch repair (GO:0006298)", "overlap"] == 4
    assert table["like"].nunique() < len(table) / 3 and table["like"].isin(table["term"]).all()


def test_no_hit_is_an_empty_table_and_an_unknown_library_a_message(tmp_path):
    (gmt := tmp_path / "own.gmt").write_text("a\t\tKRAS\tNRAS\n")
    assert enrich_list(["TP53"], gmt)[0].empty
    with pytest.raises(SscigeneError, match="GO_BP"):
        enrich_list(["TP53"], "KEGG")


@pytest.fixture
def enrichr(monkeypatch):
    """A local server that speaks Enrichr's protocol; `state` sets its answer to the export."""
    state = {"status": 200, "delay": 0, "posted": b""}
    state["table"] = (
        "\t".join(ENRICHR_COLUMNS) + "\nCell cycle\t1/9\t0.01\t0.02\t0\t0\t5\t23\tTP53\n"
    )

    class Handler(BaseHTTPRequestHandler):
        def answer(self, text, status=200):
            self.send_response(status)
            self.end_headers()
            self.wfile.write(text.encode())

        def do_POST(self):
            state["posted"] = self.rfile.read(int(self.headers["Content-Length"]))
            self.answer(json.dumps({"userListId": 42}), 200 if self.path == "/addList" else 404)

        def do_GET(self):
            if self.path == "/datasetStatistics":
                return self.answer(json.dumps({"statistics": [{"libraryName": "KEGG"}]}))
            state["query"] = parse_qs(urlsplit(self.path).query)
            time.sleep(state["delay"])
            return self.answer(state["table"], state["status"])

    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        threading.Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
        monkeypatch.setenv("SSCIGENE_ENRICHR", f"http://127.0.0.1:{server.server_port}")
        yield state
        server.shutdown()


def test_the_live_service_gets_the_list_only_for_a_library_that_it_has(enrichr):
    with pytest.raises(SscigeneError, match="not sent"):
        enrich_online(["TP53"], "nothing")
    assert enrichr["posted"] == b""
    assert enrich_online(["TP53", "KRAS"], "KEGG")["Term"].tolist() == ["Cell cycle"]
    assert b'name="list"\r\n\r\nTP53\nKRAS' in enrichr["posted"]
    assert (enrichr["query"]["userListId"], enrichr["query"]["backgroundType"]) == (
        ["42"],
        ["KEGG"],
    )
    for enrichr["table"] in ("", "\t".join(ENRICHR_COLUMNS)):
        assert enrich_online(["TP53"], "KEGG").empty


@pytest.mark.parametrize(
    ("fault", "message"),
    [
        ({"status": 500}, "answered 500"),
        ({"delay": 2}, "did not answer"),
        ({"table": "<html>Down for maintenance</html>"}, "not in the form"),
    ],
)
def test_a_failing_service_gets_a_plain_message(enrichr, monkeypatch, fault, message):
    monkeypatch.setattr(enrichr_service, "_TIMEOUT_SECONDS", 1)
    enrichr.update(fault)
    with pytest.raises(SscigeneError, match=message):
        enrich_online(["TP53"], "KEGG")
