import pandas as pd
import psutil
import pytest
from playwright.sync_api import expect

from sscigene import candidates, list_runs, train
from sscigene.analysis.subnetworks import subnetwork
from tests.dashboard.clicks import click_node, click_row, download, expect_gene
from tests.support import toy_dataset


def test_from_first_launch_to_a_csv_by_way_of_a_network_node(serve, browser):
    address, _ = serve()
    page = browser.new_page()
    page.goto(address)
    expect(page.get_by_text("It goes on if you close this tab")).to_be_visible()
    page.close()

    page = browser.new_page()
    page.goto(address)
    expect(page.get_by_role("heading", name="Candidates")).to_be_visible(timeout=120_000)
    expect(page.get_by_text("ranking is better than")).to_be_visible()
    (run,) = list_runs()
    top = candidates(run, hide_known=True, top=100)["gene"].tolist()

    click_row(page, 1)
    expect_gene(page, top[1])
    partner = subnetwork(run, [top[1]], expand=[top[1]]).genes["gene"].iloc[1]
    click_node(page, partner)
    expect_gene(page, partner)
    assert f"gene={partner}" in page.url and f"run={run.name}" in page.url
    page.get_by_role("button", name=f"Back to {top[1]}").click()
    expect_gene(page, top[1])
    click_node(page, partner)
    expect_gene(page, partner)
    page.go_back()
    expect_gene(page, top[1])

    page.get_by_role("button", name="Back to candidates").click()
    assert download(page, "Download these 100 genes")["gene"].tolist() == top
    pd.testing.assert_frame_equal(download(page, "Download all")[[*run.ranking]], run.ranking)


@pytest.mark.parametrize("launcher", ["sscigene", "streamlit"])
def test_a_bookmark_opens_on_a_new_server_that_listens_on_loopback(serve, browser, launcher):
    older = train(toy_dataset(names=["<b>x</b> *y*"]), model="degree")
    train("starter", model="degree")
    address, server = serve(launcher)
    sockets = psutil.Process(server.pid).net_connections()
    assert {each.laddr.ip for each in sockets if each.status == "LISTEN"} == {"127.0.0.1"}

    page = browser.new_page()
    page.goto(f"{address}/gene?run={older.name}&gene=<b>x</b> *y*")
    expect_gene(page, "<b>x</b> *y*")
    page.get_by_role("link", name="Candidates").click()
    expect(page.get_by_role("button", name="Download all 240")).to_be_visible()
    page.get_by_role("link", name="Train").click()
    click_row(page, 0)
    expect(page.get_by_role("button", name="Download all 8,")).to_be_visible()


def test_a_comparison_is_started_and_read_in_the_browser(serve, browser):
    address, _ = serve()
    page = browser.new_page()
    page.goto(f"{address}/compare")
    expect(page.get_by_text("Takes roughly")).to_be_visible()
    page.get_by_role("button", name="Start comparison").click()
    expect(page.get_by_text("better than simply counting network partners")).to_be_visible(
        timeout=200_000
    )
    expect(page.get_by_role("heading", name="ROC curve")).to_be_visible()
    assert set(download(page, "Download table")["model"]) == {"fusion", "ssci", "degree"}
