"""All analyses of one set of genes, gathered for a report."""

from contextlib import suppress
from dataclasses import dataclass

import pandas as pd

from sscigene.analysis.candidates import candidates
from sscigene.analysis.centrality import centrality, centrality_tests
from sscigene.analysis.drug_sensitivity import DrugSensitivity, drug_sensitivity
from sscigene.analysis.edge_changes import edge_changes
from sscigene.analysis.enrichment import enrichment
from sscigene.analysis.ranked_genes import Genes, GeneSet, annotated_ranking, gene_set
from sscigene.data import cell_lines
from sscigene.data.downloads import is_downloaded
from sscigene.data.gene_sets import BUILT_IN, DOWNLOADS, is_library_ready
from sscigene.errors import DataError
from sscigene.runs.store import Run
from sscigene.spreadsheets import to_workbook

MOST_GENES = 1000
_PATHWAYS = DOWNLOADS[:2]


@dataclass(frozen=True, eq=False)
class Findings:
    """`drugs` is None without the cell line download, and `edges` if the run learned none."""

    run: Run
    chosen: GeneSet
    genes: pd.DataFrame
    centrality: pd.DataFrame
    enrichment: dict[str, pd.DataFrame]
    drugs: DrugSensitivity | None
    edges: pd.DataFrame | None


def findings(run: Run, genes: Genes = 100) -> Findings:
    """Uses what has been downloaded, and fetches nothing."""
    chosen, is_human = gene_set(run, genes), run.dataset.is_human
    if not 0 < len(chosen.genes) <= MOST_GENES:
        raise DataError(
            f"A report covers 1 to {MOST_GENES:,} ranked genes, not {len(chosen.genes):,}."
        )
    terms = {}
    for name in filter(is_library_ready, [*BUILT_IN, *_PATHWAYS]):
        with suppress(DataError):  # it has none of this run's genes
            terms[name] = enrichment(run, chosen, library=name)
    has_drugs = is_human and is_downloaded(cell_lines.FILES)
    return Findings(
        run,
        chosen,
        candidates(run, genes=chosen.genes),
        centrality(run, chosen),
        terms,
        drug_sensitivity(run, chosen) if has_drugs else None,
        None if run.learned_edges is None else edge_changes(run, chosen),
    )


def record_table(run: Run) -> pd.DataFrame:
    """`run.json`, a `setting` and its `value` a row."""
    flat = pd.json_normalize(run.record, sep=": ").iloc[0].dropna()
    return pd.DataFrame({"setting": flat.index, "value": flat.map(str).array})


def workbook(found: Findings) -> bytes:
    """An Excel file with the whole ranking and every table of the report."""
    sheets = {
        "Chosen genes": found.genes,
        "All genes": annotated_ranking(found.run),
        "Accuracy": found.run.metrics,
        "Centrality": found.centrality,
        "Centrality tests": centrality_tests(found.centrality),
        **found.enrichment,
        "Drug sensitivity": found.drugs and found.drugs.table,
        "Learned edges": found.edges,
        "Settings": record_table(found.run),
    }
    return to_workbook({title: table for title, table in sheets.items() if table is not None})
