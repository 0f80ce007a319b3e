"""Figures of a training under way."""

from collections.abc import Sequence

import plotly.graph_objects as go

from sscigene.plots.palette import BLUE


def loss_curve(losses: Sequence[float]) -> go.Figure:
    return go.Figure(
        go.Scatter(y=losses, x0=1, mode="lines", line_color=BLUE),
        layout={
            "height": 170,
            "margin": {"l": 0, "r": 0, "t": 0, "b": 0},
            "xaxis_title": "Epoch of the current model",
            "yaxis_title": "Loss (should fall)",
        },
    )
