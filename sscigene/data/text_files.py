"""Opening the text files that users bring, packed or not, within a size limit."""

import gzip
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import IO

from sscigene.errors import DataError

MOST_BYTES = 2_000_000_000  # unpacked; STRING's fullest human file has 1.0 GB
MOST_SMALL_BYTES = 200_000_000  # for lists, gene sets and other files that are read line by line
_CHUNK_BYTES = 1 << 24


@contextmanager
def reading(path: Path) -> Iterator[None]:
    """Turn what can go wrong with a file into one plain message."""
    try:
        yield
    except UnicodeError as error:
        raise DataError(f"{path.name} is not UTF-8 text. Save it as CSV UTF-8.") from error
    except (EOFError, zlib.error, gzip.BadGzipFile) as error:
        raise DataError(f"{path.name} is cut short or damaged: it does not unpack.") from error
    except OSError as error:
        raise DataError(f"Cannot read {path}: {error.strerror or error}.") from error


def open_bytes(path: Path) -> IO[bytes] | gzip.GzipFile:
    return gzip.open(path) if path.suffix.lower() == ".gz" else path.open("rb")


def check_size(path: Path, most: int) -> None:
    """Refuse a file that holds more than `most` bytes, once unpacked."""
    with reading(path), open_bytes(path) as stream:
        size = path.stat().st_size
        if isinstance(stream, gzip.GzipFile) and most / 1100 < size <= most:  # gzip's best ratio
            while stream.tell() <= most and stream.read(_CHUNK_BYTES):
                size = stream.tell()
    if size > most:
        raise DataError(f"{path.name} holds more than {most / 1e6:,.0f} MB, which is the limit.")


def read_lines(path: Path) -> list[str]:
    check_size(path, MOST_SMALL_BYTES)
    with reading(path), open_bytes(path) as stream:
        return stream.read().decode("utf-8-sig").splitlines()
