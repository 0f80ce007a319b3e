# The public API. `lazy_loader` reads this file, as type checkers do.
from .analysis.candidates import candidates
from .analysis.centrality import centrality, centrality_tests
from .analysis.comparison import summarise
from .analysis.drug_sensitivity import drug_sensitivity, response_by_line
from .analysis.edge_changes import edge_changes
from .analysis.enrichment import enrich_like_enrichr, enrich_list, enrichment
from .analysis.enrichr_service import enrich_online
from .analysis.subnetworks import paths_to_drivers, subnetwork
from .data.catalog import delete_dataset, fetch, list_datasets, load_dataset
from .data.cell_lines import add_depmap_expression
from .data.disease import list_diseases
from .data.genes import find_genes
from .errors import SscigeneError
from .importing.cohorts import build_dataset, cohort_features
from .importing.own_data import import_dataset, preview_dataset, save_dataset
from .plots.report import write_report
from .runs.comparing import evaluate
from .runs.shortlist import shortlist, star
from .runs.store import list_comparisons, list_runs, load_comparison, load_run
from .runs.training import train

__version__: str
__all__ = [
    "SscigeneError",
    "add_depmap_expression",
    "build_dataset",
    "candidates",
    "centrality",
    "centrality_tests",
    "cohort_features",
    "delete_dataset",
    "drug_sensitivity",
    "edge_changes",
    "enrich_like_enrichr",
    "enrich_list",
    "enrich_online",
    "enrichment",
    "evaluate",
    "fetch",
    "find_genes",
    "import_dataset",
    "list_comparisons",
    "list_datasets",
    "list_diseases",
    "list_runs",
    "load_comparison",
    "load_dataset",
    "load_run",
    "paths_to_drivers",
    "preview_dataset",
    "response_by_line",
    "save_dataset",
    "shortlist",
    "star",
    "subnetwork",
    "summarise",
    "train",
    "write_report",
]
