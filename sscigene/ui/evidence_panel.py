"""One gene's evidence, in pictures and sentences."""

import pandas as pd
import streamlit as st

from sscigene.analysis import gene_story
from sscigene.analysis.robustness import comparable_runs, ranks_in
from sscigene.data import known
from sscigene.plots.evidence import contribution_bars, standing_bars
from sscigene.runs.store import Run
from sscigene.ui.buttons import fetch_button
from sscigene.ui.frame import plain
from sscigene.ui.outputs import show_figure


def evidence_button(run: Run) -> None:
    if run.dataset.is_human and not known.is_evidence_ready():
        fetch_button("Download what is known of each gene", known.FILES)


def _card(title: str, sentences: list[str]) -> None:
    st.markdown(f"**{title}**\n" + "".join(f"\n- {plain(sentence)}" for sentence in sentences))


def evidence_panel(run: Run, gene: pd.Series) -> None:
    why, peers = st.columns(2, border=True)
    with why:
        _card("Why it ranks here", gene_story.why(run, gene))
        if len(parts := gene_story.contributions_of(run, gene)):
            show_figure(contribution_bars(parts), "contributions")
    with peers:
        _card("Only a hub, only long, or only famous?", gene_story.among_peers(gene))
        show_figure(standing_bars(gene), "standing")

    sure, facts = st.columns(2, border=True)
    with sure:
        _card("How sure is the rank?", gene_story.how_sure(run, gene))
        for other, ranks in ranks_in(comparable_runs(run)).items():
            if gene["gene"] in ranks.index:
                st.caption(
                    f"{plain(other.recipe.title)}: {ranks[gene['gene']]:,} of {len(ranks):,}"
                )
    with facts:
        _card("What is already known", gene_story.already_known(gene))
        evidence_button(run)
        links = known.gene_links(gene["gene"]) if run.dataset.is_human else {}
        st.markdown(" · ".join(f"[{site}]({address})" for site, address in links.items()))
