"""The data sets on offer, and the one way to get each."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial
from pathlib import Path

import pandas as pd
from filelock import FileLock

from sscigene.data import disease, pancancer, pancancer_string, reference
from sscigene.data.dataset import Dataset
from sscigene.data.downloads import DownloadProgress, download, megabytes
from sscigene.data.genes import BUNDLED
from sscigene.errors import DataError
from sscigene.storage import home, new_folder


@dataclass(frozen=True)
class Entry:
    summary: str
    files: Sequence[str] = ()
    build: Callable[[dict[str, Path]], Dataset] | None = None  # none: inside the package

    @property
    def downloads(self) -> list[str]:
        return [*self.files, *reference.FILES] if self.build else []

    @property
    def download_mb(self) -> int:
        return round(megabytes(self.downloads))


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
    "nsclc": Entry(
        "Deep-LC's task: DisGeNET's non-small cell lung cancer genes on HumanNet, with GTEx "
        "tissue expression.",
        disease.FILES,
        disease.build,
    ),
}
DISEASE = "disease:"  # followed by the name or concept id of any DisGeNET disease


def is_about_disease(name: str) -> bool:
    return name == "nsclc" or name.startswith(DISEASE)


def _folder(name: str) -> Path:
    if name not in CATALOG:
        raise DataError(
            f"There is no data set {name!r}. Choose from: {', '.join(CATALOG)}, {DISEASE}NAME."
        )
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
    if name.startswith(DISEASE):
        concept, title = disease.find_disease(name.removeprefix(DISEASE), progress)
        build = partial(
            disease.build, name=DISEASE + title, disease=title, concepts=[concept], related=[]
        )
        folder, entry = home() / "datasets" / concept, Entry(title, disease.FILES, build)
    else:
        folder, entry = _folder(name), CATALOG[name]
    if entry.build and not folder.exists():
        dataset = reference.with_reference(entry.build(download(entry.downloads, progress)))
        with FileLock(home() / "datasets.lock"):
            if not folder.exists():  # another tab may have been quicker
                with new_folder(folder) as draft:
                    dataset.write(draft)
    return Dataset.read(folder)
