"""Figures and tables that can be clicked and saved."""

from collections.abc import Callable
from typing import Any

import pandas as pd
import plotly.graph_objects as go
import streamlit as st

from sscigene.spreadsheets import to_csv

_FORMAT = "figure_format"


def figure_format_picker() -> None:
    st.sidebar.segmented_control(
        "Save figures as",
        ["SVG", "PNG"],
        default="SVG",
        required=True,
        key=_FORMAT,
        persist_state="session",
        help="Click the camera on a figure to save it.",
    )


def show_figure(
    figure: go.Figure, name: str, *, key: str = "", clickable: bool = False
) -> int | None:
    """Draw a figure that saves as `name`. If `clickable`, return the number of the chosen point."""
    kind = st.session_state.get(_FORMAT, "SVG").lower()
    config = {
        "displayModeBar": True,
        "displaylogo": False,
        "modeBarButtons": [["toImage"]],
        "toImageButtonOptions": {
            "format": kind,
            "filename": name,
            "scale": 3 if kind == "png" else 1,
        },
    }
    if not clickable:
        st.plotly_chart(figure, key=f"{name}-{key}", config=config)
        return None
    points = st.plotly_chart(
        figure, key=f"{name}-{key}", config=config, on_select="rerun", selection_mode="points"
    ).selection.points
    return points[0]["point_index"] if points else None


def save_button(label: str, make: Callable[[], bytes], file_name: str, **look: Any) -> None:
    """The file is made only when the button is clicked."""
    st.download_button(
        label, make, file_name, icon=":material/download:", on_click="ignore", **look
    )


def csv_button(table: pd.DataFrame, name: str, label: str = "Download table", **look: Any) -> None:
    save_button(label, lambda: to_csv(table), f"{name}.csv", disabled=table.empty, **look)


def clicked_cell(
    table: pd.DataFrame, columns: dict[str, Any], *, key: str, height: int = 400
) -> tuple[int, str] | None:
    """Show those of `columns` that the table has; return a cell once, when it is clicked."""
    clicks = st.session_state.setdefault("table_clicks", 0)
    cells = st.dataframe(
        table.filter(list(columns)),
        column_config=columns,
        hide_index=True,
        height=min(height, 38 + 35 * max(1, len(table))),
        placeholder="",
        key=f"{key}-{clicks}",  # a new key forgets the click once it is answered
        on_select="rerun",
        selection_mode="single-cell",
    ).selection.cells
    if not cells or cells[0][1] == "star":  # that column's buttons answer for themselves
        return None
    st.session_state["table_clicks"] += 1
    return cells[0]
