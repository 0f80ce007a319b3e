"""Run a command again and again, each time with a fault at another moment, and check the home.

Usage: python -m tests.faults kill|full ARGUMENT ...
It imports once and forks for each attempt, which keeps dozens of attempts quick.
"""

import itertools
import os
import resource
import signal
import sys

import sscigene
from sscigene.cli import main
from sscigene.data.catalog import own_datasets
from sscigene.data.downloads import sources
from sscigene.data.genes import find_genes
from sscigene.runs.store import Run
from sscigene.storage import home


def die_at_write(number):
    writes = itertools.count(1)

    def hook(event, arguments):
        is_write = event in ("os.rename", "os.mkdir") or (
            event == "open" and arguments[2] & (os.O_WRONLY | os.O_RDWR)
        )
        if is_write and str(arguments[0]).startswith(str(home())) and next(writes) == number:
            os.kill(os.getpid(), signal.SIGKILL)

    sys.addaudithook(hook)


def fill_disk_at(number):
    resource.setrlimit(resource.RLIMIT_FSIZE, (8**number, 8**number))


def check_that_all_opens():
    assert Run.problems() == []
    assert all(len(run.ranking) == len(run.dataset) for run in Run.all())
    assert all(len(sscigene.load_dataset(name)) for name in own_datasets())
    for file in home().glob("downloads/*"):
        assert file.name not in sources() or file.stat().st_size == sources()[file.name].size


def in_child(action):
    if not (child := os.fork()):
        try:
            os._exit(action() or 0)
        finally:
            os._exit(1)
    return os.waitstatus_to_exitcode(os.waitpid(child, 0)[1])


if __name__ == "__main__":
    kind, *arguments = sys.argv[1:]
    fault, expected = {"kill": (die_at_write, -signal.SIGKILL), "full": (fill_disk_at, 2)}[kind]
    sscigene.train, sscigene.import_dataset, find_genes("TP53")  # the slow imports
    for number in itertools.count(1):
        status = in_child(lambda number=number: fault(number) or main(arguments))
        assert in_child(check_that_all_opens) == 0, f"damage after fault {number}"
        if status == 0:
            break
        assert status == expected, f"fault {number} ended with status {status}"
    print(f"faults survived: {number - 1}")
