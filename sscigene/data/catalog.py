"""The data sets on offer, and the one way to get each."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path

import pandas as pd
from filelock import FileLock

from sscigene.data import pancancer, pancancer_string
from sscigene.data.dataset import Dataset
from sscigene.data.downloads import DownloadProgress, download, sources
from sscigene.data.genes import BUNDLED
from sscigene.errors import DataError
from sscigene.storage import home, new_folder


@dataclass(frozen=True)
class Entry:
    summary: str
    files: Sequence[str] = ()
    build: Callable[[dict[str, Path]], Dataset] | None = None  # none: inside the package

    @property
    def download_mb(self) -> int:
        return round(sum(sources()[name].size for name in self.files) / 1e6)


CATALOG = {
    "starter": Entry(
        "STRING's physical network with tissue and tumour expression. Built in; it has no "
        "mutation data."
    ),
    "pancancer": Entry(
        "ConsensusPathDB with TCGA mutation, methylation, expression and copy number for 12 "
        "cancer types.",
        pancancer.FILES,
        pancancer.build,
    ),
    "pancancer-string": Entry(
        "STRING with TCGA mutation, methylation, expression and copy number for 16 cancer types.",
        pancancer_string.FILES,
        pancancer_string.build,
    ),
}


def _folder(name: str) -> Path:
    if name not in CATALOG:
        raise DataError(f"There is no data set {name!r}. Choose from: {', '.join(CATALOG)}.")
    return (home() / "datasets" if CATALOG[name].build else BUNDLED) / name


def is_ready(name: str) -> bool:
    """Whether the data set opens without a download."""
    return _folder(name).exists()


def list_datasets() -> pd.DataFrame:
    """Each data set's `name`, whether it is `ready`, its `download_mb` and a `summary`."""
    return pd.DataFrame(
        [(name, is_ready(name), e.download_mb, e.summary) for name, e in CATALOG.items()],
        columns=["name", "ready", "download_mb", "summary"],
    )


def load_dataset(name: str, *, progress: DownloadProgress | None = None) -> Dataset:
    """Open a data set, downloading and converting it the first time.

    >>> "LUAD" in load_dataset("starter").cancers
    True
    """
    folder, entry = _folder(name), CATALOG[name]
    if entry.build and not folder.exists():
        dataset = entry.build(download(entry.files, progress))
        with FileLock(home() / "datasets.lock"):
            if not folder.exists():  # another tab may have been quicker
                with new_folder(folder) as draft:
                    dataset.write(draft)
    return Dataset.read(folder)
