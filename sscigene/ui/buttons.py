"""Buttons that fetch and delete."""

from collections.abc import Callable, Sequence

import streamlit as st

from sscigene.data.downloads import DownloadProgress, download, megabytes
from sscigene.errors import SscigeneError
from sscigene.evaluation.progress import Progress, download_progress
from sscigene.ui.frame import plain


def fetch_button(
    label: str, files: Sequence[str], action: Callable[[DownloadProgress], object] | None = None
) -> None:
    """Download `files` with a progress bar, through `action` if there is more to do."""
    size = megabytes(files)
    if st.button(f"{label} ({size:.{int(size < 1)}f} MB)", icon=":material/cloud_download:"):
        bar = st.empty()

        def show(progress: Progress) -> None:
            bar.progress(progress.share_done, progress.text)

        try:
            (action or (lambda report: download(files, report)))(download_progress(show))
        except SscigeneError as error:
            bar.error(plain(error))
        else:
            st.rerun()


def delete_button(what: str, title: str, delete: Callable[[], None]) -> None:
    """Asks before it deletes."""
    with st.popover(f"Delete this {what}", icon=":material/delete:", key=f"ask-{what}-{title}"):
        st.write(f"Delete **{plain(title)}** for good? This cannot be undone.")
        if st.button("Yes, delete it", key=f"delete-{what}-{title}", type="primary"):
            delete()
            st.session_state.pop(f"selected_{what}", None)
            st.query_params.pop(what, None)
            st.rerun()
