"""The table of ranked genes."""

import pandas as pd
import streamlit as st
from streamlit.column_config import ButtonColumn, CheckboxColumn, NumberColumn, TextColumn

from sscigene.analysis.robustness import AGREEING_SHARE, STABLE_SLACK
from sscigene.runs.shortlist import shortlist, star
from sscigene.ui.outputs import clicked_cell

INTERVAL_HELP = (
    "The gene's best and worst rank when training was repeated on other splits of the genes. "
    "A wide interval means that its place is partly luck."
)
SCORE_HELP = "Standard deviations above the average gene. Not a probability."
_COMPACT = {"rank": NumberColumn("Rank", format="localized"), "gene": "Gene", "status": "Status"}


def _among(peers: str) -> object:
    about = f"The share that it outranks of some 200 genes with {peers}."
    return NumberColumn(f"Among {peers}", help=about, format="percent")


_COLUMNS = {
    "rank": NumberColumn(
        "Rank", help="Among all genes, known drivers too.", format="localized", pinned=True
    ),
    "gene": TextColumn("Gene", pinned=True),
    "name": TextColumn("Name", width=200),
    "reasons": TextColumn("Why", help="What added most to the score.", width=300),
    "interval": TextColumn("Rank interval", help=INTERVAL_HELP),
    "stable": CheckboxColumn(
        "Stable", help=f"Its worst rank is within twice its rank, or within {STABLE_SLACK} places."
    ),
    "caution": TextColumn(
        "Caution",
        help="It is among the 1% of genes that are most connected, longest or most published on, "
        "or among the 10% and does not stand out among its like.",
    ),
    "status": TextColumn("Status"),
    "ncg": TextColumn("NCG", help="Its status in the Network of Cancer Genes 7."),
    "essential": TextColumn("Essential", help="Whether nearly all cell lines need it (DepMap)."),
    "drugs": TextColumn("Known drugs", help="From DGIdb; at most five are named.", width=160),
    "loeuf": NumberColumn(
        "LOEUF", help="gnomAD's constraint; below 0.35 is strong.", format="%.2f"
    ),
    "drivers_touched": TextColumn("Drivers touched", help="The best ranked five.", width=200),
    "agreement": TextColumn(
        "Other runs", help=f"How many of your other runs have it in their top {AGREEING_SHARE:.0%}."
    ),
    "among_like_degree": _among("like partners"),
    "among_like_length": _among("like length"),
    "among_like_fame": _among("like fame"),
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
    """Show rows of an evidence table, each with its star; return the gene that was clicked."""
    starred = genes["gene"].isin(shortlist())
    shown = genes.assign(
        star=starred.map({True: "★", False: "☆"}),
        interval=genes["rank_low"].astype("str") + " to " + genes["rank_high"].astype("str"),
    )
    if not compact and genes["other_runs"].any():
        counts = genes[["runs_agreeing", "other_runs"]].astype("str")
        shown["agreement"] = counts["runs_agreeing"] + " of " + counts["other_runs"]

    def toggle() -> None:
        row = st.session_state[f"{key}-star"].row
        star(genes["gene"].iloc[row], on=not starred.iloc[row])

    button = ButtonColumn(
        "", width=36, pinned=True, type="tertiary", on_click=toggle, key=f"{key}-star"
    )
    columns = _COMPACT if compact else _COLUMNS
    cell = clicked_cell(shown, {"star": button, **columns}, key=key, height=height)
    return genes["gene"].iloc[cell[0]] if cell else None
