"""What is already known of human genes. It is shown beside a ranking, and never learned from."""

from pathlib import Path
from urllib.parse import quote

import pandas as pd

from sscigene.data.downloads import is_downloaded
from sscigene.data.genes import current_symbols, gene_table, updated_symbols
from sscigene.data.public_tables import (
    CONSTRAINT,
    PAPERS,
    gene_constraint,
    public_table,
    publication_counts,
)

_NCG, _ESSENTIALS = "NCG_cancerdrivers.tsv", "CRISPRInferredCommonEssentials.csv"
_DRUGS = "drugs.tsv.gz"
FILES = [_NCG, _ESSENTIALS, _DRUGS, CONSTRAINT, PAPERS]
NOT_DOWNLOADED, NO_HUMAN_GENE, NOT_LISTED = "not downloaded", "not a known human gene", "not listed"
_DRUGS_NAMED = 5


def _convert_ncg(path: Path) -> pd.DataFrame:
    table = pd.read_csv(path, sep="\t", dtype="str")
    canonical = (table["type"] == "Canonical Cancer Driver").groupby(
        current_symbols(table["entrez"])
    )
    return (
        canonical.any().map({True: "canonical driver", False: "candidate driver"}).to_frame("ncg")
    )


def _convert_essentials(path: Path) -> pd.DataFrame:
    genes = current_symbols(pd.read_csv(path)["Essentials"]).dropna().unique()
    return pd.DataFrame({"essential": "common essential"}, index=genes)


def _convert_drugs(path: Path) -> pd.DataFrame:
    table = pd.read_csv(path, sep="\t", dtype="str").dropna(subset=["Gene", "drug_name"])
    table["gene"] = updated_symbols(table["Gene"])
    # Named drugs with a known mechanism come first, then those that most sources report.
    claims = table.groupby(["gene", "drug_name"])["interaction_types"].agg(["count", "size"])
    claims = claims.reset_index().assign(named=lambda t: ~t["drug_name"].str.startswith("CHEMBL"))
    claims = claims.sort_values(["named", "count", "size"], ascending=False)
    drugs = claims["drug_name"].str.lower().groupby(claims["gene"])
    named = drugs.agg(lambda names: "; ".join(names.iloc[:_DRUGS_NAMED]))
    return pd.DataFrame({"drugs": named, "drug_count": drugs.size()})


def is_evidence_ready() -> bool:
    return is_downloaded(FILES)


def known_facts(genes: pd.Series, *, is_human: bool) -> pd.DataFrame:
    """`ncg`, `essential`, `drugs`, `drug_count`, `loeuf`, `coding_length` and `papers`.

    Downloads nothing. Where a fact cannot be known, text says why and numbers are missing.
    """
    numbers, words = (
        ["drug_count", "loeuf", "coding_length", "papers"],
        ["ncg", "essential", "drugs"],
    )
    facts = pd.DataFrame(index=pd.Index(genes), columns=[*words, *numbers], dtype=float)
    is_known = is_human & (gene_table().index.get_indexer(genes) >= 0)
    if ready := is_human and is_evidence_ready():
        tables = [
            public_table(_NCG, _convert_ncg),
            public_table(_ESSENTIALS, _convert_essentials),
            public_table(_DRUGS, _convert_drugs),
            gene_constraint().astype(float).round(3),
            publication_counts().to_frame(),
        ]
        facts = pd.concat([table.reindex(facts.index) for table in tables], axis=1)[facts.columns]
        facts["drug_count"] = facts["drug_count"].fillna(0).where(is_known)
    for name in words:
        text = facts[name].astype("str").fillna(NOT_LISTED if ready else NOT_DOWNLOADED)
        facts[name] = text.where(is_known, NO_HUMAN_GENE)
    whole = dict.fromkeys(["drug_count", "coding_length", "papers"], "Int64")
    return facts.astype(whole).set_axis(genes.index)


def gene_links(gene: str) -> dict[str, str]:
    """A human gene's page in other databases."""
    if gene not in gene_table().index:
        return {}
    ids, symbol = gene_table().loc[gene], quote(gene, safe="")
    ncbi = ids["entrez"] if pd.notna(ids["entrez"]) else f"?term={symbol}"
    target = f"target/{ids['ensembl'][0]}" if len(ids["ensembl"]) else f"search?q={symbol}"
    return {
        "NCBI": f"https://www.ncbi.nlm.nih.gov/gene/{ncbi}",
        "UniProt": f"https://www.uniprot.org/uniprotkb?query=gene_exact:{symbol}+organism_id:9606",
        "cBioPortal": f"https://www.cbioportal.org/ln?q={symbol}",
        "DepMap": f"https://depmap.org/portal/gene/{symbol}",
        "Open Targets": f"https://platform.opentargets.org/{target}",
    }
