import pandas as pd
import streamlit as st

from sscigene.errors import RunError
from sscigene.runs.store import Run, list_runs
from sscigene.ui.buttons import delete_button
from sscigene.ui.frame import enter_through_app, plain
from sscigene.ui.job_panel import job_panel
from sscigene.ui.recipe_form import recipe_form

enter_through_app()
st.title("Train")
recipe_form()
job_panel("ranking")

st.subheader("Past runs", anchor=False)
runs, rows, problems = list_runs(), [], Run.problems()
for run in runs:
    try:
        mean = run.metrics[["auprc", "degree_auprc"]].mean().round(3)
    except RunError as error:
        problems.append(str(error))
        continue
    rows.append(
        {
            "name": run.name,
            "Run": run.title,
            "Trained against": run.recipe.negatives,
            "Seed": run.recipe.seed,
            "AUPRC": mean["auprc"],
            "AUPRC of degree": mean["degree_auprc"],
            "Minutes": round(run.record["seconds"] / 60, 1),
        }
    )
if rows:
    st.caption(
        "Click a run to see its candidates. AUPRC says how well held-out drivers ranked (1 is "
        "perfect); compare it only between runs on the same data and cancer type."
    )
    table = pd.DataFrame(rows).set_index("name")
    picked = st.dataframe(table, hide_index=True, on_select="rerun", selection_mode="single-cell")
    for row, _ in picked.selection.cells:
        st.switch_page("pages/candidates.py", query_params={"run": table.index[row]})
else:
    st.write("Finished trainings will be listed here.")
if runs:
    with st.container(horizontal=True, vertical_alignment="bottom"):
        doomed = st.selectbox(
            "Tidy up", runs, None, lambda run: run.title, placeholder="Choose a run"
        )
        if doomed:
            delete_button("run", doomed.title, doomed.delete)
for problem in problems:
    st.warning(plain(problem))
