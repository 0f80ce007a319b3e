from itertools import cycle

import streamlit as st

from sscigene.analysis.candidates import evidence_table
from sscigene.analysis.subnetworks import among, partners_of
from sscigene.plots.omics import omics_bars
from sscigene.runs.shortlist import shortlist, star
from sscigene.ui.evidence_panel import evidence_panel
from sscigene.ui.frame import enter_through_app, plain
from sscigene.ui.gene_search import current_gene
from sscigene.ui.gene_table import INTERVAL_HELP, SCORE_HELP, gene_table
from sscigene.ui.network_view import network_view
from sscigene.ui.outputs import show_figure
from sscigene.ui.selection import back_button, current_run, move_to

enter_through_app()
run = current_run()
controls = st.container(horizontal=True)
with controls:
    back_button()
name, table = current_gene(run, controls), evidence_table(run)
row = table.index[table["gene"] == name][0]
gene, partners, is_starred = table.loc[row], partners_of(run, row), name in shortlist()
controls.button(
    "★ On your shortlist" if is_starred else "☆ Add to shortlist",
    on_click=lambda: star(name, on=not is_starred),
)

heading, rank, interval, score = st.columns([3, 1.2, 1.7, 0.9], vertical_alignment="center")
heading.title(plain(name), anchor=False)
listed = f" · listed for {gene['listed_for'].replace(' ', ', ')}" if gene["listed_for"] else ""
st.caption(f"**{gene['status']}** · {plain(gene['name'])}{plain(listed)}")
rank.metric(f"Rank of {len(table):,}", f"{gene['rank']:,}")
interval.metric(
    "Rank interval", f"{gene['rank_low']:,} to {gene['rank_high']:,}", help=INTERVAL_HELP
)
score.metric("Score", f"{gene['score']:.2f}", help=SCORE_HELP)

picture, side = st.columns([5, 2.6])
with side:
    st.markdown(
        f"**{len(partners):,} partners**, {gene['driver_partners']:,} of them known drivers"
    )
    if clicked := gene_table(partners, key="partners", height=400, compact=True):
        move_to(clicked)
        st.rerun()
    most = st.select_slider(
        "Partners to draw, best ranked first",
        [12, 30, 55, 90],
        30,
        key="most_partners",
        persist_state="session",
    )
with picture:
    drawn = f"The {most} best ranked partners. " if len(partners) > most else ""
    st.markdown(f"{drawn}Click a gene to move to it.")
    around = among(run, [row, *partners.index[:most]])
    network_view(around.genes, around.edges, move_to, rings=True, large=[name])

evidence_panel(run, gene)

st.subheader("Measurements", anchor=False)
st.caption("Bars show this gene. A grey tick marks where the top 5% of all genes begins.")
layers = run.dataset.layers
for (key, layer), place in zip(layers.items(), cycle(st.columns(2 if len(layers) > 2 else 1))):
    with place:
        st.markdown(f"**{plain(layer.title)}**  \n:small[:gray[{plain(layer.note)}]]")
        if (values := run.dataset.layer(key)).iloc[row].isna().all():
            st.write("Not measured.")
        else:
            show_figure(omics_bars(values, row, run.recipe.cancer), key)
