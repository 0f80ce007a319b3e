"""Correlations between expression and drug response."""

import numpy as np
import pandas as pd
import plotly.graph_objects as go

from sscigene.analysis.enrichment import SIGNIFICANT
from sscigene.plots.canvas import as_text, blank
from sscigene.plots.palette import BLUE, DIVERGING, GREY, VERMILION

_MOST_GENES, _MOST_DRUGS = 20, 30


def strongest(table: pd.DataFrame) -> pd.DataFrame:
    """The rows to draw: the genes with the clearest results, and each one's clearest drugs."""
    table = table[table["gene"].isin(table["gene"].unique()[:_MOST_GENES])]
    in_turn = table.iloc[np.argsort(table.groupby("gene").cumcount(), kind="stable")]
    return table[table["drug"].isin(in_turn["drug"].unique()[:_MOST_DRUGS])]


def bubble_plot(rows: pd.DataFrame) -> go.Figure:
    """A point for each row. Larger is surer; the smallest, unringed ones are not significant."""
    limit, significant = rows["correlation"].abs().max(), rows["fdr"] < SIGNIFICANT
    strength = -np.log10(rows["fdr"].clip(lower=1e-15))
    figure = blank(height=200 + 25 * max(6, rows["gene"].nunique())).add_scatter(
        x=as_text(rows["drug"]),
        y=as_text(rows["gene"]),
        mode="markers",
        customdata=rows[["correlation", "fdr", "lines"]].to_numpy().tolist(),
        hovertemplate="%{y} and %{x}<br>r = %{customdata[0]:.2f}, FDR %{customdata[1]:.1e}, "
        "%{customdata[2]} lines<extra></extra>",
        unselected={"marker": {"opacity": 1}},
        marker={
            "size": np.where(significant, 9 + 0.8 * strength, 5),
            "color": rows["correlation"],
            "colorscale": DIVERGING[::-1],
            "cmin": -limit,
            "cmax": limit,
            "opacity": 1,
            "line": {"color": GREY, "width": 1 * significant},
            "colorbar": {
                "thickness": 12,
                "tickvals": [-0.9 * limit, 0, 0.9 * limit],
                "ticktext": [f"{-0.9 * limit:.2f} sensitive", "0", f"{0.9 * limit:.2f} resistant"],
            },
        },
    )
    order = as_text(rows.groupby("drug")["correlation"].mean().sort_values().index)
    shorter = [name if len(name) < 22 else f"{name[:20]}…" for name in order]
    figure.update_xaxes(type="category", categoryarray=order, tickvals=order, ticktext=shorter)
    return figure.update_xaxes(tickangle=-50).update_yaxes(
        type="category", dtick=1, autorange="reversed"
    )


def response_scatter(points: pd.DataFrame, gene: str, drug: str) -> go.Figure:
    figure = blank(f"{gene} expression (log2)", "Response (lower is more sensitive)", height=360)
    figure.add_scatter(
        x=points["expression"],
        y=points["response"],
        text=as_text(points["name"] + ", " + points["lineage"]),
        mode="markers",
        marker={"color": BLUE, "opacity": 0.6},
        hoverinfo="text",
    )
    ends = points["expression"].agg(["min", "max"])
    fitted = np.polyval(np.polyfit(points["expression"], points["response"], 1), ends)
    figure.add_scatter(x=ends, y=fitted, mode="lines", line_color=VERMILION, hoverinfo="skip")
    return figure.update_layout(showlegend=False, title=as_text([f"{gene} and {drug}"])[0])
