"""Turning uploaded files into paths, which is what the package reads."""

import tempfile
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path, PureWindowsPath
from typing import Any

Keep = Callable[[Any], Path | None]
"""Takes what a file uploader returned. Several files become a folder, and none becomes None."""


@contextmanager
def uploads_on_disk() -> Iterator[Keep]:
    with tempfile.TemporaryDirectory(prefix="sscigene-") as root:

        def keep(uploaded: Any) -> Path | None:
            files = uploaded if isinstance(uploaded, list) else [uploaded] * (uploaded is not None)
            folder = Path(tempfile.mkdtemp(dir=root)) / "the uploaded files"
            paths = []
            for number, file in enumerate(files):
                # Only the last part of a name is kept, whichever slashes it has.
                name = PureWindowsPath(file.name).name.lstrip(".") or "upload"
                paths.append(folder / str(number) / name)
                paths[-1].parent.mkdir(parents=True)
                paths[-1].write_bytes(file.getbuffer())
            return folder if len(paths) > 1 else next(iter(paths), None)

        yield keep
