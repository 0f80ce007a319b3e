import streamlit as st

from sscigene.ui.frame import show_page

show_page(
    [
        st.Page("pages/candidates.py", title="Candidates", icon=":material/list:", default=True),
        st.Page("pages/gene.py", title="Gene", icon=":material/hub:"),
        st.Page("pages/train.py", title="Train", icon=":material/play_circle:"),
        st.Page("pages/compare.py", title="Compare", icon=":material/balance:"),
    ]
)
