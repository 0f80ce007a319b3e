from itertools import pairwise

import streamlit as st

from sscigene.analysis.subnetworks import among, paths_to_drivers, subnetwork
from sscigene.plots.palette import VERMILION
from sscigene.ui.frame import enter_through_app, plain
from sscigene.ui.gene_picker import ONE_GENE, PASTED, SHORTLIST, TOP, pick_genes
from sscigene.ui.network_view import network_view
from sscigene.ui.outputs import csv_button, save_button
from sscigene.ui.selection import current_run, open_gene

MOST_SEEDS = 100

enter_through_app()
run = current_run()
st.title("Network")
chosen = pick_genes(run, [ONE_GENE, TOP, SHORTLIST, PASTED], key="network_source", top=30).genes
seeds = chosen[:MOST_SEEDS]
if st.session_state.get("explored") != (run.name, seeds):
    st.session_state["explored"], st.session_state["focus"] = (run.name, seeds), seeds[0]
    st.session_state["expanded"] = seeds[:] if len(seeds) == 1 else []
expanded, focus = st.session_state["expanded"], st.session_state["focus"]


def toggle(gene: str) -> None:
    (expanded.remove if gene in expanded else expanded.append)(gene)
    st.session_state["focus"] = gene


picture, side = st.columns([5, 2])
with side:
    if st.button(f"Open {plain(focus)}", icon=":material/genetics:"):
        open_gene(run, focus)
    paths = paths_to_drivers(run, focus)
    lines = "".join(f"\n- {plain(' → '.join(path))}" for path in paths["path"])
    st.markdown(f"**Shortest paths to known drivers**\n{lines or '- It has none in this network.'}")
    drawn = paths["path"].tolist() if st.toggle("Draw these paths") else []
    partners = st.slider("Partners that a click adds", 3, 30, 10, help="The best ranked first.")

part = subnetwork(run, seeds, expand=expanded, partners=partners)
if drawn:
    on_paths = run.dataset.rows_of(paths["path"].explode().astype("str"))
    part = among(run, [*part.genes.index, *on_paths])
steps = {frozenset(step) for path in drawn for step in pairwise(path)}
marked = [frozenset(ends) in steps for ends in part.edges[["source", "target"]].to_numpy()]
with picture:
    cut = f"Starting from the {MOST_SEEDS} best ranked. " if len(chosen) > MOST_SEEDS else ""
    st.markdown(f"{cut}Click a gene to show its partners, and again to hide them.")
    edges = part.edges.assign(
        colour=[VERMILION * is_step for is_step in marked],
        width=[1 + 3 * is_step for is_step in marked],
    )
    network_view(part.genes, edges, toggle, large=expanded)
with side:
    save_button("GraphML for Cytoscape", part.graphml, f"{run.name}-network.graphml")
    csv_button(part.edges, f"{run.name}-edges", "Download edges")
    csv_button(paths.assign(path=paths["path"].map(" ".join)), "paths", "Download paths")
