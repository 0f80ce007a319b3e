import streamlit as st

from sscigene.analysis.candidates import ALTERED_SHARE, candidates
from sscigene.analysis.confidence import confidence_in_words
from sscigene.runs.shortlist import star
from sscigene.ui.candidate_filters import candidate_filters
from sscigene.ui.frame import enter_through_app, plain
from sscigene.ui.gene_table import gene_table
from sscigene.ui.outputs import csv_button
from sscigene.ui.selection import current_run, open_gene

enter_through_app()
run = current_run()
st.title("Candidates")
st.caption(
    f"**{plain(run.recipe.title)}.** {confidence_in_words(run)} Candidates are hypotheses to "
    "test: well-studied genes tend to rank high."
)
chosen = candidate_filters(run)
shown, cancer = candidates(run, **chosen), chosen["cancer"]

if cancer and cancer != run.recipe.cancer:
    with st.container(horizontal=True, vertical_alignment="center"):
        st.caption(
            f"Genes listed as drivers of {cancer}, or among its {ALTERED_SHARE:.0%} most altered "
            "in some omics layer. Their ranks were not trained for this cancer type.",
            width="stretch",
        )
        query = {"data": run.recipe.data, "type": cancer}
        st.page_link("pages/train.py", label=f"Train a ranking for {cancer}", query_params=query)
if chosen["search"] and chosen["hide_known"]:
    matches = candidates(run, search=chosen["search"], cancer=cancer)
    if hidden := matches["gene"][matches["candidate_rank"].isna()].tolist():
        names = plain(", ".join(hidden[:8])) + (" and more" if len(hidden) > 8 else "")
        st.info(f"Known drivers match too: {names}. Turn off *Hide known drivers* to see them.")

if shown.empty:
    st.write("No gene passes the search and these filters.")
elif clicked := gene_table(shown, key="candidates", height=390):
    open_gene(run, clicked)

with st.container(horizontal=True, vertical_alignment="center"):
    st.caption("Click a row to open its gene, or its star to shortlist it.", width="stretch")
    if 0 < len(shown) <= 200:
        st.button("Star these", icon=":material/star:", on_click=star, args=(shown["gene"],))
    csv_button(
        shown, f"{run.name}-selection", f"Download these {len(shown):,} genes", type="primary"
    )
    csv_button(candidates(run), run.name, f"Download all {len(run.ranking):,}")
