"""Where sscigene keeps things, and how it writes them whole or not at all."""

import os
import shutil
import time
import uuid
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from functools import lru_cache
from pathlib import Path

import pandas as pd
import platformdirs

FORMAT_VERSION = 1
_DRAFT_LIFE_SECONDS = 24 * 3600


def home() -> Path:
    """The folder that holds downloads, data sets, runs and jobs."""
    chosen = os.environ.get("SSCIGENE_HOME") or platformdirs.user_data_dir("sscigene", False)
    return Path(chosen).expanduser().absolute()


def _draft_beside(path: Path) -> Path:
    path.parent.mkdir(parents=True, exist_ok=True)
    return path.with_name(f".draft-{uuid.uuid4().hex}")


def visible_folders(parent: Path) -> list[Path]:
    """The finished folders in `parent`; drafts are hidden."""
    return sorted(path for path in parent.glob("[!.]*") if path.is_dir())


@contextmanager
def new_folder(path: Path) -> Iterator[Path]:
    """Yield a draft folder that becomes `path` once complete. Never replaces any file."""
    for old in path.parent.glob(".draft-*"):  # left by a process that was killed
        with suppress(OSError):
            if time.time() - old.stat().st_mtime > _DRAFT_LIFE_SECONDS:
                shutil.rmtree(old)
    draft = _draft_beside(path)
    draft.mkdir()
    try:
        yield draft
        # Without this, a power cut could leave the new name pointing at empty files.
        for file in filter(Path.is_file, draft.rglob("*")):
            with file.open("r+b") as stream:
                os.fsync(stream.fileno())
        if path.exists():
            path.rmdir()  # fails unless empty
        draft.rename(path)
    finally:
        shutil.rmtree(draft, ignore_errors=True)


def remove_folder(path: Path) -> None:
    """Hide a folder in one step and then delete it, so that no half of it is ever listed."""
    shutil.rmtree(path.rename(_draft_beside(path)), ignore_errors=True)


def replace_bytes(path: Path, content: bytes) -> None:
    """Write a file so that a reader sees the old content or the new, never a part."""
    draft = _draft_beside(path)
    try:
        with draft.open("wb") as stream:
            stream.write(content)
            stream.flush()
            os.fsync(stream.fileno())
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)


def replace_text(path: Path, text: str) -> None:
    replace_bytes(path, text.encode())


def cached_table(name: str, make: Callable[[], pd.DataFrame]) -> pd.DataFrame:
    """A table that is slow to make, kept on disk and made afresh if it is lost or damaged."""
    path = home() / "tables" / f"{name}.parquet"
    with suppress(OSError, ValueError):
        return _read_table(path).copy(deep=False)
    replace_bytes(path, make().to_parquet())
    return _read_table(path).copy(deep=False)


_read_table = lru_cache(maxsize=16)(pd.read_parquet)
