import streamlit as st

from sscigene.ui.frame import show_page

GROUPS = {
    "Browse": {"Candidates": "list", "Gene": "genetics", "Shortlist": "star"},
    "Interpret": {
        "Network": "hub",
        "Learned network": "conversion_path",
        "Enrichment": "bubble_chart",
        "Drug sensitivity": "pill",
        "Centrality": "target",
        "Report": "description",
    },
    "Set up": {"Data": "upload", "Train": "play_circle", "Compare": "balance"},
}

show_page(
    {
        group: [
            st.Page(
                f"pages/{title.lower().replace(' ', '_')}.py",
                title=title,
                icon=f":material/{icon}:",
            )
            for title, icon in pages.items()
        ]
        for group, pages in GROUPS.items()
    }
)
