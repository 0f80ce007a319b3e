"""Libraries of gene sets: the bundled GO branches, Enrichr's downloads and users' GMT files."""

from pathlib import Path

import pandas as pd

from sscigene.data.downloads import DownloadProgress, is_downloaded
from sscigene.data.genes import gene_ontology
from sscigene.data.public_tables import public_table
from sscigene.data.text_files import read_lines
from sscigene.errors import DataError

BUILT_IN = {
    "GO_BP": "GO biological process",
    "GO_MF": "GO molecular function",
    "GO_CC": "GO cellular component",
}
DOWNLOADS = [
    "KEGG_2021_Human",
    "Reactome_Pathways_2024",
    "MSigDB_Hallmark_2020",
    "WikiPathways_2024_Human",
    "GO_Biological_Process_2025",
    "GO_Molecular_Function_2025",
    "GO_Cellular_Component_2025",
]

_DISEASE_WORDS = (
    r"cancer|tumou?r(?! necrosis)|[a-z]{3}oma\b|leuka?emia|onco|neoplas|metasta|disease|syndrome"
    r"|mutant|defective|disorder|infection"
)


def library_file(name: str) -> str:
    return f"{name}.gmt.gz"


def library_title(name: str) -> str:
    return BUILT_IN.get(name, name.replace("_", " "))


def is_library_ready(name: str) -> bool:
    return name in BUILT_IN or is_downloaded([library_file(name)])


def read_gmt(path: Path) -> pd.DataFrame:
    """A GMT file as `term` and `gene` pairs. Each line has a name, a description and genes."""
    pairs: list[tuple[str, str]] = []
    for number, line in enumerate(read_lines(path), 1):
        cells = [cell.strip(' "') for cell in line.split("\t")]
        if not cells[0] or line.startswith("#") or (not pairs and not any(cells[1:])):
            continue
        if len(cells) < 3:
            raise DataError(
                f"Line {number} of {path.name} is not a gene set. A GMT file has a name, a "
                "description and genes on each line, separated by tabs."
            )
        # Enrichr writes some genes as "TP53,1.0".
        pairs += [(cells[0], gene.partition(",")[0]) for gene in cells[2:] if gene]
    if not pairs:
        raise DataError(f"{path.name} holds no gene sets. A GMT file is separated by tabs.")
    return pd.DataFrame(pairs, columns=["term", "gene"]).drop_duplicates()


def load_library(name: str | Path, progress: DownloadProgress | None = None) -> pd.DataFrame:
    """`term` and `gene` pairs of a named library or a GMT file, with genes as it spells them."""
    known = {each.lower(): each for each in [*BUILT_IN, *DOWNLOADS]}.get(str(name).lower())
    if known in BUILT_IN:
        return gene_ontology(known.removeprefix("GO_"))
    if known:
        return public_table(library_file(known), read_gmt, progress).astype("category")
    if not Path(name).exists():
        raise DataError(
            f"There is no library or file {str(name)!r}. Choose a GMT file or one of: "
            f"{', '.join([*BUILT_IN, *DOWNLOADS])}."
        )
    return read_gmt(Path(name)).astype("category")


def without_diseases(pairs: pd.DataFrame) -> pd.DataFrame:
    """Drop the sets that are drawn up around a disease: as features they would be the answer."""
    terms = pairs["term"].cat.categories
    named = pairs["term"].isin(terms[terms.str.contains(_DISEASE_WORDS, case=False)])
    # Reactome files many such sets under "Disease" without saying so in their names.
    in_disease = pairs["gene"].isin(pairs["gene"][pairs["term"] == "Disease"])
    return pairs[~(named | in_disease.groupby(pairs["term"]).transform("all"))]
