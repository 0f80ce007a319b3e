"""Time what users wait for: whole commands, and the dashboard in a browser.

Usage: python -m benchmarks.interfaces
"""

import os
import shutil
import socket
import subprocess
import sys
import time
from collections.abc import Callable

import pandas as pd
from playwright.sync_api import sync_playwright

import sscigene
from benchmarks.experiments import WORK

_HOME = os.environ | {"SSCIGENE_HOME": str(WORK / "home"), "STREAMLIT_SERVER_HEADLESS": "true"}
_SSCIGENE = [sys.executable, "-m", "sscigene"]
_COMMANDS = ["--help", "data fetch pancancer", "train --data starter", "train --data pancancer"]


def time_commands() -> pd.DataFrame:
    """From an empty home, which `time_pages` then browses."""
    shutil.rmtree(WORK / "home", ignore_errors=True)
    rows = []
    for command in _COMMANDS:
        started = time.perf_counter()
        arguments = [*_SSCIGENE, *command.split()]
        subprocess.run(arguments, env=_HOME, stdout=subprocess.DEVNULL, check=True)
        rows.append({"command": f"`sscigene {command}`", "seconds": time.perf_counter() - started})
    return pd.DataFrame(rows)


def time_pages() -> pd.DataFrame:
    run = sscigene.load_run(max((WORK / "home" / "runs").glob("*pancancer*")))
    hub = run.dataset.genes["gene"][run.dataset.degree.argmax()]
    with socket.create_server(("127.0.0.1", 0)) as probe:
        port = probe.getsockname()[1]
    command = [*_SSCIGENE, "app", f"--port={port}"]
    rows = []
    with subprocess.Popen(command, env=_HOME, stdout=subprocess.DEVNULL) as server:
        try:
            with sync_playwright() as playwright:
                browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
                page = browser.new_page()

                def timed(step: str, act: Callable[[], object], until: str) -> None:
                    time.sleep(3)  # let the server start, and the last step finish drawing
                    started = time.perf_counter()
                    act()
                    page.wait_for_function(f"() => {until}")
                    rows.append({"in the browser": step, "seconds": time.perf_counter() - started})

                def search() -> None:
                    page.get_by_placeholder("Find a gene").fill(hub)
                    page.keyboard.press("Enter")

                def click_partner() -> None:
                    where = "e => e.network.canvasToDOM(Object.values(e.network.getPositions())[3])"
                    network = page.locator(".network")
                    network.click(position=network.evaluate(where))

                def heading(test: str) -> str:
                    return f"document.querySelector('h1')?.innerText {test}"

                table = "document.querySelector('[data-testid=stDataFrame] canvas')"
                timed("First table", lambda: page.goto(f"http://127.0.0.1:{port}"), table)
                gene_link = page.get_by_role("link", name="Gene")
                timed("Open the Gene page", gene_link.click, heading("!= 'Candidates'"))
                timed(f"Find the largest hub, {hub}", search, heading(f"== '{hub}'"))
                timed("Click one of its partners", click_partner, heading(f"!= '{hub}'"))
        finally:
            server.kill()
    return pd.DataFrame(rows)


if __name__ == "__main__":
    print(time_commands().round(2), time_pages().round(2), sep="\n")
