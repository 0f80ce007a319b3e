"""A run's methods as a paragraph for a manuscript."""

from sscigene.data.catalog import is_about_disease
from sscigene.runs.store import Run

_SSCI = (
    "SSCI (Self-Supervised Deep Learning Improves Network Structure for Cancer Driver Gene "
    "Identification, 2024)"
)
_MODELS = {
    "fusion": "sscigene's fusion model, an additive logistic regression",
    "ssci": _SSCI,
    "ssci-2s": f"the two-stage variant of {_SSCI}",
    "ssci-an": f"the alternating variant of {_SSCI}",
    "deep-lc": "Deep-LC (A Novel Deep Learning Method of Identifying Non-Small Cell Lung "
    "Cancer-Related Genes, 2022)",
    "gcn": "a graph convolutional network (Kipf and Welling 2017)",
    "gat": "a graph attention network (Veličković et al. 2018)",
    "chebnet": "ChebNet (Defferrard et al. 2016)",
    "emogi": "EMOGI (Schulte-Sasse et al. 2021)",
    "mtgcn": "MTGCN (Peng et al. 2022)",
    "smg": "SMG (Cui et al. 2023)",
    "rf": "a random forest (Breiman 2001)",
}
_EMOGI = "TCGA omics and labels of the EMOGI benchmark (Schulte-Sasse et al. 2021)"
_DATA = {
    "starter": "STRING v12, Human Protein Atlas and TCGA expression, and the drivers of Bailey "
    "et al. 2018",
    "pancancer": f"ConsensusPathDB, with the {_EMOGI}",
    "pancancer-string": f"STRING, with the {_EMOGI}",
}
_DISEASE = "HumanNet v1, GTEx expression and DisGeNET v7"
_NEGATIVES = {
    "unlabelled": "all other genes",
    "curated": "curated non-drivers",
    "inferred": "negatives inferred within each training fold",
}


def _fusion_inputs(run: Run) -> str:
    settings, reference = run.recipe.settings, run.dataset.reference
    used = {
        "the Gene Ontology": settings["annotations"] and run.dataset.is_human,
        "Reactome": settings["annotations"] and "gene_sets" in reference,
        "five further public networks": settings["further_networks"] and "networks" in reference,
        "gnomAD v2.1.1 and GTEx": settings["traits"] and "traits" in reference,
    }
    names = [name for name, is_used in used.items() if is_used]
    return f" The model also drew on {', '.join(names)}." if names else ""


def methods_in_words(run: Run) -> str:
    recipe, dataset = run.recipe, run.dataset
    data = _DISEASE if is_about_disease(recipe.data) else _DATA.get(recipe.data, "own data")
    return (
        f"We ranked {len(dataset):,} genes, linked by {len(dataset.edges):,} edges ({data}), with "
        f"{_MODELS.get(recipe.model, recipe.model)}, as implemented in sscigene "
        f"{run.record['package_versions']['sscigene']} ({recipe.preset} preset, seed "
        f"{recipe.seed}).{_fusion_inputs(run) if recipe.model == 'fusion' else ''} It learned "
        f"{dataset.is_driver.sum():,} known genes against {_NEGATIVES[recipe.negatives]}. In "
        f"{recipe.repeats} repeats of {recipe.folds}-fold cross-fitting, each gene was scored only "
        "by models that had not seen its label. Centralities were compared by Mann-Whitney tests. "
        "Enrichment was tested by the hypergeometric test in GSEApy (Fang et al. 2023), against "
        "the genes that the list was chosen from. Drug sensitivity, where shown, is Pearson's "
        "correlation of cell line expression with measured CTRP v2 responses (Rees et al. 2016). "
        "False discovery rates follow Benjamini and Hochberg (1995)."
    )
