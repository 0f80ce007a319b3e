"""The part of the network around one gene."""

from dataclasses import dataclass

import numpy as np
import pandas as pd
import scipy.sparse

from sscigene.analysis.candidates import annotated_ranking
from sscigene.runs.store import Run

PREDICTED_TOP = 200  # candidates that count as predicted drivers


@dataclass(frozen=True)
class Neighbourhood:
    """`genes` are rows of the annotated ranking with a `group`; the centre comes first."""

    genes: pd.DataFrame
    adjacency: scipy.sparse.csr_array  # among `genes`, in their order

    def links(self, most_partners: int) -> list[tuple[str, str]]:
        """The edges among the centre and its best-ranked partners."""
        shown = slice(most_partners + 1)
        names = self.genes["gene"].to_numpy()
        upper = scipy.sparse.triu(self.adjacency[shown, shown])
        return list(zip(names[upper.row], names[upper.col], strict=True))


def neighbourhood(run: Run, gene: str) -> Neighbourhood:
    """A gene and all its partners, best ranked first."""
    table, adjacency = annotated_ranking(run), run.dataset.adjacency
    centre = table.index[table["gene"] == gene]
    partners = table.index[table.index.isin(adjacency[centre].indices)]
    genes = table.loc[centre.append(partners)]
    position = genes["candidate_rank"].astype(float)
    group = np.select([position.isna(), position <= PREDICTED_TOP], ["known", "predicted"], "other")
    return Neighbourhood(genes.assign(group=group), adjacency[genes.index][:, genes.index])
