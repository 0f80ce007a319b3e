"""The bundled table of human genes, and the lookup of any identifier in it."""

from collections.abc import Iterable
from functools import cache
from pathlib import Path

import numpy as np
import pandas as pd

BUNDLED = Path(__file__).parent / "bundled"

# An identifier is read as the first kind that knows it: MET is a symbol before it is an alias.
_KINDS = ("gene", "entrez", "ensembl", "ensembl_protein", "uniprot", "aliases")
_KIND_TITLES = ["symbol", "Entrez id", "Ensembl gene", "Ensembl protein", "UniProt id"]
_KIND_TITLES += ["old symbol or alias", "symbol that became a date"]
AMBIGUOUS, UNKNOWN = "ambiguous", "not recognised"

_MONTHS = {"02": "FEB", "03": "MAR", "04": "APR", "09": "SEP", "10": "OCT", "12": "DEC"}
_MONTH = f"({'|'.join(_MONTHS.values())})(?:RUARY|CH|IL|T|TEMBER|OBER|EMBER)?\\.?"
_SPELLINGS = [
    (r"(?:9606\.)?(ENS[GP]\d+)(?:\.\d+)?", r"\1"),
    (r"(\d+)[.,]0+", r"\1"),
    (r"([OPQ]\d[A-Z\d]{3}\d)-\d+", r"\1"),  # a UniProt isoform
    # What spreadsheets make of SEPT9 and its like.
    (rf"0?(\d\d?)[-./ ]+{_MONTH}(?:[-/ ]\d+)?", r"\1-\2"),
    (rf"{_MONTH}[- ]0?(\d\d?)", r"\2-\1"),
    *(
        (rf"20[12]\d-{n}-0?(\d\d?)(?:[ T]00:00:00)?", rf"\1-{month}")
        for n, month in _MONTHS.items()
    ),
]
_PAIR, _ENDS = r"^(.+?)\s*[|(]\s*(\d+|ENSG[\d.]+)\s*\)?$", (r"\1", r"\2")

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
    """Every `key`, with its `kind` and each `gene` that it can mean."""
    table = gene_table().assign(gene=lambda table: table.index)
    kinds = [table[kind].explode().dropna().astype("str").str.upper() for kind in _KINDS]
    known = pd.concat(kinds, keys=range(len(kinds)), names=["kind"]).rename("key").reset_index()
    first_kind = known.groupby("key", sort=False)["kind"].transform("min")
    known = known[known["kind"] == first_kind].drop_duplicates()
    known = known[(known["key"] != "SEPT2") | (known["gene"] == "SEPTIN2")]  # its symbol to 2019

    dated = known[known["key"].str.fullmatch(r"(MARCH|MARC|SEPT|OCT|DEC|FEB|APR)\d\d?|SEP15")]
    days = dated["key"].str.replace(r"([A-Z]{3})\D*(\d+)", r"\2-\1", regex=True)
    dates = dated.assign(key=days, kind=len(_KINDS)).drop_duplicates()
    return pd.concat([known, dates], ignore_index=True)


@cache
def _meanings() -> pd.DataFrame:
    """By key: its `kind`, and its `gene` if it has only one."""
    known = _identifiers()
    only = known["gene"].mask(known["key"].duplicated(keep=False))
    return known.assign(gene=only).drop_duplicates("key").set_index("key")


def _keys(identifiers: Iterable[str]) -> pd.Series:
    names = identifiers if isinstance(identifiers, pd.Series) else pd.Series(list(identifiers))
    keys = names.astype("str").str.strip().str.upper().reset_index(drop=True)
    respelled = keys[_meanings().index.get_indexer(keys) < 0]
    for written, key in _SPELLINGS:
        respelled = respelled.str.replace(f"^{written}$", key, regex=True)
    keys.update(respelled)
    if (is_pair := keys.str.fullmatch(_PAIR)).any():
        # The id decides, since symbols get reused.
        symbol, stable = (_keys(keys[is_pair].str.replace(_PAIR, end, regex=True)) for end in _ENDS)
        keys[is_pair] = stable.where(_meanings().index.get_indexer(stable) >= 0, symbol).to_numpy()
    return keys


def find_genes(identifier: str) -> list[str]:
    """Every gene that a symbol, alias, or Entrez, Ensembl or UniProt id can mean.

    >>> find_genes("her2")
    ['ERBB2']
    """
    known = _identifiers()
    return sorted(known.loc[known["key"] == _keys([identifier])[0], "gene"])


def current_symbols(identifiers: Iterable[str]) -> pd.Series:
    """The current symbol of each identifier; missing where it is unknown or ambiguous."""
    return _meanings()["gene"].reindex(_keys(identifiers)).reset_index(drop=True)


def is_recognised(identifiers: Iterable[str]) -> pd.Series:
    """Which identifiers mean at least one human gene."""
    return pd.Series(_meanings().index.get_indexer(_keys(identifiers)) >= 0)


def identify(identifiers: Iterable[str]) -> pd.DataFrame:
    """For each `identifier`: its `gene` if that is sure, and what it was `read_as`, in words."""
    names = pd.Series(list(identifiers), dtype="str")
    keys, known = _keys(names), _identifiers()
    found = _meanings().reindex(keys).reset_index(drop=True)
    read_as = found["kind"].map(dict(enumerate(_KIND_TITLES))).astype("str")
    unsure = found["gene"].isna() & found["kind"].notna()
    rivals = known[known["key"].isin(keys[unsure])].sort_values("gene").groupby("key")["gene"]
    read_as[unsure] = AMBIGUOUS + ": " + keys[unsure].map(rivals.agg(" or ".join)).astype("str")
    return pd.DataFrame(
        {"identifier": names, "gene": found["gene"], "read_as": read_as.fillna(UNKNOWN)}
    )


def without_id(identifiers: pd.Series) -> pd.Series:
    """`SYMBOL (1234)` and `SYMBOL|1234` as `SYMBOL`."""
    return identifiers.str.replace(r"^([^?]+?)\s*(\|\d+|\(\d+\))$", r"\1", regex=True)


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
