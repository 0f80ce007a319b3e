import functools
import http.server
import shutil
import threading

import pytest

from sscigene import list_datasets, load_dataset
from sscigene.data.downloads import download, sources
from sscigene.errors import DownloadError

NAME = "pos-luad.txt"  # its path has a space in it


@pytest.fixture
def serve(monkeypatch):
    servers = []

    def start(folder):
        handler = functools.partial(http.server.SimpleHTTPRequestHandler, directory=folder)
        servers.append(server := http.server.ThreadingHTTPServer(("127.0.0.1", 0), handler))
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        monkeypatch.setenv("SSCIGENE_MIRROR", f"http://127.0.0.1:{server.server_port}/")
        return server

    yield start
    for server in servers:
        server.shutdown()
        server.server_close()


def files_in(folder):
    return [path.name for path in folder.rglob("*") if path.is_file()]


def test_a_download_reports_progress_and_is_then_cached(mirror, serve, tmp_path):
    serve(mirror)
    seen, names = [], [NAME, "CPDB_v34.tsv"]
    paths = download(names, lambda done, total: seen.append(done / total))
    assert paths[NAME].read_bytes() == (mirror / sources()[NAME].path).read_bytes()
    assert len(set(seen)) > 5 and seen == sorted(seen) and seen[-1] == 1
    serve(tmp_path)
    assert download(names) == paths


@pytest.mark.parametrize("content", [b"", b"short", b"long" * 100_000], ids=len)
def test_a_corrupt_download_leaves_nothing(content, serve, tmp_path, home):
    path = tmp_path / "mirror" / sources()[NAME].path
    path.parent.mkdir(parents=True)
    path.write_bytes(content)
    serve(tmp_path / "mirror")
    with pytest.raises(DownloadError, match="arrived damaged"):
        download([NAME])
    assert files_in(home) == []


def test_each_failure_names_its_cause(serve, tmp_path, home):
    with pytest.raises(DownloadError, match="No such file"):
        download([NAME])
    server = serve(tmp_path)
    with pytest.raises(DownloadError, match="answered 404"):
        download([NAME])
    server.shutdown()
    server.server_close()
    with pytest.raises(DownloadError, match="Check the internet connection"):
        download([NAME])
    assert files_in(home) == []


def test_a_fetch_that_failed_midway_can_be_repeated(mirror, tmp_path, monkeypatch, home):
    shutil.copytree(mirror / "weiba", tmp_path / "partial" / "weiba")
    shutil.copytree(mirror / "spcho-dev", tmp_path / "partial" / "spcho-dev")
    monkeypatch.setenv("SSCIGENE_MIRROR", str(tmp_path / "partial"))
    with pytest.raises(DownloadError, match="features_for_BLCA"):
        load_dataset("pancancer")
    assert not list_datasets().set_index("name").loc["pancancer", "ready"]

    (home / "downloads" / NAME).write_text("damaged while cached")
    monkeypatch.setenv("SSCIGENE_MIRROR", str(mirror))
    assert load_dataset("pancancer").drives("LUAD").sum() == 179
