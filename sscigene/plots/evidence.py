"""Figures of one gene's evidence."""

import pandas as pd
import plotly.graph_objects as go

from sscigene.plots.canvas import as_text, blank
from sscigene.plots.palette import BLUE, GREY, VERMILION

_PEERS = {"degree": "Like partners", "length": "Like length", "fame": "Like fame"}


def contribution_bars(parts: pd.Series) -> go.Figure:
    figure = blank("Added to the score", height=70 + 26 * len(parts)).add_bar(
        x=parts,
        y=as_text(parts.index),
        orientation="h",
        marker_color=[BLUE if size > 0 else VERMILION for size in parts],
        hovertemplate="%{y}: %{x:+.2f}<extra></extra>",
    )
    return figure.update_yaxes(autorange="reversed", dtick=1).update_layout(dragmode=False)


def standing_bars(gene: pd.Series) -> go.Figure:
    shares = pd.Series({title: gene[f"among_like_{name}"] for name, title in _PEERS.items()})
    shares = shares.dropna()
    figure = blank("Share of its peers that it outranks", height=80 + 26 * len(shares)).add_bar(
        x=shares, y=shares.index, orientation="h", marker_color=BLUE, hoverinfo="skip"
    )
    figure.update_xaxes(range=[0, 1], tickformat=".0%").update_yaxes(autorange="reversed")
    middle = {"x0": 0.5, "x1": 0.5, "y0": 0, "y1": 1, "yref": "paper", "type": "line"}
    return figure.update_layout(dragmode=False, shapes=[middle | {"line_color": GREY}])
