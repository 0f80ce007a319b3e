"""The bundled table of human genes, and the lookup of any identifier in it."""

from collections.abc import Iterable
from functools import cache
from pathlib import Path

import numpy as np
import pandas as pd

BUNDLED = Path(__file__).parent / "bundled"

# An identifier is read as the first kind that knows it: MET is a symbol before it is an alias.
_KINDS = ("gene", "entrez", "ensembl", "ensembl_protein", "uniprot", "aliases")

# Today each is an alias of several genes; in a source of official symbols it meant this one.
FORMER_SYMBOLS = {
    "COX1": "MT-CO1",
    "COX2": "MT-CO2",
    "COX3": "MT-CO3",
    "DEC1": "DELEC1",
    "GARS": "GARS1",
    "GBA": "GBA1",
    "GIF": "CBLIF",
    "HIST1H2BC": "H2BC4",
    "HIST1H2BE": "H2BC6",
    "HIST1H2BF": "H2BC7",
    "HIST1H2BG": "H2BC8",
    "HIST1H2BI": "H2BC10",
    "LOR": "LORICRIN",
    "MARS": "MARS1",
    "MPP6": "PALS2",
    "MUM1": "PWWP3A",
    "NAT6": "NAA80",
    "ND1": "MT-ND1",
    "NOV": "CCN3",
    "QARS": "QARS1",
    "SARS": "SARS1",
    "SEPT2": "SEPTIN2",
    "TAZ": "TAFAZZIN",
}


@cache
def gene_table() -> pd.DataFrame:
    """One row a gene, by current symbol: `name`, `entrez`, lists of other ids, `aliases`."""
    return pd.read_parquet(BUNDLED / "genes.parquet").set_index("gene")


@cache
def gene_ontology(branch: str) -> pd.DataFrame:
    """`term` and `gene` pairs of BP, MF or CC. A term holds its children's genes too."""
    terms = pd.read_parquet(BUNDLED / "gene_ontology.parquet", filters=[("branch", "==", branch)])
    names, rows = terms["name"] + " (" + terms["term"] + ")", terms["gene_rows"].tolist()
    return pd.DataFrame(
        {
            "term": pd.Categorical(names).repeat([*map(len, rows)]),
            "gene": pd.Categorical.from_codes(np.concatenate(rows), gene_table().index),
        }
    )


@cache
def _identifiers() -> pd.DataFrame:
    table = gene_table().assign(gene=lambda table: table.index)
    kinds = [table[kind].explode().dropna().astype("str").str.upper() for kind in _KINDS]
    known = pd.concat(kinds, keys=range(len(kinds)), names=["kind"]).rename("key").reset_index()
    first_kind = known.groupby("key", sort=False)["kind"].transform("min")
    return known.loc[known["kind"] == first_kind, ["key", "gene"]].drop_duplicates()


def _keys(identifiers: Iterable[str]) -> pd.Series:
    keys = pd.Series(list(identifiers), dtype="str").str.strip().str.upper()
    return keys.str.replace(r"^(?:9606\.)?(ENS[GP]\d+)(?:\.\d+)?$", r"\1", regex=True)


def find_genes(identifier: str) -> list[str]:
    """Every gene that a symbol, alias, or Entrez, Ensembl or UniProt id can mean.

    >>> find_genes("her2")
    ['ERBB2']
    """
    known = _identifiers()
    return sorted(known.loc[known["key"] == _keys([identifier])[0], "gene"])


def current_symbols(identifiers: Iterable[str]) -> pd.Series:
    """The current symbol of each identifier; missing where it is unknown or ambiguous."""
    unambiguous = _identifiers().drop_duplicates("key", keep=False).set_index("key")["gene"]
    return _keys(identifiers).map(unambiguous)


def updated_symbols(symbols: pd.Series) -> np.ndarray:
    """Today's form of a public source's official symbols; unknown ones stay as they are."""
    codes, distinct = symbols.factorize()
    names = pd.Series(distinct.astype("str")).replace(FORMER_SYMBOLS)
    return current_symbols(names).fillna(names).to_numpy()[codes]


def name_genes(input_names: pd.Series, stable_ids: pd.Series | None = None) -> pd.Series:
    """A distinct name for each of a data set's genes: its current symbol wherever that is sure.

    A stable id decides before the name does, since old symbols get reused for other genes.
    """
    symbols = current_symbols(input_names)
    if stable_ids is not None:
        symbols = current_symbols(stable_ids).fillna(symbols)
    symbols = symbols.fillna(input_names)
    # Rows that would merge keep their own names, which can in turn collide with a new symbol.
    while (merged := symbols.duplicated(keep=False) & (symbols != input_names)).any():
        symbols = symbols.mask(merged, input_names)
    return symbols
