import streamlit as st
from streamlit.column_config import NumberColumn, TextColumn

from sscigene.analysis.drug_sensitivity import (
    DIRECTION,
    drug_sensitivity,
    lineages,
    response_by_line,
)
from sscigene.data import cell_lines
from sscigene.data.downloads import is_downloaded
from sscigene.importing.parts import listing
from sscigene.plots.drugs import bubble_plot, response_scatter, strongest
from sscigene.ui.buttons import fetch_button
from sscigene.ui.frame import enter_through_app, plain, stop_with
from sscigene.ui.gene_picker import pick_genes
from sscigene.ui.outputs import clicked_cell, csv_button, show_figure
from sscigene.ui.selection import current_run, open_gene
from sscigene.ui.uploads import uploads_on_disk

COLUMNS = {
    "gene": "Gene",
    "drug": TextColumn("Drug", width=130),
    "correlation": NumberColumn("r", help="Pearson's correlation.", format="%+.2f"),
    "within_lineages": NumberColumn(
        "Within lineages", help="What is left of r apart from lineage.", format="%+.2f"
    ),
    "fdr": NumberColumn("FDR", format="%.1e"),
    "lines": "Lines",
    "high_expression_is": "High expression is",
}

enter_through_app()
run = current_run()
st.title("Drug sensitivity")
st.caption(f"Does a gene's expression in cell lines go with their response to a drug? {DIRECTION}")
if not is_downloaded(cell_lines.FILES):
    fetch_button("Download the cell line data", cell_lines.FILES)
    st.stop()

left, right = st.columns([3, 1])
with left:
    chosen = pick_genes(run)
with st.spinner("Reading the cell lines"):
    lineage = right.selectbox(
        "Lineage",
        lineages(),
        None,
        placeholder="All cell lines",
    )
    found = drug_sensitivity(run, chosen, lineage=lineage)
if missing := found.not_covered:
    with st.expander(f"No expression data for {len(missing):,} of {len(chosen.genes):,} genes"):
        st.write(plain(listing(missing, 1000)))
        upload = st.file_uploader("To cover them, add DepMap's full expression file (log2 TPM)")
        if upload and st.button("Use this file from now on", type="primary"):
            with st.spinner("Reading"), uploads_on_disk() as keep:
                cell_lines.add_depmap_expression(str(keep(upload)))
            st.rerun()
if found.table.empty:
    stop_with("Too few cell lines have data for these genes. Choose other genes or lines.")

drawn = strongest(found.table)
st.caption(
    "Ringed bubbles have an FDR below 0.05; larger is surer. Click one to see its cell lines."
)
view = str(hash((lineage, *drawn["gene"], *drawn["drug"])))
point = drawn.iloc[show_figure(bubble_plot(drawn), "drugs", key=view, clickable=True) or 0]
left, right = st.columns(2)
with left:
    lines = response_by_line(point["gene"], point["drug"], lineage=lineage)
    show_figure(response_scatter(lines, point["gene"], point["drug"]), "response")
    st.caption(
        f"r = {point['correlation']:+.2f} over {point['lines']} lines, and "
        f"{point['within_lineages']:+.2f} within lineages."
    )
    csv_button(lines, "cell-lines", "Download these cell lines")
with right:
    if cell := clicked_cell(found.table.head(500), COLUMNS, key="drugs", height=360):
        open_gene(run, found.table["gene"].iloc[cell[0]])
    csv_button(found.table, f"{run.name}-drug-sensitivity")
