"""One gene's evidence in plain sentences. Each function takes its row of the evidence table."""

import pandas as pd

from sscigene.analysis.candidates import CONSTRAINED_LOEUF
from sscigene.analysis.reasons import WORTH_NAMING, evidence_titles
from sscigene.analysis.robustness import AGREEING_SHARE, BIASES
from sscigene.data.known import NO_HUMAN_GENE, NOT_DOWNLOADED, NOT_LISTED
from sscigene.runs.store import Run

_PEERS = {
    "degree": ("partners", "as many partners ({:,})"),
    "length": ("coding_length", "a like coding length ({:,} bases)"),
    "fame": ("papers", "as many papers ({:,} by 2018)"),
}


def contributions_of(run: Run, gene: pd.Series) -> pd.Series:
    """By title of evidence, largest first; empty unless the model can say."""
    parts = gene.filter(regex="^from_").rename(lambda name: name.removeprefix("from_"))
    return parts.rename(evidence_titles(run.dataset)).astype(float).sort_values(ascending=False)


def why(run: Run, gene: pd.Series) -> list[str]:
    parts, sentences = contributions_of(run, gene), []
    for verb, named in (
        ("Lifted by", parts[parts >= WORTH_NAMING][:3]),
        ("Held back by", parts[parts <= -WORTH_NAMING][::-1][:2]),
    ):
        if len(named):
            listed = ", ".join(f"{title.lower()} ({size:+.1f})" for title, size in named.items())
            sentences.append(f"{verb} {listed}.")
    if parts.empty:
        sentences.append(f"{run.recipe.model} cannot take its score apart; a fusion run can.")
    count, names = int(gene["driver_partners"]), gene["drivers_touched"].split()
    among = ", among them" if count > len(names) else ":"
    touches = f"Touches {count:,} known driver{'s' * (count > 1)}{among} {', '.join(names)}."
    return [*sentences, touches if count else "Touches no known driver in this network."]


def how_sure(run: Run, gene: pd.Series) -> list[str]:
    verdict = "Stable" if gene["stable"] else "Not stable"
    others = "No other run of yours asks this question. Train another model to cross-check."
    if gene["other_runs"]:
        others = (
            f"Your other runs that put it in their top {AGREEING_SHARE:.0%}: "
            f"{gene['runs_agreeing']} of {gene['other_runs']}."
        )
    return [
        f"{verdict}: {run.recipe.repeats} repeats of training ranked it from {gene['rank_low']:,} "
        f"to {gene['rank_high']:,}.",
        others,
    ]


def among_peers(gene: pd.Series) -> list[str]:
    sentences = []
    for name, (column, peers) in _PEERS.items():
        if pd.notna(share := gene[f"among_like_{name}"]):
            doubt = " Caution: it is extreme in this, which may explain its rank." * (
                BIASES[name] in gene["caution"]
            )
            sentences.append(
                f"Outranks {share:.0%} of genes with {peers.format(gene[column])}.{doubt}"
            )
    if gene["ncg"] == NOT_DOWNLOADED:
        sentences.append("Length and papers: not downloaded.")
    return sentences


def already_known(gene: pd.Series) -> list[str]:
    if gene["ncg"] == NO_HUMAN_GENE:
        return ["This is not a known human gene, so no evidence is attached."]
    if gene["ncg"] == NOT_DOWNLOADED:
        return ["Cancer gene status, essentiality, constraint and drugs: not downloaded."]
    essential = (
        "Not on DepMap's list of genes that nearly all cell lines need."
        if gene["essential"] == NOT_LISTED
        else "Essential in nearly all cell lines (DepMap), so a hit may not be specific to cancer."
    )
    constraint = "gnomAD has no constraint figure for it."
    if pd.notna(loeuf := gene["loeuf"]):
        verdict = "Constrained" if loeuf < CONSTRAINED_LOEUF else "Not strongly constrained"
        constraint = f"{verdict} against loss of function (gnomAD LOEUF {loeuf:.2f})."
    drugs = "DGIdb lists no drug for it."
    if count := int(gene["drug_count"]):
        drugs = f"DGIdb links it to {count:,} drug{'s' * (count > 1)}, such as {gene['drugs']}."
    return [f"Network of Cancer Genes 7: {gene['ncg']}.", essential, constraint, drugs]
