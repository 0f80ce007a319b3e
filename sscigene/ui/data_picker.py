"""Choosing, and if need be downloading, a data set."""

import streamlit as st

from sscigene.data.cancers import cancer_title
from sscigene.data.catalog import CATALOG, DISEASE, is_ready, list_datasets, load_dataset
from sscigene.data.dataset import Dataset
from sscigene.data.disease import list_diseases
from sscigene.ui.buttons import fetch_button
from sscigene.ui.frame import plain

_ANOTHER_DISEASE = "another disease"


def _preselected(options: list, parameter: str) -> int:
    """Where a link from another page points in `options`."""
    wanted = st.query_params.get(parameter)
    return options.index(wanted) if wanted in options else 0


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
    if not dataset.cancers:
        return dataset
    cancers = [None, *dataset.cancers]
    index = _preselected(cancers, "type")
    return dataset.for_cancer(st.selectbox("Cancer type", cancers, index, format_func=cancer_title))


def pick_dataset() -> Dataset | None:
    """The chosen data set, labelled for the chosen cancer type; None until there is one."""
    summaries = list_datasets().set_index("name")["summary"].to_dict()
    summaries[_ANOTHER_DISEASE] = "Any DisGeNET disease, on HumanNet."
    names = list(summaries)
    choice = st.selectbox("Data", names, _preselected(names, "data"))
    name = "nsclc" if choice == _ANOTHER_DISEASE else choice  # every disease uses its files
    st.caption(plain(summaries[choice]))
    if not is_ready(name):
        fetch_button(
            "Download", CATALOG[name].downloads, lambda bar: load_dataset(name, progress=bar)
        )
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
