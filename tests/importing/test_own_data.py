import io
import re

import numpy as np
import pandas as pd
import pytest

from sscigene import (
    SscigeneError,
    candidates,
    delete_dataset,
    import_dataset,
    list_datasets,
    load_dataset,
    load_run,
    preview_dataset,
    train,
)
from sscigene.cli import main
from sscigene.data.genes import gene_table

REPAIR = [
    "XRCC1",
    "ATR",
    "BRCA1",
    "BARD1",
    "CHEK1",
    "CHEK2",
    "FANCA",
    "MLH1",
    "MSH2",
    "PALB2",
    "NBN",
]


def edit(path, change):
    change(pd.read_csv(path)).to_csv(path, index=False)


def test_a_pasted_list_alone_is_enough_and_the_rest_is_kept():
    saved, starter = import_dataset("Repair", positives=REPAIR), load_dataset("starter")
    assert "could not be downloaded" in saved.notes[-1]
    for table in ("edges", "features"):
        assert load_dataset("repair").hashes()[table] == starter.hashes()[table]
    top = candidates(train("repair", repeats=2), hide_known=True, top=30)["gene"]
    assert {"RAD51", "BLM", "RAD50", "MRE11"} & set(top)


def test_positives_overrule_a_bases_negatives_and_public_knowledge_is_attached(real_run):
    negative = real_run.dataset.genes.query("label == 'non-driver'")["gene"].iloc[0]
    dataset = import_dataset("mine", base="pancancer", positives=[*REPAIR, negative]).dataset
    assert (dataset.is_driver.sum(), dataset.is_curated_non_driver.sum()) == (12, 2186)
    assert len(dataset) == 13_627 and dataset.cancers == [] and "traits" in dataset.reference


def test_every_kind_of_identifier_gives_the_same_data_set(parts):
    clean, known = preview_dataset("a", **parts).dataset, gene_table()
    forms = [
        str.lower,
        lambda gene: f"{known.at[gene, 'entrez']}.0",
        lambda gene: f"{gene}|{known.at[gene, 'entrez']}",
        lambda gene: f"{gene} ({known.at[gene, 'entrez']})",
    ]
    edit(parts["network"], lambda t: t.assign(source=t["source"].map(forms[0])))
    edit(parts["network"], lambda t: t.assign(target=t["target"].map(forms[2])))
    edit(parts["features"], lambda t: t.assign(gene=t["gene"].map(forms[1])))
    edit(parts["positives"], lambda t: t.map(forms[3]))
    other = preview_dataset("a", **parts).dataset
    assert other.genes[["gene", "label"]].equals(clean.genes[["gene", "label"]])
    assert other.edges.equals(clean.edges) and other.features.equals(clean.features)


def test_repeats_loops_gaps_and_unsure_names_are_handled_and_reported(parts):
    clean = preview_dataset("a", **parts).dataset
    with parts["network"].open("a") as file:
        first, second = pd.read_csv(parts["network"]).iloc[0]
        file.write(f"{second},{first}\n{first},{first}\n9-Sep,{first}\n1-Mar,{first}\n")
    edit(parts["features"], lambda t: t.assign(flat=1, wild=np.where(t.index, t.index, np.inf)))
    found = preview_dataset("a", **parts)
    dataset, notes = found.dataset, " ".join(found.notes)
    assert len(dataset.edges) == len(clean.edges) + 2
    assert set(dataset.genes["gene"]) - set(clean.genes["gene"]) == {"SEPTIN9", "1-Mar"}
    assert dataset.features[dataset.genes["gene"] == "SEPTIN9"].isna().all(axis=None)
    assert "features:flat" not in dataset.features and not np.isinf(dataset.features).any(axis=None)
    for words in ("1 self-loops", "1 repeats", "MARCHF1 or MTARC1", "1 infinite", "same for every"):
        assert words in notes
    assert found.identifiers.set_index("identifier").loc["9-Sep", "gene"] == "SEPTIN9"


def test_a_date_cell_in_a_workbook_is_read_as_its_gene(parts, tmp_path):
    genes = [*pd.read_csv(parts["positives"])["gene"], pd.Timestamp("2024-09-09")]
    pd.DataFrame({"gene": genes}).to_excel(path := tmp_path / "list.xlsx", index=False)
    assert preview_dataset("a", **parts | {"positives": path}).dataset.left_out == ["SEPTIN9"]


