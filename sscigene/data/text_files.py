"""Opening the files that users bring, packed or not, within a size limit."""

import csv
import gzip
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any
from zipfile import BadZipFile

from python_calamine import CalamineError

from sscigene.errors import DataError

MOST_BYTES = 4_000_000_000  # unpacked; STRING's fullest human file is about a quarter of this
MOST_SMALL_BYTES = 200_000_000  # for files that are read whole
_BEST_GZIP_RATIO, _CHUNK_BYTES = 1100, 1 << 24


@contextmanager
def reading(path: Path) -> Iterator[None]:
    """Turn what can go wrong with a file into one plain message."""
    try:
        yield
    except UnicodeError as error:
        raise DataError(f"{path.name} is not UTF-8 text. Save it as CSV UTF-8 or XLSX.") from error
    except (EOFError, zlib.error, gzip.BadGzipFile, BadZipFile, CalamineError) as error:
        raise DataError(
            f"{path.name} is cut short, damaged or not a {path.suffix} file."
        ) from error
    except OSError as error:
        raise DataError(f"Cannot read {path}: {error.strerror or error}.") from error
    except (ValueError, SyntaxError, csv.Error) as error:
        reason = str(error).strip().rpartition("C error: ")[2]
        raise DataError(f"Cannot read {path.name}: {reason}") from error


def open_bytes(path: Path) -> Any:
    """Goes by content, since downloads get packed and unpacked without being renamed."""
    with path.open("rb") as stream:
        is_packed = stream.read(2) == b"\x1f\x8b"
    return gzip.open(path) if is_packed else path.open("rb")


def refuse_size(path: Path, size: int, most: int) -> None:
    if size > most:
        raise DataError(f"{path.name} holds more than {most / 1e6:,.0f} MB, which is the limit.")


def check_size(path: Path, most: int) -> None:
    """Refuse a file that holds more than `most` bytes, once unpacked."""
    with reading(path), open_bytes(path) as stream:
        refuse_size(path, size := path.stat().st_size, most)
        if isinstance(stream, gzip.GzipFile) and size * _BEST_GZIP_RATIO > most:
            while stream.read(_CHUNK_BYTES):
                refuse_size(path, stream.tell(), most)


def read_lines(path: Path) -> list[str]:
    check_size(path, MOST_SMALL_BYTES)
    with reading(path), open_bytes(path) as stream:
        text = stream.read().decode("utf-8-sig")
        if "\0" in text:
            raise UnicodeError
        return text.splitlines()
