"""Time the dashboard in a browser, on a newly started server."""

import os
import shutil
import socket
import subprocess
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial
from pathlib import Path

import numpy as np
import pandas as pd
from playwright.sync_api import BrowserContext, Page, sync_playwright

from sscigene.runs.jobs import start_job
from sscigene.runs.recipe import Recipe
from sscigene.runs.store import Run

_STATE = "document.querySelector('[data-testid=stApp]')?.dataset.testScriptState"
_TABLE = "[data-testid=stDataFrame] canvas"
_PAGES = ["Gene", "Network", "Enrichment", "Drug sensitivity", "Centrality", "Shortlist", "Report"]
_PAGES += ["Data", "Train", "Compare", "Candidates"]


@contextmanager
def _dashboard() -> Iterator[tuple[BrowserContext, int]]:
    with socket.create_server(("127.0.0.1", 0)) as probe:
        port = probe.getsockname()[1]
    command = [sys.executable, "-m", "sscigene", "app", f"--port={port}"]
    headless = os.environ | {"STREAMLIT_SERVER_HEADLESS": "true"}
    with subprocess.Popen(command, env=headless, stdout=subprocess.DEVNULL) as server:
        try:
            with sync_playwright() as playwright:
                browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
                window = browser.new_context(
                    base_url=f"http://127.0.0.1:{port}", viewport={"width": 1366, "height": 900}
                )
                window.set_default_timeout(300_000)
                time.sleep(3)
                yield window, server.pid
        finally:
            server.kill()


def _seconds(page: Page, act: Callable[[], object]) -> float:
    """From an action until the page has been through a whole rerun."""
    time.sleep(1)  # let the last step finish drawing
    watch = f"""() => {{
        window.rerun = new Promise((done, fail) => {{
            setTimeout(() => fail(new Error('The page did not rerun.')), 60000);
            let ran = false;
            const app = document.querySelector('[data-testid=stApp]');
            new MutationObserver((_, observer) => {{
                ran ||= {_STATE} != 'notRunning';
                if (ran && {_STATE} == 'notRunning') observer.disconnect(), done();
            }}).observe(app, {{ attributes: true }});
        }});
        for (const kind of ['pointerdown', 'keydown'])
            addEventListener(kind, () => (window.acted = performance.now()), true);
    }}"""
    page.evaluate(watch)
    act()
    return page.evaluate("() => window.rerun.then(() => (performance.now() - window.acted) / 1000)")


def _open(page: Page, title: str) -> None:
    page.get_by_test_id("stSidebarNav").get_by_text(title, exact=True).click()


def _click_partner(page: Page) -> None:
    network = page.locator(".network")
    where = "e => e.network.canvasToDOM(Object.values(e.network.getPositions())[3])"
    network.click(position=network.evaluate(where))


def _enter(page: Page, label: str, text: str) -> None:
    page.get_by_label(label, exact=True).fill(text)
    page.keyboard.press("Enter")


def time_pages(fusion: Run, ssci: Run) -> pd.DataFrame:
    hub, found = fusion.dataset.genes["gene"][fusion.dataset.degree.argmax()], {}
    with _dashboard() as (window, server):
        page = window.new_page()
        for visit in ("Table, first visit", "Table, later visits"):
            started = time.perf_counter()
            page.goto(f"/?run={fusion.name}")
            page.wait_for_selector(_TABLE)
            found[visit] = time.perf_counter() - started
            time.sleep(3)  # a user reads the table
        timed = partial(_seconds, page)
        found["Filter the table"] = timed(page.get_by_role("button", name="Stable").click)
        first = {title: timed(partial(_open, page, title)) for title in _PAGES}
        found |= {f"Open {title}": timed(partial(_open, page, title)) for title in _PAGES}
        found["Slowest page, first time"] = max(first.values())
        timed(partial(_open, page, "Gene"))
        found["Find the largest hub"] = timed(partial(_enter, page, "Find a gene", hub))
        timed(partial(_open, page, "Network"))
        found["Expand one of its partners"] = timed(partial(_click_partner, page))
        timed(partial(_open, page, "Gene"))
        found["Move to one of its partners"] = timed(partial(_click_partner, page))
        timed(partial(_open, page, "Enrichment"))
        found["Enrich other genes"] = timed(partial(_enter, page, "How many", "80"))
        page.goto(f"/learned_network?run={ssci.name}&gene={hub}")
        page.wait_for_selector(_TABLE)
        found["Click in the learned network"] = timed(partial(_click_partner, page))
        peak = Path(f"/proc/{server}/status").read_text().partition("VmHWM:")[2].split()[0]
    found["Server's peak GB"] = int(peak) * 1024 / 1e9
    return pd.DataFrame({"step": list(found), "seconds": list(found.values())})


def time_ten_tabs(run: Run) -> pd.DataFrame:
    """Each of ten tabs filters the table while SSCI trains on all cores."""
    with _dashboard() as (window, _):
        pages = [window.new_page() for _ in range(10)]
        for page in pages:
            page.goto(f"/?run={run.name}")
            page.wait_for_selector(_TABLE)
        job = start_job(Recipe(data=run.recipe.data, model="ssci"))
        try:
            while not job.progress.losses:
                time.sleep(1)
            clicks = [page.get_by_role("button", name="Stable").click for page in pages]
            seconds = list(map(_seconds, pages, clicks))
        finally:
            job.cancel()
            job.dismiss()
    return pd.DataFrame({"Median seconds": [np.median(seconds)], "Slowest": [max(seconds)]})
