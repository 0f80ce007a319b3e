"""Networks in tables: plain edge lists, STRING, BioGRID and ConsensusPathDB."""

import re
from collections.abc import Iterator
from itertools import combinations

import numpy as np
import pandas as pd

from sscigene.data.genes import is_recognised
from sscigene.data.numbers import NUMBER, is_numeric, to_numbers
from sscigene.data.tables import Table
from sscigene.errors import DataError
from sscigene.importing.parts import MOST_EDGES, Network, listing

_HUMAN = "9606"
_STRING_CONFIDENCE, _CPDB_CONFIDENCE = 0.4, 0.5  # the STRING site's default; the SSCI paper's
_LARGEST_COMPLEX, _FEW_WORDS = 50, 12
_END = (
    r"(?i)(source|target|from|to|bait|prey|src|dst|tf|regulator"
    r"|.*(gene|node|protein|partner|interactor|symbol|name|id))[\W_]*(a|b|1|2|one|two|name|id)?"
)
_WEIGHTS = ("combinedscore", "(edge)?weights?", ".*confidence", ".*score")


def read_edge_table(table: Table, min_confidence: float | None) -> Network:
    participants = table.find(".*participantsgenename", "interactionparticipants.*")
    if participants is not None:
        return _read_consensuspathdb(table, participants, min_confidence)
    if table.find("officialsymbolinteractora") is not None:
        return _read_biogrid(table, min_confidence)
    return _read_pairs(table, min_confidence)


def checked_links(
    chunks: Iterator[pd.DataFrame], origin: str, min_confidence: float | None, notes: list[str]
) -> pd.DataFrame:
    """Join chunks of `source`, `target` and `weight`, indexed by line, keeping confident edges."""
    kept, count, weak, halves = [], 0, 0, []
    for links in chunks:
        whole = links[["source", "target"]].notna().all(axis="columns")
        halves += links.index[~whole].tolist()
        links = links[whole]
        weight = links["weight"]
        for wrong, problem in (
            (weight < 0, "is negative. Use absolute values, or leave out such edges"),
            (~np.isfinite(weight), "is missing or infinite"),
        ):
            if wrong.any():
                edge = links[wrong].iloc[0]
                raise DataError(
                    f"Line {edge.name} of {origin}: the weight of {edge['source']} to "
                    f"{edge['target']} {problem}."
                )
        kept.append(links[(weight > 0) & (weight >= (min_confidence or 0))])
        count, weak = count + len(kept[-1]), weak + len(links) - len(kept[-1])
        if count > MOST_EDGES:
            raise DataError(f"{origin} has more than {MOST_EDGES:,} edges, which is the limit.")
    if weak:
        reason = f"a confidence below {min_confidence:g}" if min_confidence else "weight zero"
        notes.append(f"Left out {weak:,} edges with {reason}.")
    if halves:
        notes.append(f"Left out {len(halves):,} rows with one gene only, from line {halves[0]} on.")
    return pd.concat(kept) if kept else pd.DataFrame()


def refuse_threshold(origin: str, min_confidence: float | None) -> None:
    if min_confidence:
        raise DataError(f"{origin} has no confidence or weight column to apply a threshold to.")


def _has_header(table: Table) -> bool:
    first, body = table.head.iloc[0][table.names.index], table.head.iloc[1:]
    worded = ~first.astype("str").str.fullmatch(NUMBER) & (first != "")
    if any(is_numeric(body[c]) and (body[c] != "").any() for c in first.index[worded]):
        return True  # a word above numbers
    if first[first != ""].isin(body.to_numpy().ravel()).any() or is_recognised(first).sum() >= 2:
        return False
    above_genes = (is_recognised(body.to_numpy().ravel()).mean() > 0.3) > is_recognised(first).any()
    return table.names.str.fullmatch(_END).sum() >= 2 or above_genes


def _gene_columns(table: Table, header: bool) -> list[int]:
    """The two columns that look most like genes. Entrez ids count only if nothing else does."""
    body = table.head.iloc[int(header) :]
    doubt: dict[int, float] = {}
    for column in table.names.index[:50]:
        cells, named = body[column], header and bool(re.fullmatch(_END, table.names[column]))
        known = is_recognised(cells).mean() >= 0.5
        if not is_numeric(cells):
            is_varied = cells.nunique() > min(_FEW_WORDS, len(cells) / 2)  # unlike "physical"
            doubt[column] = 0 if known else 1 if named or is_varied else 3
            continue
        numbers = pd.to_numeric(cells.str.replace(",", "."), errors="coerce").dropna()
        is_counter = len(numbers) > 2 and (numbers.diff().iloc[1:] == 1).all()
        is_weight = header and column == table.find(*_WEIGHTS)
        if not ((numbers % 1).any() or is_weight or (is_counter and len(table.names) > 2)):
            doubt[column] = 1.5 if named else 2 if column < 3 else 4
    if len(doubt) < 2:
        raise DataError(f"{table.path.name} needs two columns of genes, one edge a row.")
    if list(doubt.values()).count(2) == 1:  # one column of numbers is a weight, not an end
        doubt = {column: 4 if level == 2 else level for column, level in doubt.items()}
    best, second = sorted(doubt, key=doubt.__getitem__)[:2]
    others = body[second].drop_duplicates()
    if doubt[best] == 0 and len(others) > _FEW_WORDS and not is_recognised(others).any():
        raise DataError(
            f"{table.path.name} has one column of genes, and a network needs two. Column "
            f"{second + 1} holds {listing(others, 3)}."
        )
    return sorted([best, second])


