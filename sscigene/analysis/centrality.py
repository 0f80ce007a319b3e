"""Are the chosen genes as central in the network as known drivers? (SSCI's Figure 2)"""

from functools import lru_cache
from itertools import combinations

import numpy as np
import pandas as pd

from sscigene.analysis.ranked_genes import Genes, gene_set
from sscigene.data.dataset import Dataset
from sscigene.runs.store import Run
from sscigene.storage import cached_table

MEASURES = {
    "degree": "Degree",
    "betweenness": "Betweenness",
    "closeness": "Closeness",
    "eigenvector": "Eigenvector",
    "pagerank": "PageRank",
}
CHOSEN, KNOWN = "Chosen genes", "Known drivers"
CAUTION = (
    "Every model here learns from the network, and well-studied genes have more known partners, "
    "so central candidates are expected and are no independent support."
)


@lru_cache(maxsize=4)
def _network_centralities(dataset: Dataset) -> pd.DataFrame:
    from sscigene.graph.centrality import centralities

    name = f"centrality-{len(dataset)}-{dataset.hashes()['edges'][:24]}"
    return cached_table(name, lambda: centralities(dataset.adjacency))


def sampling_in_words(dataset: Dataset) -> str:
    from sscigene.graph.centrality import MOST_SOURCES

    if len(dataset) <= MOST_SOURCES:
        return "All measures are exact, and ignore edge weights."
    return (
        f"Betweenness and closeness are estimated from the shortest paths of {MOST_SOURCES:,} "
        f"random genes out of {len(dataset):,}; the others are exact. Edge weights are ignored."
    )


def centrality(run: Run, genes: Genes = 100) -> pd.DataFrame:
    """Five measures for each `gene` in three `group`s: chosen, known drivers and non-drivers.

    Non-drivers are the curated ones, or all other genes where the data set has no such list.
    """
    dataset = run.dataset
    curated = dataset.is_curated_non_driver
    rest, others = (
        ("Non-drivers", curated) if curated.any() else ("Other genes", dataset.is_background)
    )
    chosen = np.isin(np.arange(len(dataset)), gene_set(run, genes).rows)
    group = np.select([chosen, dataset.is_driver, others], [0, 1, 2], -1)
    table = dataset.genes[["gene"]].assign(
        group=pd.Categorical.from_codes(group, [CHOSEN, KNOWN, rest])
    )
    table = table.join(_network_centralities(dataset)).dropna(subset="group")
    return table.sort_values(["group", "degree"], ascending=[True, False], ignore_index=True)


def centrality_tests(table: pd.DataFrame) -> pd.DataFrame:
    """Two-sided Mann-Whitney tests between the groups of `centrality`'s table.

    `effect` is Cliff's delta: from -1, always lower than the other group, to 1, always higher.
    """
    from scipy.stats import false_discovery_control, mannwhitneyu

    rows = []
    for (name, group), (other_name, other) in combinations(table.groupby("group"), 2):
        for measure, title in MEASURES.items():
            test = mannwhitneyu(group[measure], other[measure], method="asymptotic")
            effect = 2 * test.statistic / (len(group) * len(other)) - 1
            medians = group[measure].median(), other[measure].median()
            rows.append(
                (title, name, other_name, *medians, effect, np.nan_to_num(test.pvalue, nan=1))
            )
    columns = ["measure", "group", "against", "median", "median_against", "effect", "p_value"]
    tests = pd.DataFrame(rows, columns=columns)
    return tests.assign(fdr=false_discovery_control(tests["p_value"].astype(float)))
