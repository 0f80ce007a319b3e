"""Where sscigene keeps things, and how it writes them whole or not at all."""

import os
import shutil
import uuid
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import platformdirs

FORMAT_VERSION = 1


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


def replace_bytes(path: Path, content: bytes) -> None:
    """Write a file so that a reader sees the old content or the new, never a part."""
    draft = _draft_beside(path)
    try:
        draft.write_bytes(content)
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)


def replace_text(path: Path, text: str) -> None:
    replace_bytes(path, text.encode())
