"""One HTML file that holds a run's findings and needs nothing else to open."""

from pathlib import Path

import jinja2
import pandas as pd
import plotly.graph_objects as go
from markupsafe import Markup
from plotly.offline import get_plotlyjs

from sscigene.analysis import centrality, edge_changes
from sscigene.analysis.comparison import ranking_curves
from sscigene.analysis.confidence import confidence_in_words
from sscigene.analysis.drug_sensitivity import DIRECTION
from sscigene.analysis.enrichment import circularity, without_redundant
from sscigene.analysis.findings import Findings, findings, record_table, workbook
from sscigene.analysis.methods import methods_in_words
from sscigene.analysis.ranked_genes import Genes
from sscigene.data.gene_sets import library_title
from sscigene.plots.centrality import centrality_boxes
from sscigene.plots.comparison import CURVE_AXES, banded_lines
from sscigene.plots.drugs import bubble_plot, strongest
from sscigene.plots.edges import edge_heatmap
from sscigene.plots.enrichment import enrichment_plot
from sscigene.runs.store import Run
from sscigene.storage import replace_bytes

_GENE_COLUMNS = ["rank", "gene", "name", "status", "rank_low", "rank_high", "reasons", "caution"]
_GENE_COLUMNS += ["ncg", "essential", "drug_count"]
_MOST_TERMS, _MOST_DRAWN = 12, 50


def _figure(figure: go.Figure) -> Markup:
    config = {"displaylogo": False, "modeBarButtons": [["toImage"]]}
    config["toImageButtonOptions"] = {"format": "svg"}
    figure.update_layout(template="plotly_white")
    return Markup(figure.to_html(config=config, include_plotlyjs=False, full_html=False))


def _table(table: pd.DataFrame) -> Markup:
    cells = table.map(lambda cell: f"{cell:.3g}" if isinstance(cell, float) else str(cell))
    cells = cells.mask(table.isna(), "").rename(columns=lambda name: name.replace("_", " "))
    return Markup(cells.to_html(index=False, border=0, escape=True))


def report_html(found: Findings) -> bytes:
    run, drawn = found.run, found.chosen.genes[:_MOST_DRAWN]
    environment = jinja2.Environment(autoescape=True, undefined=jinja2.StrictUndefined)
    environment.filters |= {"figure": _figure, "table": _table}
    template = Path(__file__).with_name("report.html").read_text(encoding="utf-8")
    terms = {
        library_title(name): without_redundant(table).head(_MOST_TERMS).drop(columns="like")
        for name, table in found.enrichment.items()
    }
    edges, drugs = found.edges, found.drugs
    return (
        environment.from_string(template)
        .render(
            run=run,
            plotly=Markup(get_plotlyjs()),
            confidence=confidence_in_words(run),
            genes=found.genes.filter(_GENE_COLUMNS),
            curves=[
                banded_lines(ranking_curves(run, kind), *axes) for kind, axes in CURVE_AXES.items()
            ],
            boxes=centrality_boxes(found.centrality),
            tests=centrality.centrality_tests(found.centrality),
            centrality_note=f"{centrality.sampling_in_words(run.dataset)} {centrality.CAUTION}",
            terms={
                title: (enrichment_plot(table), table)
                for title, table in terms.items()
                if len(table)
            },
            circularity=circularity(run),
            drugs=drugs,
            bubbles=bubble_plot(strongest(drugs.table)) if drugs and len(drugs.table) else None,
            direction=DIRECTION,
            edges=edges,
            heatmap=edge_heatmap(edges, drawn) if edges is not None and len(edges) else None,
            edge_note=edge_changes.CAUTION,
            methods=methods_in_words(run),
            record=record_table(run),
        )
        .encode()
    )


def write_report(run: Run, genes: Genes = 100, *, out: str | Path = ".") -> list[Path]:
    """Write the HTML report and the Excel workbook into the folder `out`, and return both paths."""
    found, folder = findings(run, genes), Path(out).expanduser().absolute()
    paths = []
    for suffix, content in (("html", report_html(found)), ("xlsx", workbook(found))):
        path, copy = folder / f"{run.name}.{suffix}", 1
        while path.exists():  # the user may have added notes to the earlier one
            copy += 1
            path = folder / f"{run.name}-{copy}.{suffix}"
        replace_bytes(path, content)
        paths.append(path)
    return paths
