"""What all figures start from."""

import html
from collections.abc import Iterable

import plotly.graph_objects as go


def blank(x_title: str = "", y_title: str = "", *, height: int = 420) -> go.Figure:
    return go.Figure(
        layout={
            "height": height,
            "margin": {"l": 0, "r": 0, "t": 28, "b": 0},
            "xaxis": {"title": as_text([x_title])[0], "automargin": True},
            "yaxis": {"title": as_text([y_title])[0], "automargin": True},
        }
    )


def as_text(labels: Iterable[object]) -> list[str]:
    """Plotly reads tags and links in its labels; these it shows as they are."""
    return [html.escape(str(label), quote=False) for label in labels]
