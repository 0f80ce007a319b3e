"""Finding a gene by any of its names."""

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from sscigene.analysis.candidates import candidates
from sscigene.analysis.ranked_genes import gene_set, match_genes
from sscigene.runs.store import Run
from sscigene.ui.frame import plain
from sscigene.ui.selection import move_to, select, selected

_MOST_SUGGESTIONS = 8


def current_gene(run: Run, place: DeltaGenerator) -> str:
    """The gene that the address names; `place` gets a search box. Stops the page without one."""

    def search() -> None:
        if text := st.session_state["gene_search"].strip():
            matches = match_genes(run, text)
            move_to(matches[0] if len(matches) == 1 else text)
        st.session_state["gene_search"] = ""

    with place:
        st.text_input(
            "Find a gene",
            placeholder="Find a gene: symbol, alias, Entrez, Ensembl or UniProt id",
            label_visibility="collapsed",
            icon=":material/search:",
            key="gene_search",
            on_change=search,
        )
    wanted = selected("gene") or gene_set(run, 1).genes[0]
    matches = match_genes(run, wanted)
    ranked = [gene for gene in matches if (run.ranking["gene"] == gene).any()]
    if len(matches) != 1 or not ranked:
        _explain(run, wanted, matches, ranked)
        st.stop()
    select("gene", matches[0])
    return matches[0]


def _explain(run: Run, wanted: str, matches: list[str], ranked: list[str]) -> None:
    if len(matches) > 1:
        st.info(f"{plain(wanted)} can mean several genes: {plain(', '.join(matches))}.")
    elif matches:
        st.info(f"{plain(matches[0])} is not in {plain(run.dataset.name)}, so it has no rank here.")
    else:
        st.info(f"No gene is called {plain(wanted)}.")
    similar = ranked or candidates(run, search=wanted, top=_MOST_SUGGESTIONS)["gene"]
    with st.container(horizontal=True):
        for gene in similar:
            st.button(f"Open {plain(gene)}", on_click=select, args=("gene", gene))
