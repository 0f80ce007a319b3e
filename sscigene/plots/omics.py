"""A gene's measurements beside those of all other genes."""

import pandas as pd
import plotly.graph_objects as go

from sscigene.data.cancers import cancer_title
from sscigene.plots.canvas import as_text, blank
from sscigene.plots.palette import BLUE, GREY, VERMILION


def omics_bars(layer: pd.DataFrame, row: int, highlight: str | None = None) -> go.Figure:
    """A bar for each cancer type or tissue, and a tick where the top 5% of genes begins."""
    values, names = layer.iloc[row], as_text(layer.columns)
    share_below = (layer < values).sum() / layer.count()
    bars = go.Bar(
        name="This gene",
        x=names,
        y=values,
        marker_color=[VERMILION if context == highlight else BLUE for context in layer],
        customdata=list(zip(as_text(map(cancer_title, layer)), share_below, strict=True)),
        hovertemplate="%{customdata[0]}<br>%{y:.3g}, above %{customdata[1]:.1%} of genes"
        "<extra></extra>",
    )
    ticks = go.Scatter(
        name="Top 5% of genes",
        x=names,
        y=layer.quantile(0.95),
        mode="markers",
        marker={"symbol": "line-ew", "size": 12, "line": {"width": 2, "color": GREY}},
        hoverinfo="skip",
    )
    figure = blank(height=260).add_traces([bars, ticks])
    figure.update_xaxes(type="category", dtick=1 if len(names) <= 60 else None)
    return figure.update_yaxes(rangemode="tozero").update_layout(showlegend=False, dragmode=False)
