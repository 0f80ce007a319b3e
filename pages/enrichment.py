import streamlit as st
from streamlit.column_config import NumberColumn, TextColumn

from sscigene.analysis.enrichment import SIGNIFICANT, circularity, without_redundant
from sscigene.analysis.ranked_genes import annotated_ranking
from sscigene.plots.enrichment import enrichment_plot
from sscigene.ui.enrichment_controls import enriched_terms, live_enrichr, pick_library
from sscigene.ui.frame import enter_through_app, plain, stop_with
from sscigene.ui.gene_picker import pick_genes
from sscigene.ui.gene_table import gene_table
from sscigene.ui.outputs import clicked_cell, csv_button, show_figure
from sscigene.ui.selection import current_run, open_gene

COLUMNS = {
    "term": TextColumn("Term", width=420),
    "overlap": NumberColumn("Your genes"),
    "size": NumberColumn("Of", help="The term's genes that could have been chosen."),
    "fold": NumberColumn("Times chance", format="%.1f"),
    "fdr": NumberColumn("FDR", help="Corrected for every term that was tested.", format="%.1e"),
    "genes": TextColumn("Genes"),
}

enter_through_app()
run = current_run()
st.title("Enrichment")
st.caption(f"Which functions and pathways do these genes share? {circularity(run)}")
chosen = pick_genes(run)
with st.container(horizontal=True, vertical_alignment="bottom"):
    library = pick_library(run)
    style = st.segmented_control("Plot", ["Dots", "Bars"], default="Dots", required=True)
    fold = st.toggle(
        "Fold redundant terms", True, help="Of terms with much the same genes, show the best."
    )
table = enriched_terms(run, chosen, library)
if table.empty:
    stop_with("No term of this library holds any of these genes. Try another library.")
terms = (without_redundant(table) if fold else table).head(300)
view = str(hash((library, fold, *chosen.genes, len(table))))

st.caption(
    f"{(table['fdr'] < SIGNIFICANT).sum():,} terms have an FDR below {SIGNIFICANT}, against a "
    f"background of the {len(chosen.eligible):,} genes that could have been chosen. Grey terms do "
    "not. Click a term to list its genes."
)
plot, side = st.columns([5, 2.6])
with plot:
    figure = enrichment_plot(terms.head(15), dots=style == "Dots")
    point = show_figure(figure, "enrichment", key=view, clickable=True)
cell = clicked_cell(terms, COLUMNS, key="terms", height=320)
csv_button(table, f"{run.name}-enrichment")
live_enrichr(chosen)

# The newer click decides, whether on the plot or in the table.
if cell or st.session_state.get("term_view") != (view, point):
    st.session_state["term"] = cell[0] if cell else point or 0
    st.session_state["term_view"] = view, point
with side:
    term, ranking = terms.iloc[st.session_state["term"]], annotated_ranking(run)
    st.markdown(f"**{plain(term['term'])}**")
    members = ranking[ranking["gene"].isin(term["genes"].split(";"))]
    if clicked := gene_table(members, key="members", height=400, compact=True):
        open_gene(run, clicked)
if cell:
    st.rerun()  # draws the table afresh, ready for the next click
