"""Choosing the genes to analyse. The choice follows the user from page to page."""

from collections.abc import Sequence

import streamlit as st

from sscigene.analysis.enrichment import library_for
from sscigene.analysis.ranked_genes import GeneSet, gene_set
from sscigene.data.gene_lists import parse_gene_list
from sscigene.data.gene_sets import BUILT_IN, DOWNLOADS, is_library_ready, library_title
from sscigene.importing.parts import listing
from sscigene.runs.shortlist import shortlist
from sscigene.runs.store import Run
from sscigene.ui.frame import plain, stop_with
from sscigene.ui.gene_search import current_gene

TOP, SHORTLIST, PASTED = "Top candidates", "Shortlist", "Pasted list"
ONE_GENE, PATHWAY = "One gene", "Pathway"
_LISTS = (TOP, SHORTLIST, PASTED)


def pasted_genes() -> list[str]:
    text = st.text_area(
        "Your genes",
        placeholder="Paste symbols, aliases, or Entrez, Ensembl or UniProt ids",
        key="pasted_genes",
        persist_state="session",
        height=80,
    )
    return parse_gene_list(text) if text.strip() else []


def note_missing(chosen: GeneSet) -> None:
    if chosen.missing:
        st.warning(
            f"Unknown, ambiguous or not in this ranking: {plain(listing(chosen.missing, 30))}."
        )


def pick_genes(
    run: Run, sources: Sequence[str] = _LISTS, *, key: str = "gene_source", top: int = 100
) -> GeneSet:
    """Stops the page until there are genes."""
    row = st.container(horizontal=True, vertical_alignment="bottom")
    source = row.segmented_control(
        "Genes", sources, default=sources[0], required=True, key=key, persist_state="session"
    )
    genes: int | list[str]
    if source == TOP:
        genes = row.number_input(
            "How many", 1, 1000, top, 10, key=f"{key}-top", persist_state="session", width=140
        )
    elif source == ONE_GENE:
        genes = [current_gene(run, row)]
    elif source == PATHWAY:
        with row:
            genes = _pathway(run)
    elif source == SHORTLIST:
        genes = shortlist() or stop_with(
            "Your shortlist is empty.", "candidates", "Star some genes"
        )
    else:
        genes = pasted_genes() or stop_with("Paste some genes above, then click outside the box.")
    chosen = gene_set(run, genes)
    note_missing(chosen)
    return chosen if chosen.genes else stop_with("None of these genes is in this ranking.")


def _pathway(run: Run) -> list[str]:
    ready = [name for name in [*DOWNLOADS, *BUILT_IN] if is_library_ready(name)]
    library = st.selectbox("Library", ready, format_func=library_title, width=230)
    pairs = library_for(library, run.dataset)
    term = st.selectbox(
        "Pathway", pairs["term"].unique().tolist(), None, placeholder="Type its name"
    )
    if term is None:
        st.stop()
    members = pairs["gene"][pairs["term"] == term]
    return members[members.isin(run.ranking["gene"])].tolist()
