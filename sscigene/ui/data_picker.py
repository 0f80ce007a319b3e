"""Choosing, and if need be downloading, a data set."""

import streamlit as st

from sscigene.data.cancers import cancer_title
from sscigene.data.catalog import CATALOG, DISEASE, is_ready, load_dataset
from sscigene.data.dataset import Dataset
from sscigene.data.disease import list_diseases
from sscigene.errors import SscigeneError
from sscigene.evaluation.progress import Progress, download_progress
from sscigene.ui.frame import plain

_ANOTHER_DISEASE = "another disease"


def _preselected(options: list, parameter: str) -> int:
    """Where a link from another page points in `options`."""
    wanted = st.query_params.get(parameter)
    return options.index(wanted) if wanted in options else 0


def _download_button(name: str) -> None:
    if st.button(f"Download ({CATALOG[name].download_mb} MB)", icon=":material/download:"):
        bar = st.empty()

        def show(progress: Progress) -> None:
            bar.progress(progress.share_done, progress.text)

        try:
            load_dataset(name, progress=download_progress(show))
        except SscigeneError as error:
            bar.error(plain(error))
        else:
            st.rerun()


@st.cache_data(show_spinner=False)
def _diseases() -> dict[str, str]:
    return {d.concept: f"{d.name} ({d.genes:,} genes)" for d in list_diseases().itertuples()}


def _pick_disease() -> Dataset | None:
    titles = _diseases()
    concept = st.selectbox(
        "Disease", titles, None, format_func=titles.__getitem__, placeholder="Type its name"
    )
    return load_dataset(DISEASE + concept) if concept else None


def _pick_cancer(dataset: Dataset) -> Dataset:
    if dataset.disease:
        return dataset
    cancers = [None, *dataset.cancers]
    index = _preselected(cancers, "type")
    return dataset.for_cancer(st.selectbox("Cancer type", cancers, index, format_func=cancer_title))


def pick_dataset() -> Dataset | None:
    """The chosen data set, labelled for the chosen cancer type; None until there is one."""
    names = [*CATALOG, _ANOTHER_DISEASE]
    choice = st.selectbox("Data", names, _preselected(names, "data"))
    name = choice if choice in CATALOG else "nsclc"  # every disease uses its files
    st.caption(CATALOG[name].summary if name == choice else "Any DisGeNET disease, on HumanNet.")
    if not is_ready(name):
        _download_button(name)
        return None
    dataset = _pick_cancer(load_dataset(name)) if name == choice else _pick_disease()
    if dataset:
        known = dataset.is_driver.sum()
        few = " With so few, expect a rough ranking." if known < 50 else ""
        left_out = plain(", ".join(dataset.left_out))
        st.caption(
            f"{len(dataset):,} genes, {known:,} known to learn from.{few}"
            + (f" {len(dataset.left_out):,} more are not in the network." if left_out else ""),
            help=left_out or None,
        )
    return dataset
