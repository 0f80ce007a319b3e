"""Live progress of trainings."""

import streamlit as st

from sscigene.plots.training import loss_curve
from sscigene.runs.jobs import Job, list_jobs
from sscigene.ui.frame import plain

_RESULT_PAGES = {
    "ranking": ("See candidates", "pages/candidates.py", "run"),
    "comparison": ("See results", "pages/compare.py", "comparison"),
}


def job_panel(kind: str) -> None:
    """A card for each job of a kind, and for any that runs. While one does, the cards refresh."""
    running = {job for job in list_jobs() if job.state == "running"}

    @st.fragment(run_every=1 if running else None)
    def cards() -> None:
        if any(job.state != "running" for job in running):
            st.rerun()
        for job in list_jobs():
            if job in running or job.recipe.kind == kind:
                with st.container(border=True):
                    _card(job)

    cards()


def _card(job: Job) -> None:
    state, progress = job.state, job.progress
    label, page, parameter = _RESULT_PAGES[job.recipe.kind]
    with st.container(horizontal=True, vertical_alignment="center"):
        st.markdown(f"**{plain(job.recipe.title)}** :gray-badge[{state}]", width="stretch")
        if state == "finished" and st.button(label, key=job.name, type="primary"):
            job.dismiss()
            st.switch_page(page, query_params={parameter: job.name})
        if state == "running":
            st.button("Cancel", key=f"cancel-{job.name}", on_click=job.cancel)
        else:
            st.button("Dismiss", key=f"dismiss-{job.name}", on_click=job.dismiss)
    if state == "failed":
        st.error(plain(job.error))
    if state == "running":
        st.progress(progress.share_done, f"{progress.text}. It goes on if you close this tab.")
        if progress.losses:
            chart = loss_curve(progress.losses)
            st.plotly_chart(chart, key=f"loss-{job.name}", config={"displayModeBar": False})