@pytest.mark.parametrize("name", ["Label", "column_17"])
def test_a_label_column_is_never_a_feature_whatever_its_name(parts, name):
    positives = pd.read_csv(parts["positives"])["gene"]
    edit(parts["features"], lambda t: t.assign(**{name: 1 - 2 * t["gene"].isin(positives)}))
    assert preview_dataset("a", **parts).dataset.features.shape[1] == 3


def test_the_ssci_sample_and_an_emogi_container_import_and_train(shared, capsys):
    folder = shared / "benchmark" / "ssci_sample"
    files = {"network": "edges.tsv", "features": "omics_features.tsv"}
    files |= {"positives": "positives.txt", "negatives": "negatives.txt"}
    options = [f"--{part}={folder / name}" for part, name in files.items()]
    assert main(["data", "import", "sample", *options, "--preview"]) == 0
    assert len(pd.read_csv(io.StringIO(capsys.readouterr().out))) > 2000
    assert main(["data", "import", "sample", *options]) == 0
    dataset = load_dataset("sample")
    assert dataset.features.shape == (1000, 48) and len(dataset.layers) == 3
    assert 0.6 < train("sample", repeats=2).metrics["auroc"].mean() < 0.95

    container = import_dataset("toy", network=shared / "formats" / "emogi_toy_example.h5").dataset
    assert container.features.shape[0] == 102 and "mutation:BLCA" in container.features
    assert len(train("toy", repeats=2).ranking) == 102


def test_another_species_trains_under_its_own_names_without_human_evidence(parts, mirror):
    for path in parts.values():
        head, _, rest = path.read_text().partition("\n")
        path.write_text(head + "\n" + re.sub(r"\b[A-Z][\w-]+", lambda m: m[0].capitalize(), rest))
    assert preview_dataset("a", **parts).dataset.is_human
    with parts["features"].open("a") as file:
        file.write("Trp53,1,2,3\n")
    assert import_dataset("mouse", **parts).dataset.reference == {}
    table = candidates(train("mouse", repeats=2))
    assert "Trp53" in set(table["gene"]) and "from_function" not in table
    assert set(table["name"]) == {""} and set(table["ncg"]) == {"not a known human gene"}
    with pytest.raises(SscigeneError, match="different species"):
        preview_dataset("a", features=parts["features"])


@pytest.mark.parametrize(
    ("change", "message"),
    [
        (lambda parts, write: {"negatives": parts["positives"]}, "Take each out of one list"),
        (lambda parts, write: {"positives": ["TP53", "nothing"]}, "needs 10 positives"),
        (
            lambda parts, write: {"network": write("n.csv", "a_1,a_2\na_2,a_3\n")},
            "no genes in common",
        ),
        (
            lambda parts, write: {"positives": write("p.csv", "gene,label\nTP53,1\nALB,0\n")},
            "mixes several values",
        ),
        (lambda parts, write: {"min_confidence": 0.5}, "no confidence or weight"),
    ],
)
def test_a_failed_import_says_why_and_changes_nothing(parts, write, home, change, message):
    with pytest.raises(SscigeneError, match=message):
        import_dataset("mine", **parts | change(parts, write))
    assert not list(home.rglob("*"))


def test_a_name_is_never_reused_and_runs_outlive_their_data_set(parts):
    first = import_dataset("mine", **parts).dataset
    run = train("mine", model="degree")
    for name in ("mine", "MINE", "starter", "../x", "=1+1"):
        with pytest.raises(SscigeneError, match=r"already|cannot be called"):
            import_dataset(name, positives=REPAIR)
    assert load_dataset("mine").hashes() == first.hashes()
    delete_dataset("mine")
    assert "mine" not in set(list_datasets()["name"])
    assert load_run(run.name).dataset.hashes() == first.hashes()


def test_an_identifier_map_settles_what_the_lookup_cannot(parts, write):
    with parts["network"].open("a") as file:
        file.write("9606.ENSP00000278616,1-Mar\n")
    assert "protein.info" in " ".join(preview_dataset("a", **parts).notes)
    text = "#string_protein_id\tpreferred_name\n9606.ENSP00000278616\tATM\n1-MAR\tMARCH1\n"
    dataset = preview_dataset("a", **parts, id_map=write("info.txt", text)).dataset
    assert dataset.adjacency[*dataset.rows_of(pd.Series(["ATM", "MARCHF1"]))] == 1
