"""Choosing what to compare."""

from typing import Any

import streamlit as st

from sscigene.evaluation.progress import time_in_words
from sscigene.evaluation.protocols import PROTOCOL_NOTES
from sscigene.models.registry import MODELS
from sscigene.runs.comparing import estimate_seconds
from sscigene.runs.jobs import start_job
from sscigene.runs.recipe import Contest
from sscigene.ui.data_picker import pick_dataset
from sscigene.ui.recipe_form import pick_preset

_QUESTIONS: dict[str, dict[str, Any]] = {
    "Which model ranks best?": {},
    "How much do they depend on the network?": {"drop_edges": [0, 0.2, 0.4, 0.6, 0.8, 1]},
    "How deep should Deep-LC be?": {"models": [f"deep-lc:layers={n}" for n in range(1, 5)]},
}


def contest_form() -> None:
    data_side, model_side = st.columns(2)
    with data_side:
        dataset = pick_dataset()
        curated = dataset is not None and dataset.is_curated_non_driver.any()
        protocols = [name for name in PROTOCOL_NOTES if curated or name != "curated"]
        protocol = st.radio("Protocol", protocols, horizontal=True)
        st.caption(PROTOCOL_NOTES[protocol])
    with model_side:
        choices = _QUESTIONS[st.selectbox("Question", _QUESTIONS)]
        if "models" not in choices:
            names = [name for name in MODELS if name != "degree"]
            choices = choices | {"models": st.multiselect("Models", names, Contest().models)}
        preset = pick_preset()
        repeats = st.number_input("Repeats", 1, 50, 1, help="More repeats narrow the intervals.")
    if dataset is None or not choices["models"]:
        return
    contest = Contest.of(
        data=dataset.name,
        cancer=dataset.cancer,
        protocol=protocol,
        preset=preset,
        repeats=repeats,
        **choices,
    )
    with st.container(horizontal=True, vertical_alignment="center"):
        if st.button("Start comparison", type="primary"):
            start_job(contest)
        st.caption(
            f"Takes roughly {time_in_words(estimate_seconds(contest, dataset))}. If it is "
            "interrupted, start the same comparison again and it resumes."
        )
