"""A network from any of the supported files."""

from pathlib import Path

import networkx as nx
import pandas as pd

from sscigene.data.containers import is_container, read_container
from sscigene.data.dataset import named_edges
from sscigene.data.numbers import to_numbers
from sscigene.data.tables import open_table
from sscigene.data.text_files import MOST_SMALL_BYTES, check_size, open_bytes, read_lines, reading
from sscigene.errors import DataError
from sscigene.importing.edge_lists import checked_links, read_edge_table, refuse_threshold
from sscigene.importing.parts import Network

_COLUMNS = ["source", "target", "weight"]


def read_network(path: Path, min_confidence: float | None = None) -> Network:
    """Edges with a weight below `min_confidence` are left out."""
    kind = Path(path.name.lower().removesuffix(".gz")).suffix
    if is_container(path):
        container = read_container(path)
        links = named_edges(container.edges, container.names)
    elif kind == ".sif":
        refuse_threshold(path.name, min_confidence)
        links = _read_sif(path)
    elif kind in (".graphml", ".xml"):
        links = _read_graphml(path)
    else:
        return read_edge_table(open_table(path), min_confidence)
    notes: list[str] = []
    return Network(path.name, checked_links(iter([links]), path.name, min_confidence, notes), notes)


def _read_sif(path: Path) -> pd.DataFrame:
    """Each line is a gene, a kind of interaction and any number of partners."""
    lines = read_lines(path)
    separator = "\t" if any("\t" in line for line in lines) else None
    edges, numbers = [], []
    for number, line in enumerate(lines, 1):
        cells = [word for cell in line.split(separator) if (word := cell.strip(' "'))]
        if len(cells) > 2 and not line.startswith("#"):
            edges += [(cells[0], partner, 1.0) for partner in cells[2:]]
            numbers += [number] * (len(cells) - 2)
    if not edges:
        raise DataError(f"{path.name} has no SIF line: a gene, an interaction type and a partner.")
    return pd.DataFrame(edges, numbers, _COLUMNS)


def _read_graphml(path: Path) -> pd.DataFrame:
    check_size(path, MOST_SMALL_BYTES)
    with reading(path), open_bytes(path) as stream:
        try:
            graph = nx.read_graphml(stream)
        except (nx.NetworkXError, KeyError) as error:
            raise DataError(f"{path.name} is not valid GraphML: {error}") from error

    def first(attributes: dict, keys: tuple[str, ...], default: object) -> str:
        return str(next((attributes[key] for key in keys if key in attributes), default))

    # Cytoscape numbers its nodes, and keeps their names as attributes.
    names = {
        node: first(attributes, ("display name", "symbol", "name", "label"), node).strip()
        for node, attributes in graph.nodes(data=True)
    }
    edges = [
        (names[source], names[target], first(attributes, ("weight", "confidence", "score"), 1))
        for source, target, attributes in graph.edges(data=True)
    ]
    links = pd.DataFrame(edges, range(1, len(edges) + 1), _COLUMNS)
    return links.assign(**to_numbers(links[["weight"]], pd.Series({"weight": "weight"}), path))
