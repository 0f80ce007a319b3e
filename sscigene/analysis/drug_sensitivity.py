"""Do cell lines that express a gene respond differently to a drug? (SSCI's Figure 4)"""

from dataclasses import dataclass

import numpy as np
import pandas as pd
from scipy.special import stdtr

from sscigene.analysis.ranked_genes import Genes, gene_set
from sscigene.data.cell_lines import cell_lines, drug_responses, expression_of
from sscigene.errors import DataError
from sscigene.runs.store import Run

FEWEST_LINES, MOST_GENES = 15, 2000
DIRECTION = (
    "Response is the area under the viability curve, so a negative correlation means that lines "
    "with more expression are more sensitive, and a positive one that they are more resistant. "
    "Blood cancer lines respond to most drugs, so trust a result only if it holds within lineages."
)


@dataclass(frozen=True, eq=False)
class DrugSensitivity:
    """
    Attributes:
        table: for each `gene` and `drug`: Pearson's `correlation` over so many `lines`, its
            `p_value`, its `fdr` among all rows, what `high_expression_is`, and the `source`.
            `within_lineages` is the correlation once each lineage's own mean is taken off.
        not_covered: the genes without expression data.
    """

    table: pd.DataFrame
    not_covered: list[str]


def lineages() -> list[str]:
    counts = cell_lines()["lineage"].reindex(drug_responses().index).value_counts()
    return sorted(counts.index[counts >= FEWEST_LINES])


def _responses(lineage: str | None) -> pd.DataFrame:
    responses = drug_responses()
    if lineage is None:
        return responses
    if lineage.lower() not in lineages():
        raise DataError(f"Choose a lineage from: {', '.join(lineages())}.")
    return responses[cell_lines()["lineage"].reindex(responses.index) == lineage.lower()]


def _correlations(left: pd.DataFrame, right: pd.DataFrame) -> tuple[np.ndarray, np.ndarray]:
    """Pearson's r for each pair of columns over the rows that have both, and how many those are."""
    has_x, has_y = (table.notna().to_numpy(float) for table in (left, right))
    x, y = (table.astype(float).sub(table.mean()).fillna(0).to_numpy() for table in (left, right))
    count = has_x.T @ has_y
    with np.errstate(divide="ignore", invalid="ignore"):
        sum_x, sum_y = x.T @ has_y, has_x.T @ y
        spread_x, spread_y = (x**2).T @ has_y - sum_x**2 / count, has_x.T @ y**2 - sum_y**2 / count
        found = (x.T @ y - sum_x * sum_y / count) / np.sqrt(spread_x * spread_y)
    return np.where(np.minimum(spread_x, spread_y) > 1e-9, found.clip(-1, 1), np.nan), count


def _apart_from_lineage(values: pd.DataFrame) -> pd.DataFrame:
    lineage = cell_lines()["lineage"].reindex(values.index)
    return values - values.groupby(lineage).transform("mean") if values.size else values


def drug_sensitivity(run: Run, genes: Genes = 20, *, lineage: str | None = None) -> DrugSensitivity:
    """Correlate expression with measured CTRP responses, in all lines or in one lineage."""
    from scipy.stats import false_discovery_control

    names = gene_set(run, genes).genes
    if not run.dataset.is_human:
        raise DataError("The cell lines are human, and this run's genes are not.")
    if len(names) > MOST_GENES:
        raise DataError(f"Drug sensitivity takes at most {MOST_GENES:,} genes at a time.")
    responses, (expression, sources) = _responses(lineage), expression_of(names)
    measured = expression.reindex(responses.index), responses
    correlation, count = _correlations(*measured)
    within, _ = _correlations(*map(_apart_from_lineage, measured))
    pairs = pd.MultiIndex.from_product(
        [expression.columns, responses.columns], names=["gene", "drug"]
    )
    table = pd.DataFrame({"correlation": correlation.ravel(), "lines": count.ravel()}, pairs)
    table["within_lineages"] = within.ravel().round(4)
    table = (
        table[table["lines"] >= FEWEST_LINES]
        .dropna(subset="correlation")
        .astype({"lines": int})
        .reset_index()
    )
    r, freedom = table["correlation"], table["lines"] - 2
    p_value = 2 * stdtr(freedom, -r.abs() * np.sqrt(freedom / (1 - r**2)))
    table = table.assign(
        correlation=r.round(4),
        p_value=p_value,
        fdr=false_discovery_control(p_value),
        high_expression_is=np.where(r < 0, "sensitive", "resistant"),
        source=table["gene"].map(sources),
    )
    not_covered = [gene for gene in names if gene not in sources]
    return DrugSensitivity(table.sort_values("p_value", ignore_index=True), not_covered)


def response_by_line(gene: str, drug: str, *, lineage: str | None = None) -> pd.DataFrame:
    """Behind one correlation: each line's `name`, `lineage`, `expression`, `response`."""
    responses, (expression, _) = _responses(lineage), expression_of([gene])
    if gene not in expression or drug not in responses:
        raise DataError(f"There are no measurements of {gene} and {drug}.")
    points = pd.DataFrame({"expression": expression[gene], "response": responses[drug]}).dropna()
    return cell_lines()[["name", "lineage"]].join(points, how="inner").reset_index(drop=True)
