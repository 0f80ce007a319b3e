from itertools import cycle

import streamlit as st

from sscigene.analysis.neighbourhood import neighbourhood
from sscigene.plots.omics import omics_bars
from sscigene.ui.frame import enter_through_app, plain
from sscigene.ui.gene_search import current_gene
from sscigene.ui.gene_table import INTERVAL_HELP, SCORE_HELP, gene_table
from sscigene.ui.network_view import network_view
from sscigene.ui.selection import current_run, move_to

enter_through_app()
run = current_run()
around = neighbourhood(run, current_gene(run))
gene, partners = around.genes.iloc[0], around.genes.iloc[1:]

heading, rank, interval, score = st.columns([3, 1.2, 1.7, 0.9], vertical_alignment="center")
heading.title(plain(gene["gene"]), anchor=False)
listed = f" · listed for {gene['listed_for'].replace(' ', ', ')}" if gene["listed_for"] else ""
st.caption(f"**{gene['status']}** · {plain(gene['name'])}{plain(listed)}")
rank.metric(f"Rank of {len(run.ranking):,}", f"{gene['rank']:,}")
interval.metric(
    "Rank interval", f"{gene['rank_low']:,} to {gene['rank_high']:,}", help=INTERVAL_HELP
)
score.metric("Score", f"{gene['score']:.2f}", help=SCORE_HELP)

picture, table = st.columns([5, 2.4])
with table:
    known = (partners["group"] == "known").sum()
    st.markdown(f"**Network partners: {len(partners):,}.** Known drivers among them: {known:,}.")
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
    drawn = (
        f"The {most} best ranked of {len(partners):,} partners. " if len(partners) > most else ""
    )
    st.markdown(f"{drawn}Click a gene to move to it.")
    network_view(around, most)

st.subheader("Measurements", anchor=False)
st.caption("Bars show this gene. A grey tick marks where the top 5% of all genes begins.")
layers = run.dataset.layers
for (name, layer), place in zip(layers.items(), cycle(st.columns(2 if len(layers) > 2 else 1))):
    place.markdown(f"**{plain(layer.title)}**  \n:small[:gray[{plain(layer.note)}]]")
    bars = omics_bars(run.dataset.layer(name), around.genes.index[0], run.recipe.cancer)
    place.plotly_chart(bars, key=name, config={"displayModeBar": False})
