"""Distributions of centrality by group of genes."""

import numpy as np
import pandas as pd
import plotly.graph_objects as go
from plotly.subplots import make_subplots

from sscigene.analysis.centrality import MEASURES
from sscigene.plots.palette import BLUE, GREY, VERMILION


def centrality_boxes(table: pd.DataFrame) -> go.Figure:
    """Median, quartiles, and whiskers from the 5th to the 95th percentile."""
    figure = make_subplots(cols=len(MEASURES), subplot_titles=list(MEASURES.values()))
    colours = dict(zip(table["group"].cat.categories, (BLUE, VERMILION, GREY), strict=True))
    for column, measure in enumerate(MEASURES, 1):
        is_log = measure != "closeness"
        # A log axis has no zero, which is most leaves' betweenness.
        floor = table[measure][table[measure] > 1e-9].quantile(0.02) if is_log else 0
        for group, genes in table.groupby("group"):
            marks = np.quantile(
                genes[measure].clip(lower=floor), [[0.05], [0.25], [0.5], [0.75], [0.95]]
            )
            box = go.Box(
                **dict(
                    zip(
                        ("lowerfence", "q1", "median", "q3", "upperfence"),
                        marks.tolist(),
                        strict=True,
                    )
                ),
                x=[group],
                name=f"{group} ({len(genes):,})",
                marker_color=colours[group],
                legendgroup=group,
                showlegend=column == 1,
            )
            figure.add_trace(box, 1, column)
        if is_log:
            figure.update_yaxes(type="log", dtick=1, exponentformat="power", col=column)
    return figure.update_xaxes(showticklabels=False).update_layout(
        height=380,
        margin={"l": 0, "r": 0, "t": 50, "b": 0},
        legend={"orientation": "h", "y": -0.05},
    )
