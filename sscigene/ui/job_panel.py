"""Live progress of trainings."""

import streamlit as st

from sscigene.plots.training import loss_curve
from sscigene.runs.jobs import Job, list_jobs
from sscigene.ui.frame import plain


def job_panel() -> None:
    """A card for each job. While any runs, only the cards refresh."""
    running = {job for job in list_jobs() if job.state == "running"}

    @st.fragment(run_every=1 if running else None)
    def cards() -> None:
        if any(job.state != "running" for job in running):
            st.rerun()
        for job in list_jobs():
            with st.container(border=True):
                _card(job)

    cards()


def _card(job: Job) -> None:
    state, progress = job.state, job.progress
    with st.container(horizontal=True, vertical_alignment="center"):
        st.markdown(f"**{plain(job.recipe.title)}** :gray-badge[{state}]", width="stretch")
        if state == "finished" and st.button("See candidates", key=job.name, type="primary"):
            job.dismiss()
            st.switch_page("pages/candidates.py", query_params={"run": job.name})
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
