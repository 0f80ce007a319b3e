"""Choosing what to train."""

import streamlit as st

from sscigene.data.cancers import cancer_title
from sscigene.data.catalog import CATALOG, is_ready, load_dataset
from sscigene.data.dataset import Dataset
from sscigene.errors import SscigeneError
from sscigene.evaluation.negatives import check_labels
from sscigene.evaluation.progress import Progress, download_progress
from sscigene.models.registry import MODELS, Preset, create_model
from sscigene.runs.jobs import start_job
from sscigene.runs.recipe import Recipe
from sscigene.ui.frame import plain
from sscigene.ui.settings_form import settings_form

_PRESETS: dict[Preset, str] = {"default": "Recommended", "paper": "As in the paper (slow)"}
_RUN_OPTIONS = ("negatives", "folds", "repeats", "seed", "device", "jobs")


def _preselected(options: list, parameter: str) -> int:
    """Where a link from another page points in `options`."""
    wanted = st.query_params.get(parameter)
    return options.index(wanted) if wanted in options else 0


def _choose_dataset() -> Dataset | None:
    name = st.selectbox("Data", CATALOG, _preselected(list(CATALOG), "data"))
    st.caption(CATALOG[name].summary)
    if is_ready(name):
        return load_dataset(name)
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
    return None


def recipe_form() -> None:
    data_side, model_side = st.columns(2)
    with data_side:
        dataset = _choose_dataset()
        cancers = [None, *(dataset.cancers if dataset else [])]
        cancer = st.selectbox(
            "Cancer type", cancers, _preselected(cancers, "type"), format_func=cancer_title
        )
        if dataset:
            dataset = dataset.for_cancer(cancer)
            drivers = dataset.is_driver.sum()
            few = " With so few, expect a rough ranking." if drivers < 50 else ""
            st.caption(f"{len(dataset):,} genes, {drivers:,} known drivers to learn from.{few}")
    with model_side:
        name = st.selectbox("Model", MODELS)
        about = st.empty()
        preset = st.radio("Preset", _PRESETS, format_func=_PRESETS.__getitem__, horizontal=True)
        model = create_model(name, preset)
        about.caption(model.summary())
    with st.expander("Advanced settings"):
        options = settings_form(Recipe(), key="run", only=_RUN_OPTIONS)
        settings = settings_form(model, key=f"{name}-{preset}")

    start = st.button("Start training", type="primary", disabled=dataset is None)
    if start and dataset:
        try:
            recipe = Recipe.of(
                data=dataset.name,
                cancer=cancer,
                model=name,
                preset=preset,
                settings=settings,
                **options,
            )
            check_labels(dataset, recipe.negatives, recipe.folds)
            create_model(name, preset, settings).fits_at_once(dataset, jobs=1, device=recipe.device)
        except SscigeneError as error:
            st.error(plain(error))
        else:
            start_job(recipe)
