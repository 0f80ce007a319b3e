import streamlit as st

from sscigene.analysis.candidates import candidates
from sscigene.analysis.ranked_genes import gene_set
from sscigene.runs.shortlist import shortlist, star
from sscigene.ui.buttons import delete_button
from sscigene.ui.frame import enter_through_app
from sscigene.ui.gene_picker import note_missing, pasted_genes
from sscigene.ui.gene_table import gene_table
from sscigene.ui.outputs import csv_button
from sscigene.ui.selection import current_run, open_gene

enter_through_app()
run = current_run()
st.title("Shortlist")
if starred := shortlist():
    st.caption("Your starred genes, as this ranking sees them. They are kept for all rankings.")
    note_missing(gene_set(run, starred))
    shown = candidates(run, genes=starred)
    if clicked := gene_table(shown, key="shortlist", height=355):
        open_gene(run, clicked)
    with st.container(horizontal=True):
        csv_button(shown, f"{run.name}-shortlist", "Download the shortlist", type="primary")
        delete_button("shortlist", "your shortlist", lambda: star(starred, on=False))
else:
    st.write("No gene is starred yet.")
    st.page_link("pages/candidates.py", label="Star some candidates", icon=":material/list:")

st.subheader("Rank your own hits", anchor=False)
if pasted := pasted_genes():
    note_missing(gene_set(run, pasted))
    hits = candidates(run, genes=pasted)
    if clicked := gene_table(hits, key="hits", height=355):
        open_gene(run, clicked)
    with st.container(horizontal=True):
        csv_button(hits, f"{run.name}-hits", "Download your hits")
        st.button("Star these", icon=":material/star:", on_click=star, args=(hits["gene"],))
