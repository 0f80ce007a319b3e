"""What `run.json` records, so that a result can be traced and repeated."""

import platform
import statistics
import time
from collections.abc import Iterable
from datetime import UTC, datetime
from importlib.metadata import version
from typing import Any

import sscigene
from sscigene.data.dataset import Dataset
from sscigene.runs.recipe import Plan
from sscigene.storage import FORMAT_VERSION

_PACKAGES = ("torch", "numpy", "scipy", "pandas", "scikit-learn", "gensim")


def package_versions() -> dict[str, str]:
    own = {"sscigene": sscigene.__version__, "python": platform.python_version()}
    return own | {package: version(package) for package in _PACKAGES}


def record_of(plan: Plan, dataset: Dataset, started: float) -> dict[str, Any]:
    return {
        "format_version": FORMAT_VERSION,
        **plan.model_dump(),
        "cancer": dataset.cancer,
        "genes": len(dataset),
        "created": datetime.now(UTC).isoformat(),
        "seconds": time.perf_counter() - started,
        "input_hashes": dataset.hashes(),
        "package_versions": package_versions(),
    }


def typical(seconds: Iterable[float | None]) -> float | None:
    measured = [each for each in seconds if each]
    return statistics.median(measured) if measured else None
