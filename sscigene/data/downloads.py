"""Fetch pinned public files, check their hashes and cache them."""

import csv
import os
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from urllib.parse import quote

import pooch
import requests

from sscigene.errors import DownloadError
from sscigene.storage import home

PUBLIC_HOST = "https://raw.githubusercontent.com"
_TIMEOUT_SECONDS = 30
_CHUNK_BYTES = 1 << 17

DownloadProgress = Callable[[int, int], None]
"""Called with the bytes fetched so far and the bytes in all."""


@dataclass(frozen=True)
class Source:
    path: str
    sha256: str
    size: int

    @property
    def name(self) -> str:
        return self.path.rpartition("/")[2]


@cache
def sources() -> dict[str, Source]:
    """Every file that sscigene may download, by file name."""
    lines = Path(__file__).with_name("sources.tsv").read_text(encoding="utf-8").splitlines()
    _, *rows = csv.reader(lines, delimiter="\t")
    pinned = (Source(path, sha256, int(size)) for path, sha256, size in rows)
    return {source.name: source for source in pinned}


def megabytes(names: Sequence[str]) -> float:
    return sum(sources()[name].size for name in set(names)) / 1e6


def is_downloaded(names: Sequence[str]) -> bool:
    return all((home() / "downloads" / name).exists() for name in names)


def download(names: Sequence[str], progress: DownloadProgress | None = None) -> dict[str, Path]:
    """The local copy of each named file, fetched unless an intact one is cached."""
    wanted = [sources()[name] for name in dict.fromkeys(names)]
    total, finished = sum(source.size for source in wanted), 0

    def report(received: int) -> None:
        if progress:
            progress(min(finished + received, total), total)

    paths = {}
    pooch.get_logger().setLevel("WARNING")
    for source in wanted:
        paths[source.name] = _retrieve(source, report)
        finished += source.size
        report(0)
    return paths


def _retrieve(source: Source, report: Callable[[int], None]) -> Path:
    host = os.environ.get("SSCIGENE_MIRROR", "").rstrip("/") or PUBLIC_HOST

    # pooch's own downloaders cannot read a folder, and report progress only to a terminal.
    def transfer(path: str, destination: str, _registry: object) -> None:
        if not host.startswith(("http://", "https://")):
            Path(destination).write_bytes((Path(host).expanduser() / path).read_bytes())
            return
        with (
            requests.get(f"{host}/{quote(path)}", stream=True, timeout=_TIMEOUT_SECONDS) as reply,
            Path(destination).open("wb") as file,
        ):
            reply.raise_for_status()
            for chunk in reply.iter_content(_CHUNK_BYTES):
                file.write(chunk)
                report(file.tell())
                if file.tell() > source.size:
                    break  # already the wrong file; the hash check says so

    try:
        cached = pooch.retrieve(
            source.path, source.sha256, source.name, home() / "downloads", downloader=transfer
        )
    except requests.HTTPError as error:
        status = error.response.status_code if error.response is not None else "an error"
        raise DownloadError(
            f"Could not download {source.name}: {host} answered {status}. Try again later."
        ) from error
    except requests.RequestException as error:
        raise DownloadError(
            f"Could not download {source.name} from {host}. Check the internet connection, "
            "or set SSCIGENE_MIRROR to a folder that holds the files."
        ) from error
    except OSError as error:
        raise DownloadError(
            f"Could not fetch {source.name} from {host}: {error.strerror or error}."
        ) from error
    except ValueError as error:
        raise DownloadError(
            f"{source.name} from {host} arrived damaged (its checksum is wrong) and was "
            "discarded. Try again."
        ) from error
    return Path(cached)