def _read_pairs(table: Table, min_confidence: float | None) -> Network:
    header, origin, notes = _has_header(table), table.path.name, []
    ends, body = _gene_columns(table, header), table.head.iloc[int(header) :]
    others = [c for c in table.names.index if c > ends[0] and c not in ends and is_numeric(body[c])]
    weight = table.find(*_WEIGHTS) if header else others[0] if len(others) == 1 else None
    if len(others) > 20 and weight is None:
        raise DataError(f"{origin} looks like a matrix. A network needs one edge a row.")
    if weight is None:
        refuse_threshold(origin, min_confidence)
        notes.append(
            "Every edge counts the same."
            + (" To use a column as weights, name it 'weight'." if others else "")
        )
    is_string = header and table.find("combinedscore") is not None
    # STRING's downloads count to 1,000 and hold every faint hint; its site's exports count to 1.
    scale = 1000 if is_string and (pd.to_numeric(body[weight], errors="coerce") > 1).any() else 1
    if scale > 1 and min_confidence is None:
        min_confidence = _STRING_CONFIDENCE

    def chunks() -> Iterator[pd.DataFrame]:
        for chunk in table.chunks(ends, [] if weight is None else [weight], header=header):
            links = chunk[ends].set_axis(["source", "target"], axis="columns").assign(weight=1.0)
            if weight is not None:
                names = table.names if header else pd.Series({weight: weight + 1}, dtype=object)
                whole = chunk.loc[chunk[ends].notna().all(axis="columns"), [weight]]
                links["weight"] = to_numbers(whole, names, table.path)[weight] / scale
            yield links

    links = checked_links(chunks(), origin, min_confidence, notes)
    column = table.find("node1stringid", "protein1")
    taxon = body[column].str.extract(r"^(\d+)\.")[0].mode() if column is not None else []
    return Network(origin, links, notes, taxon[0] == _HUMAN if len(taxon) else None)


def _read_biogrid(table: Table, min_confidence: float | None) -> Network:
    origin = table.path.name
    refuse_threshold(origin, min_confidence)  # its scores are each study's own
    wanted = {
        "source": "officialsymbolinteractora",
        "target": "officialsymbolinteractorb",
        "kind": "experimentalsystemtype",
        "taxon_a": "organism(id)?interactora",
        "taxon_b": "organism(id)?interactorb",
    }
    columns = {c: name for name, form in wanted.items() if (c := table.find(form)) is not None}
    if len(columns) < len(wanted):
        raise DataError(f"{origin} lacks BioGRID's columns for symbols, system type or organisms.")
    rows = pd.concat(table.chunks(list(columns))).rename(columns=columns)
    taxon = next(iter(pd.concat([rows["taxon_a"], rows["taxon_b"]]).mode()), _HUMAN)
    within = (rows["taxon_a"] == taxon) & (rows["taxon_b"] == taxon)
    physical = rows["kind"].str.lower() == "physical"
    notes = [
        f"Left out {(~within).sum():,} interactions with other organisms and "
        f"{(within & ~physical).sum():,} genetic ones."
    ]
    links = rows.loc[within & physical, ["source", "target"]].assign(weight=1.0)
    links = checked_links(iter([links.mask(links == "-")]), origin, None, notes)
    return Network(origin, links, notes, taxon == _HUMAN)


def _read_consensuspathdb(table: Table, column: int, min_confidence: float | None) -> Network:
    origin, confidence = table.path.name, table.find("interactionconfidence")
    if confidence is None:
        raise DataError(f"{origin} lacks ConsensusPathDB's column interaction_confidence.")
    least = _CPDB_CONFIDENCE if min_confidence is None else min_confidence
    rows = pd.concat(table.chunks([column], [confidence])).dropna(subset=column)
    weight = to_numbers(rows[[confidence]], table.names, table.path)[confidence]
    members = rows[column].str.split(",").map(lambda names: sorted({*map(str.strip, names)} - {""}))
    large, unscored = members.str.len() > _LARGEST_COMPLEX, weight.isna()
    notes = [
        "A row with several participants links each pair of them. Left out "
        f"{unscored.sum():,} rows without a confidence and {large.sum():,} with more than "
        f"{_LARGEST_COMPLEX} participants."
    ]

    def chunks() -> Iterator[pd.DataFrame]:
        usable = members[~large & ~unscored]
        for start in range(0, len(usable), 5000):
            pairs = usable.iloc[start : start + 5000].map(lambda row: [*combinations(row, 2)])
            pairs = pairs.explode().dropna()
            links = pd.DataFrame(pairs.tolist(), pairs.index, ["source", "target"], dtype="str")
            yield links.assign(weight=weight[pairs.index].to_numpy())

    return Network(origin, checked_links(chunks(), origin, least, notes), notes)
