"""What commands show: progress on standard error, tables on standard output."""

import sys
from collections.abc import Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    import pandas as pd

    from sscigene.evaluation.progress import OnProgress, Progress


@contextmanager
def progress_bar() -> Iterator["OnProgress"]:
    from tqdm import tqdm

    # A log file gets a line now and then rather than a live bar.
    interval = 0.1 if sys.stderr.isatty() else 10
    layout = "{percentage:3.0f}% |{bar:20}| {desc}"
    with tqdm(total=1, bar_format=layout, mininterval=interval, miniters=0, delay=1e-3) as bar:

        def show(progress: "Progress") -> None:
            loss = f", loss {progress.losses[-1]:.3f}" if progress.losses else ""
            bar.set_description_str(f"{progress.text}{loss}", refresh=False)
            bar.update(progress.share_done - bar.n)

        yield show


def print_csv(table: "pd.DataFrame") -> None:
    from sscigene.spreadsheets import to_csv

    sys.stdout.buffer.write(to_csv(table))
    sys.stdout.flush()
