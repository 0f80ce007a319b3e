import streamlit as st

from sscigene.analysis.candidates import ALTERED_SHARE, annotated_ranking, candidates
from sscigene.analysis.confidence import confidence_in_words
from sscigene.data.cancers import cancer_title
from sscigene.runs.exports import to_csv
from sscigene.ui.frame import enter_through_app, plain
from sscigene.ui.gene_table import gene_table
from sscigene.ui.selection import current_run, open_gene

enter_through_app()
run = current_run()
st.title("Candidates")
st.caption(
    f"**{plain(run.recipe.title)}.** {confidence_in_words(run)} Candidates are hypotheses to "
    "test: well-studied and very long genes tend to rank high."
)

with st.container(horizontal=True, vertical_alignment="bottom"):
    search = st.text_input(
        "Search", placeholder="Symbol, name, alias or id", type="search", key="search", live=True
    )
    cancer = st.selectbox(
        "Cancer type",
        run.dataset.cancers,
        index=None,
        format_func=cancer_title,
        placeholder="Any",
        key="cancer",
        persist_state="session",
    )
    top = st.selectbox(
        "Show",
        [20, 50, 100, 200, 500, 1000, 0],
        index=2,
        format_func=lambda count: f"Top {count:,}" if count else "All",
        width=130,
        key="top",
        persist_state="session",
    )
    hide_known = st.toggle("Hide known drivers", True, key="hide_known", persist_state="session")

shown = candidates(run, search=search, hide_known=hide_known, cancer=cancer, top=top or None)
if cancer and cancer != run.recipe.cancer:
    with st.container(horizontal=True, vertical_alignment="center"):
        st.caption(
            f"Genes listed as drivers of {cancer}, or among its {ALTERED_SHARE:.0%} most altered "
            "in some omics layer. Their ranks were not trained for this cancer type.",
            width="stretch",
        )
        query = {"data": run.recipe.data, "type": cancer}
        st.page_link("pages/train.py", label=f"Train a ranking for {cancer}", query_params=query)
if search and hide_known:
    matches = candidates(run, search=search, cancer=cancer)
    if hidden := matches["gene"][matches["candidate_rank"].isna()].tolist():
        names = plain(", ".join(hidden[:8])) + (" and more" if len(hidden) > 8 else "")
        st.info(f"Known drivers match too: {names}. Turn off *Hide known drivers* to see them.")

if shown.empty:
    st.write("No gene passes the search and these filters.")
elif clicked := gene_table(shown, key="candidates", height=460):
    open_gene(run, clicked)

with st.container(horizontal=True, vertical_alignment="center"):
    st.caption("Click a row to open its gene.", width="stretch")
    st.download_button(
        f"Download these {len(shown):,} genes",
        lambda: to_csv(shown),
        f"{run.name}-selection.csv",
        "text/csv",
        icon=":material/download:",
        type="primary",
        on_click="ignore",
        disabled=shown.empty,
    )
    st.download_button(
        f"Download all {len(run.ranking):,}",
        lambda: to_csv(annotated_ranking(run)),
        f"{run.name}.csv",
        "text/csv",
        icon=":material/download:",
        on_click="ignore",
    )
