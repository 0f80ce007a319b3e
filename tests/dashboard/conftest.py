import shutil
import socket
import subprocess
import sys
from contextlib import suppress
from urllib.parse import urlsplit

import pytest
from playwright.sync_api import expect, sync_playwright

from sscigene.runs.jobs import list_jobs
from tests.support import ROOT, require, wait_for

expect.set_options(timeout=30_000)


@pytest.fixture(autouse=True)
def no_job_is_left_running(home):
    yield
    for job in list_jobs():
        job.cancel()


@pytest.fixture
def serve(tmp_path, home):
    """Start the dashboard from some other folder; return its address and its process."""
    servers = []

    def start(launcher="sscigene"):
        with socket.socket() as probe:
            probe.bind(("127.0.0.1", 0))
            port = probe.getsockname()[1]
        command = {
            "sscigene": ["sscigene", "app", f"--port={port}"],
            "streamlit": ["streamlit", "run", ROOT / "app.py", f"--server.port={port}"],
        }[launcher]
        servers.append(subprocess.Popen([sys.executable, "-m", *command], cwd=tmp_path))

        def answers():
            with suppress(OSError), socket.create_connection(("127.0.0.1", port)):
                return True

        wait_for(answers)
        return f"http://127.0.0.1:{port}", servers[-1]

    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("STREAMLIT_SERVER_HEADLESS", "true")
        patch.setenv("PYTHONPATH", str(ROOT))
        yield start
    for server in servers:
        server.kill()
        server.wait()


@pytest.fixture
def browser():
    """A browser window that fails the test if a page errs or asks another host for anything."""
    path = require(shutil.which("chromium") or shutil.which("chromium-browser"), "chromium")
    problems = []

    def check(route):
        if urlsplit(route.request.url).hostname == "127.0.0.1":
            return route.continue_()
        problems.append(route.request.url)
        return route.abort()

    with sync_playwright() as playwright:
        window = playwright.chromium.launch(executable_path=path).new_context(
            viewport={"width": 1366, "height": 900}
        )
        window.route("http*://**", check)
        window.on("weberror", lambda error: problems.append(error.error))
        yield window
    assert problems == []
