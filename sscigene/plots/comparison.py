"""Figures that set models side by side."""

import pandas as pd
import plotly.graph_objects as go

from sscigene.analysis.comparison import Curve
from sscigene.plots.canvas import blank
from sscigene.plots.palette import BLUE, DIVERGING, VERMILION, line_styles

CURVE_AXES: dict[Curve, tuple[str, str]] = {
    "pr": ("Drivers found (recall)", "Precision"),
    "roc": ("Other genes let through", "Drivers found"),
}


def banded_lines(table: pd.DataFrame, x_title: str, y_title: str) -> go.Figure:
    """A line through each `model`'s `x` and `mean`, in a band of one `sd` either way."""
    figure, styles = blank(x_title, y_title), line_styles(sorted(table["model"].unique()))
    for model, rows in table.groupby("model", sort=False):
        band = pd.concat([rows["mean"] + rows["sd"], (rows["mean"] - rows["sd"])[::-1]]).clip(0, 1)
        figure.add_scatter(
            x=pd.concat([rows["x"], rows["x"][::-1]]),
            y=band,
            fill="toself",
            fillcolor=styles[model]["color"],
            opacity=0.3 / max(2, len(styles) / 2),
            mode="none",
            hoverinfo="skip",
            showlegend=False,
            legendgroup=model,
        )
        figure.add_scatter(
            x=rows["x"], y=rows["mean"], name=model, line=styles[model], legendgroup=model
        )
    figure.update_layout(legend={"orientation": "h", "y": -0.2, "tracegroupgap": 0})
    return figure.update_xaxes(tickformat=".0%").update_yaxes(hoverformat=".3f")


def robustness_plot(summary: pd.DataFrame) -> go.Figure:
    table = summary.rename(columns={"drop_edges": "x", "auprc": "mean", "auprc_sd": "sd"})
    return banded_lines(table, "Edges removed", "AUPRC")


def depth_plot(depths: pd.DataFrame) -> go.Figure:
    figure = blank("GCN layers", "Mean over folds")
    for metric, colour in (("auroc", BLUE), ("auprc", VERMILION)):
        figure.add_bar(
            x=depths["layers"],
            y=depths[metric],
            error_y_array=depths[f"{metric}_sd"],
            name=metric.upper(),
            marker_color=colour,
        )
    return figure.update_xaxes(type="category")


def agreement_heatmap(correlations: pd.DataFrame) -> go.Figure:
    figure = blank().add_heatmap(
        z=correlations,
        x=correlations.columns,
        y=correlations.index,
        zmin=-1,
        zmax=1,
        colorscale=DIVERGING,
        texttemplate="%{z:.2f}",
        hoverinfo="skip",
    )
    return figure.update_yaxes(autorange="reversed", dtick=1)
