"""What an import read, and the button that saves it."""

import streamlit as st

from sscigene.importing.assembly import Preview
from sscigene.importing.own_data import save_dataset
from sscigene.ui.frame import plain
from sscigene.ui.outputs import csv_button

_SHOWN_ROWS, _SHOWN_COLUMNS = 50, 30


def import_preview(preview: Preview) -> None:
    dataset = preview.dataset
    st.subheader(f"Preview of {dataset.name}", anchor=False)
    st.markdown(f"**{dataset.summary}**\n" + "".join(f"\n- {plain(n)}" for n in preview.notes))
    overlap, identifiers, values = st.tabs(["Overlap", "Identifiers", "Measurements"])
    overlap.dataframe(preview.overlap.rename(columns=_title), hide_index=True)
    with identifiers:
        table = preview.identifiers
        is_plain = (table["read_as"] == "symbol") & (table["outcome"] == "used")
        table = table.loc[is_plain.sort_values(kind="stable").index]
        st.dataframe(table.rename(columns=_title), hide_index=True, height=260, lazy=True)
        csv_button(table, f"{dataset.name}-identifiers")
    measured = dataset.features.set_axis(dataset.genes["gene"]).dropna(how="all")
    values.dataframe(measured.iloc[:_SHOWN_ROWS, :_SHOWN_COLUMNS], height=260)

    if st.button(f"Save as {plain(dataset.name)}", type="primary", icon=":material/save:"):
        with st.spinner("Saving, with public networks and pathways for these genes"):
            saved = save_dataset(preview)
        del st.session_state["preview"]
        st.session_state["saved"] = dataset.name, saved.notes[len(preview.notes) :]
        st.rerun()


def _title(name: str) -> str:
    return name.replace("_", " ").capitalize()
