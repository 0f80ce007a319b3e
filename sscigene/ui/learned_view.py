"""The parts of the Learned network page."""

from typing import NoReturn

import pandas as pd
import streamlit as st
from streamlit.column_config import CheckboxColumn, NumberColumn

from sscigene.plots.palette import CHANGE_COLOURS, GREY
from sscigene.runs.jobs import start_job
from sscigene.runs.recipe import Recipe
from sscigene.runs.store import Run
from sscigene.ui.frame import plain
from sscigene.ui.job_panel import job_panel
from sscigene.ui.selection import select

VIEWS = {"change": "Difference", "before": "Before", "after": "After"}
COLUMNS = {
    "source": "Gene",
    "target": "Partner",
    "kind": "Edge was",
    "before": NumberColumn("Before", format="%.2f"),
    "after": NumberColumn("After", format="%.2f"),
    "change": NumberColumn("Change", format="%+.2f"),
    "after_sd": NumberColumn("Spread", help="Standard deviation over the fits.", format="%.2f"),
    "agreement": NumberColumn("Fits that agree", format="percent"),
    "holds": CheckboxColumn(
        "Holds", help="Nine fits in ten moved it this way, and by more than their spread."
    ),
}


def offer_ssci(run: Run) -> NoReturn:
    st.write(f"Only SSCI learns the network, and this ranking is by {plain(run.recipe.model)}.")
    for other in [each for each in Run.all() if each.recipe.model.startswith("ssci")][:3]:
        st.button(f"Switch to {plain(other.title)}", on_click=select, args=("run", other.name))
    if st.button(f"Train SSCI on {plain(run.recipe.data)}", type="primary"):
        start_job(Recipe(data=run.recipe.data, cancer=run.recipe.cancer, model="ssci"))
    job_panel("ranking")
    st.stop()


def styled_edges(edges: pd.DataFrame, view: str) -> pd.DataFrame:
    """For `network_view`. A change that does not hold stays grey, so that noise does not show."""
    title = edges["before"].map("{:.2f} before, ".format).astype("str")
    title += edges["after"].map("{:.2f} after".format).astype("str")
    if view != "change":
        return edges.assign(title=title, colour=GREY, width=1.5 * edges[view])[edges[view] > 0]
    return edges.assign(
        title=title,
        colour=edges["kind"].astype("str").map(CHANGE_COLOURS).where(edges["holds"], ""),
        width=1 + 8 * edges["change"].abs().clip(upper=1) * edges["holds"],
        dashed=edges["kind"] == "added",
    )
