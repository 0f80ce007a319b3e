import shutil

import networkx as nx
import pytest
from playwright.sync_api import expect

from sscigene import (
    candidates,
    drug_sensitivity,
    edge_changes,
    enrichment,
    list_runs,
    load_dataset,
    shortlist,
    train,
)
from sscigene.analysis.enrichment import without_redundant
from sscigene.importing.examples import example_files
from sscigene.plots.drugs import strongest
from tests.dashboard.clicks import (
    click_node,
    click_point,
    click_row,
    download,
    expect_gene,
    go_to,
    saved,
    settle,
)


@pytest.fixture
def page(serve, browser):
    page = browser.new_page()
    page.address = serve()[0]
    return page


def choose(page, label, option):
    page.get_by_role("combobox", name=label).click()
    page.get_by_role("option", name=option, exact=True).click()
    settle(page)


def test_twenty_lung_candidates_are_exported_with_reasons_and_one_is_starred(
    real_run, page, browser
):
    page.goto(page.address)
    choose(page, "Cancer type", "Lung adenocarcinoma (LUAD)")
    choose(page, "Show", "Top 20")
    for title in ("Stable", "Not essential everywhere"):
        page.get_by_test_id("stButtonGroup").get_by_text(title, exact=True).click()
        settle(page)
    only = ["stable", "not-essential"]
    expected = candidates(real_run, hide_known=True, cancer="LUAD", only=only, top=20)
    found = download(page, "Download these 20 genes")
    assert (
        found[["gene", "reasons"]].values.tolist() == expected[["gene", "reasons"]].values.tolist()
    )

    click_row(page, 2, x=18)
    go_to(page, "Shortlist")
    assert (
        shortlist()
        == download(page, "Download the shortlist")["gene"].tolist()
        == [found["gene"][2]]
    )
    page.get_by_role("textbox", name="Your genes").fill("her2, 7157, nothing")
    page.keyboard.press("Control+Enter")
    assert set(download(page, "Download your hits")["gene"]) == {"ERBB2", "TP53"}

    other_tab = browser.new_page()
    other_tab.goto(page.address)
    expect(other_tab.get_by_role("button", name="Download these 100 genes")).to_be_visible()


def test_each_analysis_answers_its_main_click(real_run, page, browser, tmp_path):
    page.goto(f"{page.address}/gene?gene=YAP1")
    expect_gene(page, "YAP1")
    go_to(page, "Network")
    network = page.locator(".network")
    expect(network).to_have_attribute("data-genes", "11")
    partner = network.evaluate("box => Object.keys(box.network.getPositions())[1]")
    click_node(page, partner)
    expect(network).to_have_attribute("data-genes", "21")
    graph = nx.read_graphml(saved(page, page.get_by_role("button", name="GraphML")))
    assert len(graph) == 21 and graph.has_edge("YAP1", partner)
    click_node(page, partner)
    expect(network).to_have_attribute("data-genes", "11")
    assert saved(page, page.get_by_text("Save as PNG")).read_bytes().startswith(b"\x89PNG")

    go_to(page, "Enrichment")
    term = without_redundant(enrichment(real_run)).iloc[3]
    click_point(page, 3)
    expect(page.locator("strong", has_text=term["term"])).to_be_visible()
    assert saved(page, page.locator(".modebar-btn").first).read_text().startswith("<svg")
    click_row(page, 0)
    expect_gene(page, candidates(real_run, genes=term["genes"].split(";"))["gene"].iloc[0])

    go_to(page, "Drug sensitivity")
    pair = strongest(drug_sensitivity(real_run, 100).table).iloc[7]
    click_point(page, 7)
    expect(
        page.locator(".gtitle", has_text=f"{pair['gene']} and {pair['drug']}").first
    ).to_be_visible()

    go_to(page, "Centrality")
    assert len(download(page, "Download tests")) == 15

    go_to(page, "Report")
    report = saved(page, page.get_by_role("button", name="Download the report"))
    page.goto(shutil.copy(report, tmp_path / "report.html").as_uri())
    expect(page.locator(".js-plotly-plot")).to_have_count(9)


def test_the_learned_network_is_browsed(toy, page):
    run = train(toy, model="ssci", repeats=2, settings={"epochs": 60})
    page.goto(f"{page.address}/learned_network?gene=G5")
    network = page.locator(".network")
    expect(network).to_have_attribute("data-centre", "G5")
    partner = network.evaluate("box => Object.keys(box.network.getPositions())[1]")
    click_node(page, partner)
    expect(network).to_have_attribute("data-centre", partner)
    table = download(page, "Download table")
    genes = {*table["source"], *table["target"]}
    assert (
        partner in genes and table["change"].tolist() == edge_changes(run, genes)["change"].tolist()
    )
    page.get_by_role("tab", name="Heat map").click()
    expect(page.locator(".heatmaplayer image")).to_be_visible()


def test_a_cohort_is_uploaded_previewed_saved_and_trained_on(page):
    files = example_files()
    page.goto(f"{page.address}/data")
    page.get_by_role("tab", name="Build from").click()
    form = page.get_by_role("tabpanel", name="Build from")
    for label, name in {
        "Mutations": "mutations",
        "Expression": "expression",
        "Sample sheet": "samples",
    }.items():
        upload = {
            "name": f"<b>{name}.csv",
            "mimeType": "text/csv",
            "buffer": files[f"simulated-{name}.csv"],
        }
        form.get_by_test_id("stFileUploader").filter(has_text=label).locator(
            "input"
        ).set_input_files(upload)
        settle(page)
    form.get_by_role("textbox", name="Known genes").fill(files["positives.csv"].decode())
    form.get_by_role("textbox", name="Name", exact=True).fill("Mine")
    form.get_by_role("button", name="Preview").click()
    expect(page.get_by_text("<b>expression.csv: Read as normalised")).to_be_visible()
    page.get_by_role("button", name="Save as mine").click()
    page.get_by_role("link", name="Train on it").click()
    page.get_by_role("button", name="Start training").click()
    page.get_by_role("button", name="See candidates").click(timeout=90_000)
    expect(page.get_by_text("fusion on mine").first).to_be_visible()
    assert list_runs()[0].dataset.hashes() == load_dataset("mine").hashes()
