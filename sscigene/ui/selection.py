"""The run and the gene that a tab is looking at. The address names both."""

from functools import lru_cache
from typing import Any, NoReturn, TypeVar

import streamlit as st

from sscigene.runs.jobs import start_first_job
from sscigene.runs.store import Result, Run
from sscigene.ui.frame import plain
from sscigene.ui.job_panel import job_panel
from sscigene.ui.outputs import figure_format_picker

_Result = TypeVar("_Result", bound=Result)


@lru_cache(maxsize=8)
def _first_of(result: Any) -> Any:
    """One object for each result, so that its tables are read once."""
    return result


def selected(name: str) -> str | None:
    """What the address says, or else what it last said on another page."""
    return st.query_params.get(name) or st.session_state.get(f"selected_{name}")


def select(name: str, value: str) -> None:
    st.session_state[f"selected_{name}"] = value
    if st.query_params.get(name) != value:  # each write is a step in the browser's history
        st.query_params[name] = value


def pick_result(kind: type[_Result], parameter: str, label: str) -> _Result | None:
    """The result that the address names, or the newest, with a picker in the sidebar."""
    results = {result.name: result for result in kind.all()}
    if not results:
        return None
    name, key = selected(parameter) or "", f"{parameter}_picker"
    if name not in results:
        if name:
            st.warning(f"{plain(name)} is not on this computer. This is the newest {parameter}.")
        name = next(iter(results))
    select(parameter, name)
    st.session_state[key] = name
    st.sidebar.selectbox(
        label,
        results,
        format_func=lambda name: results[name].title,
        key=key,
        on_change=lambda: select(parameter, st.session_state[key]),
    )
    st.sidebar.caption(plain(results[name].title))
    figure_format_picker()
    return _first_of(results[name])


def current_run() -> Run:
    """The chosen ranking. Stops the page until there is one."""
    return pick_result(Run, "run", "Ranking") or _wait_for_first_run()


def _wait_for_first_run() -> NoReturn:
    start_first_job()
    st.title("Welcome to sscigene")
    st.write(
        "sscigene learns what known cancer driver genes look like, in omics data and in the "
        "protein network, and ranks all other genes by how much they resemble them. "
        "Your first ranking will appear here as soon as it is trained."
    )
    job_panel("ranking")
    st.page_link("pages/train.py", label="Choose what to train", icon=":material/play_circle:")
    st.stop()


def open_gene(run: Run, gene: str) -> None:
    st.session_state["trail"] = []
    st.switch_page("pages/gene.py", query_params={"run": run.name, "gene": gene})


def move_to(gene: str) -> None:
    """Show another gene on the same page, and remember the way back."""
    if (here := selected("gene")) and here != gene:
        st.session_state.setdefault("trail", []).append(here)
    select("gene", gene)


def back_button() -> None:
    trail = st.session_state.setdefault("trail", [])
    if trail and trail[-1] == selected("gene"):  # the browser's own back button was used
        trail.pop()
    if trail:
        st.button(
            f"Back to {plain(trail[-1])}",
            icon=":material/arrow_back:",
            on_click=select,
            args=("gene", trail[-1]),
        )
    elif st.button("Back to candidates", icon=":material/arrow_back:"):
        st.switch_page("pages/candidates.py")
