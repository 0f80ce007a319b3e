"""The controls above the table of candidates."""

from typing import Any

import streamlit as st

from sscigene.analysis.candidates import FILTERS
from sscigene.analysis.reasons import evidence_titles
from sscigene.analysis.robustness import comparable_runs
from sscigene.data.cancers import cancer_title
from sscigene.data.known import is_evidence_ready
from sscigene.runs.store import Run
from sscigene.ui.evidence_panel import evidence_button

_KEPT: dict[str, Any] = {"persist_state": "session"}


def candidate_filters(run: Run) -> dict[str, Any]:
    """Keywords for `candidates`."""
    chosen: dict[str, Any] = {}
    with st.container(horizontal=True, vertical_alignment="bottom"):
        chosen["search"] = st.text_input(
            "Search",
            placeholder="Symbol, name or id",
            type="search",
            key="search",
            live=True,
        )
        chosen["cancer"] = st.selectbox(
            "Cancer type",
            run.dataset.cancers,
            index=None,
            format_func=cancer_title,
            placeholder="Any",
            key="cancer",
            **_KEPT,
        )
        if run.contributions is not None:
            chosen["evidence"] = st.selectbox(
                "Lifted by",
                run.contributions.columns,
                index=None,
                format_func=evidence_titles(run.dataset).__getitem__,
                placeholder="Any evidence",
                help="Keeps genes for which this is one of the two strongest kinds of evidence.",
                key="evidence",
                **_KEPT,
            )
        top = st.selectbox(
            "Show",
            [20, 50, 100, 200, 500, 1000, 0],
            index=2,
            format_func=lambda count: f"Top {count:,}" if count else "All",
            width=120,
            key="top",
            **_KEPT,
        )
        chosen["hide_known"] = st.toggle("Hide known drivers", True, key="hide_known", **_KEPT)

    has_evidence = run.dataset.is_human and is_evidence_ready()
    offered = [name for name, each in FILTERS.items() if has_evidence or not each.needs_evidence]
    if not comparable_runs(run):
        offered.remove("runs-agree")
    with st.container(horizontal=True, vertical_alignment="center"):
        only = st.pills(
            "Only genes that are",
            offered,
            selection_mode="multi",
            format_func=lambda name: FILTERS[name].title,
            label_visibility="collapsed",
            key="only",
            wrap=True,
            size="small",
            **_KEPT,
        )
        evidence_button(run)
    return chosen | {"only": only, "top": top or None}
