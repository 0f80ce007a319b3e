"""What each `sscigene data` command does."""

import sys
from pathlib import Path
from typing import Any

import sscigene
from sscigene.cli.terminal import print_csv, progress_bar
from sscigene.errors import DataError

LAYERS = ("maf", "expression", "methylation")


def list_data() -> None:
    for row in sscigene.list_datasets().itertuples():
        status = "ready" if row.ready else f"{row.download_mb} MB download"
        print(f"{row.name:<17} {status:<16}{row.summary}")


def fetch(name: str) -> None:
    from sscigene.evaluation.progress import download_progress

    with progress_bar() as show:
        dataset = sscigene.fetch(name, progress=download_progress(show))
    if dataset is None:
        print(f"{name} is ready.")
        return
    print(f"{name} is ready: {dataset.summary}")
    for title, names in (("Cancer types", dataset.cancers), ("Left out", dataset.left_out)):
        if names:
            print(f"{title}: {', '.join(names)}")


def list_diseases(search: str) -> None:
    for row in sscigene.list_diseases(search).itertuples():
        print(f"{row.concept}  {row.genes:>6,} genes  {row.name}")


def examples(folder: str) -> None:
    from sscigene.importing.examples import example_files
    from sscigene.storage import new_folder

    path = Path(folder).expanduser().absolute()
    if path.exists():
        raise DataError(f"{path} exists already. Name a new folder.")
    with new_folder(path) as draft:
        for name, content in example_files().items():
            (draft / name).write_bytes(content)
    print(path)


def import_data(name: str, preview: bool, **parts: Any) -> None:
    from sscigene.evaluation.progress import download_progress

    with progress_bar() as show:
        found = sscigene.preview_dataset(name, **parts, progress=download_progress(show))
        found = found if preview else sscigene.save_dataset(found, download_progress(show))
    print(found.overlap.to_string(index=False), *found.notes, sep="\n", file=sys.stderr)
    if preview:
        print(f"Not saved: {found.dataset.summary}", file=sys.stderr)
        print_csv(found.identifiers)
    else:
        print(f"{found.dataset.name} is ready: {found.dataset.summary}")


def _by_cancer(arguments: list[str]) -> dict[str | None, str]:
    files: dict[str | None, str] = {}
    for text in arguments:
        code, equals, path = text.partition("=")
        cancer, path = (code, path) if equals and not Path(text).exists() else (None, text)
        if cancer in files:
            raise DataError(f"{files[cancer]} and {path} need a cancer type each, as in LUAD=FILE.")
        files[cancer] = path
    return files


def build(name: str, **options: Any) -> None:
    from sscigene.data.catalog import free_folder
    from sscigene.importing.cohorts import with_cohort_features

    free_folder(name)  # before minutes of reading
    files = {layer: _by_cancer(options[layer]) for layer in LAYERS}
    import_data(name, **with_cohort_features(options | files))
