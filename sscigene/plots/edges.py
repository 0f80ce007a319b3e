"""A learned adjacency as a heat map."""

import pandas as pd
import plotly.graph_objects as go

from sscigene.plots.canvas import as_text, blank
from sscigene.plots.palette import BLUE, DIVERGING, FAINT


def edge_heatmap(edges: pd.DataFrame, genes: list[str], value: str = "change") -> go.Figure:
    """One column of `edge_changes`: `before`, `after` or `change`. Blank means no edge.

    A change that does not hold across folds is drawn as none.
    """
    edges = edges.assign(change=edges["change"] * edges["holds"])
    half = edges.pivot(index="source", columns="target", values=value)
    half = half.reindex(index=genes, columns=genes)
    is_change = value == "change"
    limit = max(0.05, edges["change"].abs().max()) if is_change else max(1, edges["after"].max())
    figure = blank(height=max(360, 130 + 13 * len(genes))).add_heatmap(
        z=half.combine_first(half.T).loc[genes, genes],
        x=as_text(genes),
        y=as_text(genes),
        zmin=-limit * is_change,
        zmax=limit,
        colorscale=DIVERGING if is_change else [FAINT, BLUE],
        colorbar={"thickness": 12},
        hoverongaps=False,
        hovertemplate="%{y} and %{x}: %{z:.2f}<extra></extra>",
        xgap=1,
        ygap=1,
    )
    axis = {"type": "category", "dtick": 1, "showgrid": False, "tickfont_size": 10}
    return figure.update_xaxes(**axis).update_yaxes(autorange="reversed", **axis)
