"""Figures of a training under way."""

from collections.abc import Sequence

import plotly.graph_objects as go

from sscigene.plots.canvas import blank
from sscigene.plots.palette import BLUE


def loss_curve(losses: Sequence[float]) -> go.Figure:
    figure = blank("Epoch of the current model", "Loss (should fall)", height=190)
    return figure.add_scatter(y=losses, x0=1, mode="lines", line_color=BLUE)
