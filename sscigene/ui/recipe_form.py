"""Choosing what to train."""

import streamlit as st

from sscigene.errors import SscigeneError
from sscigene.evaluation.negatives import check_labels
from sscigene.models.registry import MODELS, Preset, create_model, model_class
from sscigene.runs.jobs import start_job
from sscigene.runs.recipe import Recipe
from sscigene.ui.data_picker import pick_dataset
from sscigene.ui.frame import plain
from sscigene.ui.settings_form import settings_form

_PRESETS: dict[Preset, str] = {"default": "Recommended", "paper": "As in the paper (slow)"}
_PROMINENT = ("annotations",)
_RUN_OPTIONS = ("negatives", "folds", "repeats", "seed", "device", "jobs")


def pick_preset() -> Preset:
    return st.radio("Preset", _PRESETS, format_func=_PRESETS.__getitem__, horizontal=True)


def recipe_form() -> None:
    data_side, model_side = st.columns(2)
    with data_side:
        dataset = pick_dataset()
    with model_side:
        name = st.selectbox("Model", MODELS)
        st.caption(model_class(name).summary())
        preset = pick_preset() if model_class(name).PAPER else "default"
        model = create_model(name, preset)
        prominent = [field for field in _PROMINENT if field in type(model).model_fields]
        settings = settings_form(model, key=name, only=prominent, columns=1)
    with st.expander("Advanced settings"):
        options = settings_form(Recipe(), key="run", only=_RUN_OPTIONS)
        others = [field for field in type(model).model_fields if field not in prominent]
        settings |= settings_form(model, key=f"{name}-{preset}", only=others)

    if st.button("Start training", type="primary", disabled=dataset is None) and dataset:
        chosen = {"data": dataset.name, "cancer": dataset.cancer, "model": name, "preset": preset}
        try:
            recipe = Recipe.of(**chosen, **options, settings=settings)
            check_labels(dataset, recipe.negatives, recipe.folds)
            create_model(name, preset, settings).fits_at_once(dataset, jobs=1, device=recipe.device)
        except SscigeneError as error:
            st.error(plain(error))
        else:
            start_job(recipe)
