"""A gene's neighbourhood as a clickable picture."""

from functools import cache
from importlib.metadata import distribution
from pathlib import Path

import streamlit as st

from sscigene.analysis.neighbourhood import PREDICTED_TOP, Neighbourhood
from sscigene.dashboard_files import ASSETS
from sscigene.plots.palette import GROUP_COLOURS
from sscigene.ui.selection import move_to

# Shapes repeat what the colours say, for readers who cannot tell them apart.
_GROUPS = {
    "known": ("diamond", "◆", "Known driver"),
    "predicted": ("dot", "●", f"Predicted: among the top {PREDICTED_TOP} candidates"),
    "other": ("square", "■", "Other"),
}


@cache
def _script() -> str:
    # pyvis's own pages load from a CDN and return no clicks, so only its library file is used.
    library = distribution("pyvis").locate_file("pyvis/lib/vis-9.1.2/vis-network.min.js")
    files = (Path(str(library)), ASSETS / "network.js")
    return "\n".join(file.read_text(encoding="utf-8") for file in files)


def network_view(around: Neighbourhood, most_partners: int) -> None:
    nodes = [
        {
            "id": gene.gene,
            "color": GROUP_COLOURS[gene.group],
            "shape": _GROUPS[gene.group][0],
            "title": f"{gene.name or gene.gene}\nRank {gene.rank:,} · {gene.status}",
        }
        for gene in around.genes.head(most_partners + 1).itertuples()
    ]
    component = st.components.v2.component(
        "gene_network",
        html='<div class="network"></div>',
        css=(ASSETS / "network.css").read_text(encoding="utf-8"),
        js=_script(),
    )
    component(
        data={"nodes": nodes, "links": around.links(most_partners)},
        key="network",
        on_clicked_change=lambda: move_to(st.session_state["network"]["clicked"]),
    )
    legend = (
        f'<span style="color: {GROUP_COLOURS[group]}">{mark}</span> {meaning}'
        for group, (_, mark, meaning) in _GROUPS.items()
    )
    st.html(f"<small>{' &emsp; '.join(legend)}</small>")
