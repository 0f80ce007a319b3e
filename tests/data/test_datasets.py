import csv
import json

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st

from sscigene import load_dataset
from sscigene.data.dataset import Dataset, edge_table
from sscigene.errors import DataError


@given(st.lists(st.tuples(st.integers(0, 8), st.integers(0, 8)), min_size=1))
def test_each_undirected_edge_is_kept_once(pairs):
    edges = edge_table(*zip(*pairs, strict=True))
    expected = sorted({(min(pair), max(pair)) for pair in pairs if pair[0] != pair[1]})
    assert list(zip(edges["source"], edges["target"], strict=True)) == expected


def test_a_driver_of_another_cancer_is_never_a_negative(toy):
    rows, one_type = np.arange(len(toy)), toy.for_cancer(" a")
    assert (one_type.is_driver == (rows % 10 == 0)).all()
    assert (one_type.is_background == ((rows % 5 != 0) & (rows % 20 != 2))).all()
    assert (toy.is_background == ~toy.is_driver).all()
    with pytest.raises(DataError, match="Choose from: A, B"):
        toy.for_cancer("LUAD")


def test_a_stored_data_set_reads_back_unless_it_is_from_the_future(toy, tmp_path):
    toy.write(tmp_path)
    assert Dataset.read(tmp_path).hashes() == toy.hashes() != toy.for_cancer("A").hashes()
    (tmp_path / "dataset.json").write_text(json.dumps({"format_version": 99}))
    with pytest.raises(DataError, match="newer version"):
        Dataset.read(tmp_path)


def test_starter_needs_no_download():
    starter = load_dataset("starter")
    genes = starter.genes.set_index("gene")
    assert 7500 < len(starter) < 8500
    assert "LUAD" in genes.loc["KRAS", "driver_in"]
    assert starter.layer("tissue").iloc[genes.index.get_loc("ALB")].idxmax() == "liver"


def test_pancancer_matches_the_published_benchmark(pancancer, shared):
    genes = pancancer.genes.set_index("input_name")
    assert genes["label"].value_counts().tolist() == [10644, 2187, 796]
    assert (pancancer.adjacency.nnz, pancancer.features.shape) == (504378, (13627, 48))
    assert genes["gene"].is_unique
    assert genes.loc[["H3F3A", "SEPT2"], "gene"].tolist() == ["H3-3A", "SEPTIN2"]
    assert pancancer.for_cancer("LUAD").is_driver.sum() == 179

    with next(shared.rglob("features_for_BRCA.csv")).open() as file:
        raw = {row[0].upper(): row[1:5] for row in csv.reader(file)}
    layers = [f"{name}:BRCA" for name in ("mutation", "methylation", "expression", "copy_number")]
    expected = [raw[name.upper()] for name in genes.index]
    np.testing.assert_allclose(pancancer.features[layers], np.array(expected, float), atol=1e-6)


def test_the_unnamed_columns_of_pancancer_string_agree_with_pancancer(pancancer, mirror):
    string = load_dataset("pancancer-string")
    assert string.genes["label"].value_counts().tolist() == [8305, 1231, 715]
    assert string.features.shape == (10251, 64)
    ours, theirs = (d.features.set_axis(d.genes["gene"]) for d in (string, pancancer))
    ours, theirs = ours.align(theirs, join="inner")
    assert ours.shape[1] == 48
    assert pd.Series(ours.corrwith(theirs)).min() > 0.95
