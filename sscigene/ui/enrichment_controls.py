"""Choosing a library, and the way out to the live Enrichr service."""

import pandas as pd
import streamlit as st

from sscigene.analysis.enrichment import enrichment
from sscigene.analysis.enrichr_service import enrich_online
from sscigene.analysis.ranked_genes import GeneSet
from sscigene.data import gene_sets
from sscigene.errors import SscigeneError
from sscigene.runs.store import Run
from sscigene.ui.buttons import fetch_button
from sscigene.ui.frame import plain, stop_with
from sscigene.ui.outputs import csv_button
from sscigene.ui.uploads import uploads_on_disk

_OWN = "My own GMT file"


def pick_library(run: Run) -> str:
    public = [*gene_sets.BUILT_IN, *gene_sets.DOWNLOADS] if run.dataset.is_human else []
    return st.selectbox(
        "Library",
        [*public, _OWN],
        format_func=gene_sets.library_title,
        key="library",
        persist_state="session",
        width=280,
    )


def enriched_terms(run: Run, chosen: GeneSet, library: str) -> pd.DataFrame:
    """Stops the page until the library is there."""
    if library == _OWN:
        with uploads_on_disk() as keep:
            path = keep(st.file_uploader("GMT file")) or stop_with("Upload your gene sets above.")
            return enrichment(run, chosen, library=path)
    if not gene_sets.is_library_ready(library):
        fetch_button("Download this library", [gene_sets.library_file(library)])
        st.stop()
    request = run, chosen.genes, len(chosen.eligible), library
    if st.session_state.get("enriched") != request:  # a click on a term need not repeat the tests
        st.session_state["terms_found"] = enrichment(run, chosen, library=library)
        st.session_state["enriched"] = request
    return st.session_state["terms_found"]


def live_enrichr(chosen: GeneSet) -> None:
    with st.expander("Use the live Enrichr service instead"):
        st.write(
            "Everything above is computed on this computer. This button sends your gene list to "
            "Enrichr (maayanlab.cloud), a third party, which also uses its own background."
        )
        library = st.text_input("Enrichr library", gene_sets.DOWNLOADS[0]).strip()
        if st.button(f"Send {len(chosen.genes):,} genes to Enrichr"):
            try:
                with st.spinner("Waiting for Enrichr"):
                    table = enrich_online(chosen.genes, library)
            except SscigeneError as error:
                st.error(plain(error))
            else:
                st.write(f"Enrichr found {len(table):,} terms.")
                st.dataframe(table, hide_index=True)
                csv_button(table, "enrichr", "Download Enrichr's table")
