import pandas as pd
import streamlit as st

from sscigene.analysis.edge_changes import CAUTION, edge_changes, most_changed_partners
from sscigene.analysis.subnetworks import among
from sscigene.plots.edges import edge_heatmap
from sscigene.plots.palette import CHANGE_COLOURS
from sscigene.ui import gene_picker as pick
from sscigene.ui.frame import enter_through_app, stop_with
from sscigene.ui.learned_view import COLUMNS, VIEWS, offer_ssci, styled_edges
from sscigene.ui.network_view import network_view
from sscigene.ui.outputs import clicked_cell, csv_button, show_figure
from sscigene.ui.selection import current_run, open_gene, select

MOST_DRAWN, MOST_PARTNERS = 50, 30

enter_through_app()
run = current_run()
st.title("Learned network")
if run.learned_edges is None:
    offer_ssci(run)
st.caption(CAUTION)
sources = [pick.ONE_GENE, pick.TOP, pick.SHORTLIST, pick.PASTED, pick.PATHWAY]
genes = pick.pick_genes(run, sources, key="learned_source", top=MOST_DRAWN).genes
if is_one := len(genes) == 1:
    genes = [*genes, *most_changed_partners(run, genes[0], MOST_PARTNERS)]
edges, drawn = edge_changes(run, genes), genes[:MOST_DRAWN]
if edges.empty:
    stop_with("No edge joins these genes. Choose more genes, or one gene and its partners.")

with st.container(horizontal=True, vertical_alignment="center"):
    view = st.segmented_control(
        "Show", VIEWS, default="change", required=True, format_func=VIEWS.__getitem__
    )
    shown = "Its most changed partners" if is_one else f"The {len(drawn)} best ranked genes"
    st.caption(
        f"{shown} are drawn; click one to centre on it. Of {len(edges):,} edges, "
        f"{edges['holds'].sum():,} changed alike across folds. Only those are coloured."
    )


def centre_on(gene: str) -> None:
    st.session_state["learned_source"] = pick.ONE_GENE
    select("gene", gene)


visible = edges[edges["source"].isin(drawn) & edges["target"].isin(drawn)]
graph, heatmap = st.tabs(["Graph", "Heat map"], key="learned_tab", on_change="rerun")
if graph.open:
    nodes = among(run, run.dataset.rows_of(pd.Series(drawn))).genes
    legend = CHANGE_COLOURS if view == "change" else None
    with graph:
        network_view(
            nodes, styled_edges(visible, view), centre_on, rings=is_one, edge_legend=legend
        )
else:
    with heatmap:
        show_figure(edge_heatmap(visible, drawn, view), f"edges-{view}")

st.subheader("Largest changes", anchor=False)
if cell := clicked_cell(edges.head(500), COLUMNS, key="changes", height=320):
    open_gene(run, edges["target" if cell[1] == "target" else "source"].iloc[cell[0]])
csv_button(edges, f"{run.name}-learned-edges")
