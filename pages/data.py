from functools import partial

import streamlit as st

from sscigene.data.catalog import delete_dataset, list_datasets, own_datasets
from sscigene.ui.buttons import delete_button
from sscigene.ui.frame import enter_through_app, plain
from sscigene.ui.import_forms import cohort_form, examples_zip, import_form
from sscigene.ui.import_preview import import_preview
from sscigene.ui.outputs import save_button

enter_through_app()
st.title("Data")
with st.container(horizontal=True, vertical_alignment="center"):
    st.caption("Train on your own data. It never leaves this computer.", width="stretch")
    save_button("Example files", examples_zip, "sscigene-examples.zip")

importing, building = st.tabs(["Import tables or a gene list", "Build from a tumour cohort"])
with importing:
    import_form()
with building:
    cohort_form()
if "preview" in st.session_state:
    import_preview(st.session_state["preview"])
if saved := st.session_state.pop("saved", None):
    st.success(plain(" ".join([f"Saved {saved[0]}.", *saved[1]])))

if own := own_datasets():
    st.subheader("Your data sets", anchor=False)
    for row in list_datasets().query("name in @own").itertuples():
        with st.container(horizontal=True, vertical_alignment="center", border=True):
            summary = row.summary.removeprefix("Your own: ")
            st.markdown(f"**{plain(row.name)}** · {plain(summary)}", width="stretch")
            st.page_link("pages/train.py", label="Train on it", query_params={"data": row.name})
            delete_button("data set", row.name, partial(delete_dataset, row.name))
