"""The forms of the Data page. Each leaves a preview in the session, which the user then saves."""

import io
import zipfile
from collections.abc import Callable
from pathlib import Path
from typing import Any

import streamlit as st

from sscigene.data.catalog import free_folder, list_datasets
from sscigene.data.gene_lists import parse_gene_list
from sscigene.errors import DataError, SscigeneError
from sscigene.importing.changes import SCALES
from sscigene.importing.cohorts import with_cohort_features
from sscigene.importing.examples import example_files
from sscigene.importing.own_data import preview_dataset
from sscigene.ui.frame import plain
from sscigene.ui.uploads import Keep, uploads_on_disk

_NETWORKS = (
    "An edge list, STRING, BioGRID tab3, SIF, GraphML, ConsensusPathDB or an EMOGI container."
)
_RAW_FILES = {
    "maf": ("Mutations", "One MAF file, or one for each sample."),
    "expression": ("Expression", "Genes by samples, or GDC's file for each sample."),
    "methylation": ("Methylation", "Beta values by probe or gene, or GDC's file for each sample."),
}


def examples_zip() -> bytes:
    with zipfile.ZipFile(file := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in example_files().items():
            archive.writestr(name, content)
    return file.getvalue()


def _shared_fields(key: str) -> tuple[str, Callable[[Keep], dict[str, Any]]]:
    """The name, and what gives the other choices once the uploads are on disk."""
    left, right = st.columns(2)
    pasted = left.text_area(
        "Known genes to learn from (positives)",
        placeholder="Paste ten or more symbols or ids, or upload a file",
        key=f"{key}-pasted",
        height=98,
    )
    positives = right.file_uploader("Positives, as a file", key=f"{key}-positives")
    with st.expander("Your own network, negatives and other options"):
        left, right = st.columns(2)
        network = left.file_uploader("Network", help=_NETWORKS, key=f"{key}-network")
        negatives = right.file_uploader("Negatives", key=f"{key}-negatives")
        confidence = left.number_input(
            "Least confidence of an edge",
            0.0,
            value=None,
            placeholder="0.4 for STRING's downloads, 0.5 for ConsensusPathDB",
            key=f"{key}-confidence",
        )
        species = right.selectbox("Species", ["auto", "human", "other"], key=f"{key}-species")
        id_map = st.file_uploader(
            "Identifier map",
            help="Two columns: an identifier, and the gene that it means. It settles ambiguous "
            "names. STRING's protein.info file is such a map.",
            key=f"{key}-map",
        )
    left, right = st.columns(2)
    name = left.text_input("Name", placeholder="such as my-cohort", key=f"{key}-name")
    base = right.selectbox(
        "Take what I do not give from",
        list_datasets().query("ready")["name"],
        index=None,
        placeholder="starter, if anything is missing",
        help="Download more data sets on the Train page.",
        key=f"{key}-base",
    )

    def choices(keep: Keep) -> dict[str, Any]:
        if positives and pasted.strip():
            raise DataError("Paste the positives or upload them, not both.")
        return {
            "network": keep(network),
            "positives": parse_gene_list(pasted) if pasted.strip() else keep(positives),
            "negatives": keep(negatives),
            "id_map": keep(id_map),
            "base": base,
            "min_confidence": confidence,
            "species": species,
        }

    return name, choices


def _preview_button(name: str, choices: Callable[[Keep], dict[str, Any]]) -> None:
    if st.form_submit_button("Preview", type="primary"):
        st.session_state.pop("preview", None)
        try:
            if not name.strip():
                raise DataError("Give the data set a name.")
            free_folder(name)
            with st.spinner("Reading", show_time=True), uploads_on_disk() as keep:
                st.session_state["preview"] = preview_dataset(name, **choices(keep))
        except SscigeneError as error:
            st.error(plain(error))


def import_form() -> None:
    with st.form("import", border=False, enter_to_submit=False):
        st.caption("Give any part and keep the rest. A pasted list of genes is enough.")
        features = st.file_uploader(
            "Measurements", help="CSV, TSV, XLSX or Parquet, with a row or a column for each gene."
        )
        name, shared = _shared_fields("import")
        _preview_button(name, lambda keep: shared(keep) | {"features": keep(features)})


def cohort_form() -> None:
    count = st.number_input("Cancer types", 1, 40, width=140)
    with st.form("cohort", border=False, enter_to_submit=False):
        cohorts = []
        for number in range(count):
            with st.container(border=True):
                cancer = st.text_input(
                    "Cancer type", placeholder="such as LUAD", key=f"cancer-{number}", width=200
                )
                cohorts.append((cancer.strip() or None, _raw_files(number)))
        left, middle, right = st.columns(3)
        samples = left.file_uploader(
            "Sample sheet",
            help="Columns sample, patient and type (tumour or normal), or GDC's own sheet. "
            "TCGA barcodes need none.",
        )
        probes = middle.file_uploader("Probe-to-gene map", help="For methylation by probe.")
        titles = {"auto": "tell from the values", **SCALES}
        scale = right.selectbox("Expression values are", titles, format_func=titles.__getitem__)
        name, shared = _shared_fields("cohort")

        def choices(keep: Keep) -> dict[str, Any]:
            if len(dict(cohorts)) < len(cohorts):
                raise DataError("Give each cancer type its own name.")
            files = {
                layer: {
                    cancer: given[layer][1] or keep(given[layer][0]) for cancer, given in cohorts
                }
                for layer in _RAW_FILES
            }
            raw = {"samples": keep(samples), "probes": keep(probes), "expression_scale": scale}
            return with_cohort_features(shared(keep) | files | raw)

        _preview_button(name, choices)


def _raw_files(number: int) -> dict[str, tuple[Any, Path | None]]:
    """For each layer, its uploads and the path typed in their place."""
    given = {}
    for place, (layer, (title, about)) in zip(st.columns(3), _RAW_FILES.items(), strict=True):
        files = place.file_uploader(title, None, True, key=f"{layer}-{number}", help=about)
        typed = place.text_input(
            f"Path of {title.lower()}",
            placeholder="or a file or folder on this computer",
            label_visibility="collapsed",
            key=f"{layer}-path-{number}",
        ).strip(' "')
        given[layer] = files, Path(typed) if typed else None
    return given
