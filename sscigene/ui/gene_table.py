"""The table of ranked genes."""

import pandas as pd
import streamlit as st
from streamlit.column_config import NumberColumn, TextColumn

INTERVAL_HELP = (
    "The gene's best and worst rank when training was repeated on other splits of the genes. "
    "A wide interval means that its place is partly luck."
)
SCORE_HELP = "Standard deviations above the average gene. Not a probability."
_COLUMNS = {
    "rank": NumberColumn("Rank", help="Among all genes, known drivers too.", format="localized"),
    "gene": TextColumn("Gene"),
    "name": TextColumn("Name", width=290),
    "status": TextColumn("Status"),
    "interval": TextColumn("Rank interval", help=INTERVAL_HELP),
    "score": NumberColumn("Score", help=SCORE_HELP, format="%.2f"),
    "partners": NumberColumn("Partners", help="Neighbours in the network."),
    "listed_for": TextColumn(
        "Listed for",
        help="Cancer types whose own driver list names this gene. Those lists are looser than the "
        "pan-cancer one.",
        width=130,
    ),
}


def gene_table(genes: pd.DataFrame, *, key: str, height: int, compact: bool = False) -> str | None:
    """Show rows of an annotated ranking; return the gene that was clicked, if any."""
    interval = genes["rank_low"].astype("str") + " to " + genes["rank_high"].astype("str")
    columns = ["rank", "gene", "status"] if compact else list(_COLUMNS)
    clicks = st.session_state.setdefault("table_clicks", 0)
    cells = st.dataframe(
        genes.assign(interval=interval)[columns],
        column_config=_COLUMNS,
        hide_index=True,
        height=min(height, 38 + 35 * len(genes)),
        key=f"{key}-{clicks}",  # a new key forgets the click once it is answered
        on_select="rerun",
        selection_mode="single-cell",
    ).selection.cells
    if not cells:
        return None
    st.session_state["table_clicks"] += 1
    return genes["gene"].iloc[cells[0][0]]
