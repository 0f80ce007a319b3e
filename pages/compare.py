from itertools import cycle

import streamlit as st

from sscigene.analysis import comparison as analysis
from sscigene.evaluation.protocols import PROTOCOL_NOTES
from sscigene.plots import comparison as plots
from sscigene.runs.store import Comparison
from sscigene.ui.buttons import delete_button
from sscigene.ui.frame import enter_through_app, plain
from sscigene.ui.job_panel import job_panel
from sscigene.ui.outputs import csv_button, show_figure
from sscigene.ui.selection import pick_result

enter_through_app()
st.title("Compare")
comparison = pick_result(Comparison, "comparison", "Comparison")
with st.expander("New comparison", expanded=comparison is None, on_change="rerun") as form:
    if form.open:
        from sscigene.ui.contest_form import contest_form  # slow, and only needed here

        contest_form()
job_panel("comparison")
for problem in Comparison.problems():
    st.warning(plain(problem))
if comparison is None:
    st.write("Start a comparison to see which model to believe on your data.")
    st.stop()

contest = comparison.recipe
st.info(plain(analysis.verdict_in_words(comparison)))
st.caption(
    f"**{plain(contest.title)}.** {PROTOCOL_NOTES[contest.protocol]} Figures are means ± standard "
    f"deviations over {contest.repeats} \N{MULTIPLICATION SIGN} {contest.folds} folds; higher is "
    "better. AUPRC rewards drivers at the very top. Fame-matched AUROC compares only genes with "
    "about as many publications, where 0.5 is chance; it needs one small download."
)
table, controls = st.container(), st.container(horizontal=True, vertical_alignment="bottom")
against = controls.selectbox("Gain over", contest.entrants[::-1], width=220)
summary = analysis.summarise(comparison, against=against)
table.dataframe(analysis.readable(summary), hide_index=True, height="content")
with controls:
    csv_button(summary, comparison.name)
    delete_button("comparison", comparison.title, comparison.delete)

figures = {
    title: plots.banded_lines(analysis.curves(comparison, kind), *axes)
    for title, (kind, axes) in zip(
        ("Precision and recall", "ROC curve"), plots.CURVE_AXES.items(), strict=True
    )
}
if summary["drop_edges"].nunique() > 1:
    figures["Robustness to missing edges"] = plots.robustness_plot(summary)
if len(depths := analysis.by_depth(summary)):
    figures["Depth of Deep-LC"] = plots.depth_plot(depths)
figures["Agreement (Spearman)"] = plots.agreement_heatmap(analysis.agreement(comparison))
for (title, figure), place in zip(figures.items(), cycle(st.columns(2, gap="medium"))):
    with place:
        st.subheader(title, anchor=False)
        show_figure(figure, title)
