"""A subnetwork as a clickable picture."""

from collections.abc import Callable, Collection
from functools import cache
from importlib.metadata import distribution
from pathlib import Path

import pandas as pd
import streamlit as st

from sscigene.analysis.ranked_genes import PREDICTED_TOP
from sscigene.dashboard_files import ASSETS
from sscigene.plots.palette import GROUP_COLOURS

# Shapes repeat what the colours say, for readers who cannot tell them apart.
_GROUPS = {
    "known": ("diamond", "◆", "Known driver"),
    "predicted": ("dot", "●", f"Top {PREDICTED_TOP} candidate"),
    "other": ("square", "■", "Other"),
}


@cache
def _script() -> str:
    # pyvis's own pages load from a CDN and return no clicks, so only its library file is used.
    library = distribution("pyvis").locate_file("pyvis/lib/vis-9.1.2/vis-network.min.js")
    files = (Path(str(library)), ASSETS / "network.js")
    return "\n".join(file.read_text(encoding="utf-8") for file in files)


def network_view(
    genes: pd.DataFrame,
    edges: pd.DataFrame,
    on_click: Callable[[str], None],
    *,
    rings: bool = False,
    large: Collection[str] = (),
    edge_legend: dict[str, str] | None = None,
) -> None:
    """
    Args:
        edges: `source` and `target`, and if wanted `colour`, `width`, `dashed` and `title`.
        rings: put the first gene in the middle and the others around it, in order.
        large: genes to draw larger.
        edge_legend: the colour of each kind of edge.
    """
    nodes = [
        {
            "id": gene.gene,
            "color": GROUP_COLOURS[gene.group],
            "shape": _GROUPS[gene.group][0],
            "size": 24 if gene.gene in large else 13,
            "title": f"{gene.name or gene.gene}\nRank {gene.rank:,} · {gene.status}",
        }
        for gene in genes.itertuples()
    ]
    links = edges.filter(["source", "target", "colour", "width", "dashed", "title"])
    component = st.components.v2.component(
        "gene_network",
        html='<div class="network"></div><button class="save">Save as PNG</button>',
        css=(ASSETS / "network.css").read_text(encoding="utf-8"),
        js=_script(),
    )
    component(
        data={"nodes": nodes, "links": links.to_dict("records"), "rings": rings},
        key="network",
        on_clicked_change=lambda: on_click(st.session_state["network"]["clicked"]),
    )
    marks = [(GROUP_COLOURS[group], mark, words) for group, (_, mark, words) in _GROUPS.items()]
    marks += [(colour, "━", words) for words, colour in (edge_legend or {}).items()]
    legend = (
        f'<span style="color: {colour}">{mark}</span> {words}' for colour, mark, words in marks
    )
    st.html(f"<small>{' &emsp; '.join(legend)}</small>")
