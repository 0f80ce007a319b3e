from typing import Any

import streamlit as st
from streamlit.column_config import NumberColumn

from sscigene.analysis import centrality as analysis
from sscigene.plots.centrality import centrality_boxes
from sscigene.ui.frame import enter_through_app
from sscigene.ui.gene_picker import pick_genes
from sscigene.ui.outputs import clicked_cell, csv_button, show_figure
from sscigene.ui.selection import current_run, open_gene

enter_through_app()
run = current_run()
st.title("Centrality")
st.caption(f"Do these genes sit as centrally in the network as known drivers? {analysis.CAUTION}")
chosen = pick_genes(run)
with st.spinner("Measuring the network. This is done only once."):
    table = analysis.centrality(run, chosen)
show_figure(centrality_boxes(table), "centrality")
st.caption(
    "Boxes span the middle half of the genes, and whiskers the middle 90%. "
    + analysis.sampling_in_words(run.dataset)
)

tests, (left, right) = analysis.centrality_tests(table), st.columns(2)
with left:
    st.subheader("Differences", anchor=False)
    effect = "Cliff's delta: 0 is no difference, 1 always higher and -1 always lower."
    columns: dict[str, Any] = {
        "measure": "Measure",
        "group": "Group",
        "against": "Against",
        "effect": NumberColumn("Effect", help=effect, format="%+.2f"),
        "fdr": NumberColumn("FDR", help="Mann-Whitney test, corrected.", format="%.1e"),
    }
    st.dataframe(tests[list(columns)], column_config=columns, hide_index=True, height=400)
    csv_button(tests, f"{run.name}-centrality-tests", "Download tests")
with right:
    st.subheader("Chosen genes", anchor=False)
    own = table[table["group"] == analysis.CHOSEN]
    measures = {
        name: NumberColumn(title, format="%.3g") for name, title in analysis.MEASURES.items()
    }
    if cell := clicked_cell(own, {"gene": "Gene", **measures, "degree": "Degree"}, key="central"):
        open_gene(run, own["gene"].iloc[cell[0]])
    csv_button(table, f"{run.name}-centrality")
