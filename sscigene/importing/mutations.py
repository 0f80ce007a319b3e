"""Mutation frequency from MAF files (SSCI's equation 3)."""

from pathlib import Path

import pandas as pd

from sscigene.data.genes import current_symbols
from sscigene.data.tables import open_table
from sscigene.errors import DataError
from sscigene.importing.parts import listing
from sscigene.importing.samples import Samples

_NON_SILENT = (
    "missense_mutation|nonsense_mutation|nonstop_mutation|splice_site|translation_start_site"
    "|(frame_shift|in_frame)_(del|ins)"
)
_REQUIRED = {
    "Hugo_Symbol": "hugosymbol",
    "Variant_Classification": "variantclassification",
    "Tumor_Sample_Barcode": "tumou?rsamplebarcode",
}
_OPTIONAL = {"Entrez_Gene_Id": "entrezgeneid", "Mutation_Status": "mutationstatus"}
_PANEL_GENES, _PANEL_DEPTH = (30, 1000), 5  # few genes, each hit again and again


def _read_maf(path: Path) -> pd.DataFrame:
    table = open_table(path)
    columns = {name: table.find(form) for name, form in (_REQUIRED | _OPTIONAL).items()}
    if missing := [name for name in _REQUIRED if columns[name] is None]:
        raise DataError(f"{path.name} is not a MAF file: it has no column {listing(missing)}.")
    found = {column: name for name, column in columns.items() if column is not None}
    rows = pd.concat(table.chunks(list(found))).rename(columns=found)
    return rows.reindex(columns=list(columns)).astype("str").dropna(subset=list(_REQUIRED))


def mutation_frequency(
    path: Path, samples: Samples, cancer: str | None, notes: list[str]
) -> tuple[pd.DataFrame, bool]:
    """The share of patients with a non-silent mutation, by gene and cancer type.

    Also says whether the whole exome was read, so that a gene without a row was not mutated.
    """
    files = sorted(path.rglob("*.[mM][aA][fF]*")) if path.is_dir() else [path]
    if not files:
        raise DataError(f"{path.name} holds no .maf file.")
    rows = pd.concat(map(_read_maf, files), ignore_index=True)
    if rows.empty:
        raise DataError(f"{path.name} has no row with a gene, a classification and a sample.")
    codes, names = rows["Tumor_Sample_Barcode"].factorize()
    about = samples.describe(names.to_series(), cancer)
    about["patient"] = about["patient"].fillna(pd.Series(names.str.upper()))
    if fixed := about["is_fixed"].sum():
        notes.append(f"{path.name}: Left out {fixed:,} formalin-fixed samples.")
    rows = rows.join(about.iloc[codes].reset_index(drop=True)).query("not is_fixed")

    patients = rows.groupby("cancer")["patient"].nunique()
    if patients.empty or patients.min() < 2:
        where = f" of {patients.idxmin()}" if len(patients) > 1 else ""
        raise DataError(
            f"{path.name} has {'one patient' if len(patients) else 'no usable sample'}{where}. A "
            "mutation frequency needs a cohort: a MAF of several patients, or a folder of MAFs."
        )
    classes = rows["Variant_Classification"]
    counts = classes.str.fullmatch(_NON_SILENT, case=False)
    counts &= rows["Mutation_Status"].str.lower() != "germline"
    if not counts.any():
        raise DataError(
            f"{path.name} has no non-silent mutation, such as Missense_Mutation. Its "
            f"Variant_Classification holds: {listing(classes.unique().tolist())}."
        )
    rows = rows.assign(gene=_genes(rows), counts=counts).dropna(subset="gene")
    mutated = rows[rows["counts"]].groupby(["gene", "cancer"])["patient"].nunique().unstack()
    genes = pd.Index(rows["gene"].unique())
    frequency = mutated.reindex(index=genes, columns=patients.index).fillna(0) / patients

    low, high = _PANEL_GENES
    is_panel = low <= len(genes) <= high and len(rows) >= _PANEL_DEPTH * len(genes)
    others = "not measured, as this looks like a gene panel" if is_panel else "not mutated"
    notes.append(
        f"{path.name}: {counts.sum():,} non-silent mutations in {patients.sum():,} patients. "
        f"Genes that it does not name count as {others}."
    )
    return frequency, not is_panel


def _genes(rows: pd.DataFrame) -> pd.Series:
    """Names of one gene are joined here, so that a patient counts once for it."""
    symbol, entrez = rows["Hugo_Symbol"], rows["Entrez_Gene_Id"].fillna("0")
    codes, pairs = (symbol + "|" + entrez).factorize()
    current = pd.Series(current_symbols(pairs).to_numpy()[codes], rows.index, dtype="str")
    spelled = symbol.groupby(current.fillna(symbol.str.upper())).transform("first")
    is_sure = current.isna().to_numpy() | (
        current_symbols(spelled).to_numpy() == current.to_numpy()
    )
    return spelled.where(is_sure, current).mask(symbol.isin(["Unknown", "."]))
