"""The best terms of an enrichment, as dots or bars."""

import textwrap

import numpy as np
import pandas as pd
import plotly.graph_objects as go

from sscigene.analysis.enrichment import SIGNIFICANT
from sscigene.plots.canvas import as_text, blank
from sscigene.plots.palette import BLUE, GREY

_HOVER = "%{text}<br>%{customdata[0]} of %{customdata[1]} genes, FDR %{customdata[2]:.1e}"


def enrichment_plot(table: pd.DataFrame, *, dots: bool = True) -> go.Figure:
    """A row for each term. Grey ones are not significant; a dot's area is its number of genes."""
    strength = -np.log10(table["fdr"].clip(lower=1e-300))
    shared = {
        "y": list(range(len(table))),
        "text": as_text(table["term"]),
        "customdata": table[["overlap", "size", "fdr"]].to_numpy().tolist(),
        "hovertemplate": f"{_HOVER}<extra></extra>",
        "marker_color": np.where(table["fdr"] < SIGNIFICANT, BLUE, GREY),
    }
    title = "Times more than chance (area: genes)" if dots else "Significance, -log10 FDR"
    figure = blank(title, height=90 + 27 * len(table))
    if dots:
        size = 5 + 18 * np.sqrt(table["overlap"] / table["overlap"].max())
        figure.add_scatter(x=table["fold"], mode="markers", marker_size=size, **shared)
    else:
        figure.add_bar(x=strength, orientation="h", textposition="none", **shared)
    short = table["term"].str.replace(r" \(GO:\d+\)$", "", regex=True)
    labels = as_text(
        textwrap.shorten(term, 55, placeholder="…") for term in short.str.replace("_", " ")
    )
    figure.update_yaxes(tickvals=shared["y"], ticktext=labels, zeroline=False)
    return figure.update_yaxes(range=[len(table) - 0.4, -0.6]).update_xaxes(rangemode="tozero")
