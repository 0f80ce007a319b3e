"""Rank candidate cancer genes from a gene network and omics data."""

import importlib
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from sscigene.analysis.candidates import candidates
    from sscigene.analysis.comparison import summarise
    from sscigene.data.catalog import list_datasets, load_dataset
    from sscigene.data.disease import list_diseases
    from sscigene.data.genes import find_genes
    from sscigene.errors import SscigeneError
    from sscigene.runs.comparing import evaluate
    from sscigene.runs.store import list_comparisons, list_runs, load_comparison, load_run
    from sscigene.runs.training import train

__version__ = "0.1.0"
__all__ = [
    "SscigeneError",
    "candidates",
    "evaluate",
    "find_genes",
    "list_comparisons",
    "list_datasets",
    "list_diseases",
    "list_runs",
    "load_comparison",
    "load_dataset",
    "load_run",
    "summarise",
    "train",
]

# Imported on first use, so that `sscigene --help` answers at once.
_MODULES = {
    "SscigeneError": "errors",
    "candidates": "analysis.candidates",
    "evaluate": "runs.comparing",
    "find_genes": "data.genes",
    "list_comparisons": "runs.store",
    "list_datasets": "data.catalog",
    "list_diseases": "data.disease",
    "list_runs": "runs.store",
    "load_comparison": "runs.store",
    "load_dataset": "data.catalog",
    "load_run": "runs.store",
    "summarise": "analysis.comparison",
    "train": "runs.training",
}


def __getattr__(name: str) -> Any:
    if name not in _MODULES:
        raise AttributeError(f"module 'sscigene' has no attribute {name!r}")
    return getattr(importlib.import_module(f"sscigene.{_MODULES[name]}"), name)
