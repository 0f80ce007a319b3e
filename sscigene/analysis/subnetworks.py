"""Parts of the network: around a gene, among some genes, and on the way to known drivers."""

import io
from collections.abc import Iterable
from dataclasses import dataclass

import numpy as np
import pandas as pd
import scipy.sparse

from sscigene.analysis.ranked_genes import Genes, annotated_ranking, gene_set, groups_of
from sscigene.errors import DataError
from sscigene.runs.store import Run

_NODE_COLUMNS = ["name", "rank", "score", "status", "group", "partners"]


@dataclass(frozen=True, eq=False)
class Subnetwork:
    """`genes` are rows of the annotated ranking, with a `group`; `edges` names genes."""

    genes: pd.DataFrame
    edges: pd.DataFrame

    def graphml(self) -> bytes:
        """For Cytoscape, which labels a node by its `name`."""
        import networkx as nx

        nodes = self.genes.set_index("gene")[_NODE_COLUMNS].rename(columns={"name": "description"})
        graph = nx.Graph()
        graph.add_nodes_from(nodes.assign(name=nodes.index).to_dict("index").items())
        for edge in self.edges.to_dict("records"):
            graph.add_edge(edge.pop("source"), edge.pop("target"), **edge)
        nx.write_graphml(graph, file := io.BytesIO())
        return file.getvalue()


def among(run: Run, rows: Iterable[int]) -> Subnetwork:
    """These rows of the data set, in this order, and every edge between them."""
    genes = annotated_ranking(run).loc[list(dict.fromkeys(rows))]
    upper = scipy.sparse.triu(run.dataset.adjacency[genes.index][:, genes.index])
    names = genes["gene"].array
    edges = pd.DataFrame(
        {
            "source": names[upper.row],
            "target": names[upper.col],
            "weight": upper.data.astype(float).round(4),
        }
    )
    return Subnetwork(genes.assign(group=groups_of(genes)), edges)


def partners_of(run: Run, row: int) -> pd.DataFrame:
    """A gene's partners, best ranked first."""
    table = annotated_ranking(run)
    return table[table.index.isin(run.dataset.adjacency[[row]].indices)]


def subnetwork(
    run: Run, genes: Genes, *, expand: Iterable[str] = (), partners: int = 10
) -> Subnetwork:
    """Some genes, and for each one in `expand` its best-ranked `partners` that are not yet in."""
    rows = list(gene_set(run, genes).rows)
    for row in run.dataset.rows_of(pd.Series(list(expand), dtype="str")):
        if row in rows:  # collapsing a gene also closes what was opened from its partners
            rows += [each for each in partners_of(run, row).index if each not in rows][:partners]
    return among(run, rows)


def paths_to_drivers(run: Run, gene: str, *, drivers: int = 5) -> pd.DataFrame:
    """A shortest `path` to each of the nearest known drivers, with its `steps`.

    Of equally short paths, the one that avoids hubs is taken: a hub is near everything.
    """
    from scipy.sparse.csgraph import dijkstra

    dataset, table = run.dataset, annotated_ranking(run)
    if (start := dataset.rows_of(pd.Series([gene]))[0]) < 0:
        raise DataError(f"{gene} is not a gene of {dataset.name}.")
    costs = dataset.adjacency.astype(float)
    toll = np.log1p(dataset.degree) * (np.arange(len(dataset)) != start)
    costs.data = np.repeat(1 + 1e-4 * toll, dataset.degree)
    distance, previous = dijkstra(costs, indices=start, return_predecessors=True)
    ends = table.index[table["label"] == "driver"].to_numpy()
    ends = ends[np.isfinite(distance[ends]) & (ends != start)]
    paths = []
    for end in ends[np.argsort(distance[ends], kind="stable")][:drivers]:
        path = [end]
        while path[-1] != start:
            path.append(previous[path[-1]])
        names = dataset.genes["gene"].iloc[path[::-1]].tolist()
        paths.append((names[-1], len(names) - 1, names))
    return pd.DataFrame(paths, columns=["driver", "steps", "path"])
