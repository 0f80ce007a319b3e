"""Check an installed copy from outside the checkout: train, then open every page and asset.

Usage: python scripts/check_installed.py, with the Python of the environment that holds the copy.
"""

import os
import socket
import subprocess
import sys
import tempfile
import time
import urllib.request
from contextlib import suppress
from pathlib import Path


def check_server(command: Path) -> None:
    with socket.create_server(("127.0.0.1", 0)) as probe:
        port = probe.getsockname()[1]
    with subprocess.Popen([command, "app", f"--port={port}"]) as server:
        try:
            for _ in range(120):
                time.sleep(0.5)
                with suppress(OSError), urllib.request.urlopen(f"http://127.0.0.1:{port}"):
                    return
            raise SystemExit("The installed dashboard does not answer.")
        finally:
            server.kill()


def check_pages() -> None:
    from streamlit.testing.v1 import AppTest

    from sscigene.dashboard_files import DASHBOARD

    assert DASHBOARD.is_relative_to(sys.prefix), f"{DASHBOARD} is not an installed copy"
    assert (DASHBOARD / ".streamlit" / "config.toml").exists()
    app = AppTest.from_file(DASHBOARD / "app.py", default_timeout=120).run()
    for page in (Path(__file__).parents[1] / "pages").glob("*.py"):
        app.switch_page(f"pages/{page.name}").run()
        assert app.title and not app.exception and not app.error, page.name


def main() -> None:
    command = Path(sys.executable).with_name("sscigene")
    with tempfile.TemporaryDirectory() as folder:
        os.chdir(folder)
        os.environ.pop("PYTHONPATH", None)
        os.environ |= {"SSCIGENE_HOME": folder, "SSCIGENE_MIRROR": folder}
        os.environ["STREAMLIT_SERVER_HEADLESS"] = "true"
        run = subprocess.check_output([command, "train", "--repeats=2"], text=True).strip()
        subprocess.run([command, "runs", "report", run], check=True)
        check_server(command)
        check_pages()
    print("The installed copy works.")


if __name__ == "__main__":
    main()
