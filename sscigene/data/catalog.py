"""The data sets on offer, and the one way to get each."""

import re
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import partial
from pathlib import Path

import pandas as pd
from filelock import FileLock

from sscigene.data import (
    cell_lines,
    disease,
    gene_sets,
    known,
    pancancer,
    pancancer_string,
    reference,
)
from sscigene.data.dataset import Dataset
from sscigene.data.downloads import DownloadProgress, download, megabytes
from sscigene.data.genes import BUNDLED
from sscigene.errors import DataError
from sscigene.storage import home, new_folder, remove_folder, visible_folders


@dataclass(frozen=True)
class Entry:
    summary: str
    files: Sequence[str] = ()
    build: Callable[[dict[str, Path]], Dataset] | None = None  # none: inside the package

    @property
    def downloads(self) -> list[str]:
        return [*self.files, *reference.FILES, *known.FILES] if self.build else []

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
# Downloads for reading rankings rather than making them.
EXTRAS = {
    "evidence": known.FILES,
    "gene-sets": [*map(gene_sets.library_file, gene_sets.DOWNLOADS)],
    "drugs": cell_lines.FILES,
}
DISEASE = "disease:"  # followed by the name or concept id of any DisGeNET disease


def is_about_disease(name: str) -> bool:
    return name == "nsclc" or name.startswith(DISEASE)


def own_datasets() -> dict[str, Path]:
    """The folder of each data set that the user imported or built."""
    return {folder.name: folder for folder in visible_folders(home() / "own-data")}


def free_folder(name: str) -> Path:
    """Where a user's new data set goes. Refuses a name that is taken or unfit for a folder."""
    name = name.strip().lower()
    if not re.fullmatch(r"[a-z0-9][a-z0-9_-]{0,59}", name):
        raise DataError(
            f"A data set cannot be called {name!r}. Use up to 60 letters, digits, - and _."
        )
    if name in {*CATALOG, *EXTRAS, *own_datasets()}:
        raise DataError(f"There is a data set called {name} already. Choose another name.")
    return home() / "own-data" / name


def delete_dataset(name: str) -> None:
    """Remove a data set of the user's own. Its runs have their own copy, and stay."""
    if name not in own_datasets():
        raise DataError(f"You have no data set of your own called {name!r}.")
    remove_folder(own_datasets()[name])


def _folder(name: str) -> Path:
    if folder := own_datasets().get(name.lower()):
        return folder
    if name not in CATALOG:
        names = ", ".join([*CATALOG, *own_datasets()])
        raise DataError(f"There is no data set {name!r}. Choose from: {names}, {DISEASE}NAME.")
    return (home() / "datasets" if CATALOG[name].build else BUNDLED) / name


def is_ready(name: str) -> bool:
    """Whether the data set opens without a download."""
    return _folder(name).exists()


def _own_summary(folder: Path) -> str:
    with suppress(OSError, UnicodeError):
        return "Your own: " + (folder / "notes.txt").read_text("utf-8").partition("\n")[0]
    return "Your own."


def list_datasets() -> pd.DataFrame:
    """Each data set's `name`, whether it is `ready`, its `download_mb` and a `summary`."""
    return pd.DataFrame(
        [(name, is_ready(name), e.download_mb, e.summary) for name, e in CATALOG.items()]
        + [(name, True, 0, _own_summary(folder)) for name, folder in own_datasets().items()],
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
        folder, entry = _folder(name), CATALOG.get(name, Entry(name))
    if entry.build and not folder.exists():
        dataset = reference.with_reference(entry.build(download(entry.downloads, progress)))
        with FileLock(home() / "datasets.lock"):
            if not folder.exists():  # another tab may have been quicker
                with new_folder(folder) as draft:
                    dataset.write(draft)
    return Dataset.read(folder)


def fetch(name: str, *, progress: DownloadProgress | None = None) -> Dataset | None:
    """Download a data set, or one of `evidence`, `gene-sets` and `drugs`, for use offline."""
    if name not in EXTRAS:
        return load_dataset(name, progress=progress)
    download(EXTRAS[name], progress)
    return None
