import pandas as pd
from playwright.sync_api import expect


def settle(page):
    page.wait_for_timeout(400)
    expect(page.get_by_test_id("stApp")).to_have_attribute("data-test-script-state", "notRunning")
    page.wait_for_timeout(300)  # a grid takes clicks only once it has measured itself


def click_row(page, row, x=130):
    table = page.get_by_test_id("stDataFrame").first
    expect(table.locator("canvas").first).to_be_visible()
    settle(page)
    table.hover(position={"x": x, "y": 52 + 35 * row})
    table.click(position={"x": x, "y": 52 + 35 * row}, delay=50)


def click_node(page, gene):
    network = page.locator(".network")
    expect(network).not_to_have_attribute("data-genes", "")
    settle(page)
    position = "(box, id) => box.network.canvasToDOM(box.network.getPosition(id))"
    network.click(position=network.evaluate(position, gene))


def click_point(page, number):
    settle(page)
    box = page.locator(".scatterlayer .point").nth(number).bounding_box()
    middle = box["x"] + box["width"] / 2, box["y"] + box["height"] / 2
    page.mouse.move(*middle, steps=3)
    page.wait_for_timeout(200)
    page.mouse.click(*middle, delay=50)


def go_to(page, title):
    page.get_by_test_id("stSidebarNav").get_by_text(title, exact=True).click()
    expect(page.get_by_role("heading", name=title, exact=True)).to_be_visible()
    settle(page)


def expect_gene(page, gene):
    expect(page.get_by_role("heading", name=gene, exact=True)).to_be_visible()
    expect(page.locator(".network")).to_have_attribute("data-centre", gene)


def saved(page, button):
    settle(page)
    with page.expect_download() as started:
        button.click()
    return started.value.path()


def download(page, label):
    return pd.read_csv(saved(page, page.get_by_role("button", name=label).first))
