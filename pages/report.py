import streamlit as st

from sscigene.analysis.findings import MOST_GENES, findings, workbook
from sscigene.analysis.methods import methods_in_words
from sscigene.data import cell_lines
from sscigene.data.downloads import is_downloaded
from sscigene.plots.report import report_html
from sscigene.ui.buttons import fetch_button
from sscigene.ui.frame import enter_through_app, plain, stop_with
from sscigene.ui.gene_picker import pick_genes
from sscigene.ui.outputs import save_button
from sscigene.ui.selection import current_run

enter_through_app()
run = current_run()
st.title("Report")
st.caption(
    "One file to keep or send: the genes with their evidence, the accuracy curves, every analysis, "
    "the methods and the settings. It opens in any browser, without internet."
)
chosen = pick_genes(run)
if len(chosen.genes) > MOST_GENES:
    stop_with(f"A report covers at most {MOST_GENES:,} genes.")
with st.container(horizontal=True):
    save_button(
        "Download the report",
        lambda: report_html(findings(run, chosen)),
        f"{run.name}.html",
        type="primary",
    )
    save_button(
        "Download the Excel workbook", lambda: workbook(findings(run, chosen)), f"{run.name}.xlsx"
    )
st.caption("Each takes a few seconds to make.")
if run.dataset.is_human and not is_downloaded(cell_lines.FILES):
    fetch_button("To include drug sensitivity, download the cell line data", cell_lines.FILES)

st.subheader("Methods", anchor=False)
st.write(plain(methods_in_words(run)))
