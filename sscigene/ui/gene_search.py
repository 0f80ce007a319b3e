"""Finding a gene by any of its names."""

import streamlit as st

from sscigene.analysis.candidates import candidates, match_genes
from sscigene.runs.store import Run
from sscigene.ui.frame import plain
from sscigene.ui.selection import back_button, move_to, select, selected

_MOST_SUGGESTIONS = 8


def current_gene(run: Run) -> str:
    """The gene that the address names, under a search box. Stops the page unless there is one."""

    def search() -> None:
        if text := st.session_state["gene_search"].strip():
            matches = match_genes(run, text)
            move_to(matches[0] if len(matches) == 1 else text)
        st.session_state["gene_search"] = ""

    with st.container(horizontal=True):
        back_button()
        st.text_input(
            "Find a gene",
            placeholder="Find a gene: symbol, alias, Entrez, Ensembl or UniProt id",
            label_visibility="collapsed",
            icon=":material/search:",
            key="gene_search",
            on_change=search,
        )
    wanted = selected("gene") or candidates(run, hide_known=True, top=1)["gene"].item()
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
