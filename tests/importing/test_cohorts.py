import gzip

import numpy as np
import pandas as pd
import pytest

from sscigene import SscigeneError, build_dataset, cohort_features, load_dataset, train
from sscigene.cli import main

MAF = "Hugo_Symbol\tVariant_Classification\tTumor_Sample_Barcode\n"
BARCODES = [f"TCGA-AA-000{patient}-{code}A" for patient in (1, 2) for code in ("01", "11")]


def matrix(rows, columns=BARCODES):
    return pd.DataFrame.from_dict(rows, "index", columns=columns).rename_axis("id").to_csv()


def paired_mean(table):
    """Independent of the product: tumour minus normal by barcode."""
    patients = [name[:12] for name in table if name.endswith("-11") and f"{name[:12]}-01" in table]
    return sum(table[f"{each}-01"] - table[f"{each}-11"] for each in patients) / len(patients)


def test_mutation_frequency_counts_each_patient_once_and_no_silent_change(write):
    rows = [
        ("TP53", "Missense_Mutation", "TCGA-AA-0001-01A"),
        ("p53", "NONSENSE_MUTATION", "TCGA-AA-0001-06A"),
        ("TP53", "Splice_Site", "TCGA-AA-0002-01A"),
        ("KRAS", "Silent", "TCGA-AA-0003-01A"),
        ("EGFR", "In_Frame_Del", "TCGA-AA-0004-01A"),
        ("EGFR", "In_Frame_Del", "TCGA-AA-0005-01Z"),
    ]
    path = write("a.maf", "#version 2.4\n" + MAF + "".join("\t".join(row) + "\n" for row in rows))
    found = cohort_features(maf=path, cancer="luad").values["mutation:LUAD"]
    assert found.to_dict() == {"TP53": 0.5, "KRAS": 0, "EGFR": 0.25}


def test_a_folder_with_a_maf_for_each_sample_is_one_cohort(write, tmp_path):
    for number, row in enumerate(["TP53\tSplice_Site\tA\n", "ALK\tSplice_Site\tB\n", ""]):
        write(f"gdc/{number}/aliquot.maf.gz", gzip.compress((MAF + row).encode()))
    found = cohort_features(maf=tmp_path / "gdc").values.iloc[:, 0]
    assert found.to_dict() == {"TP53": 0.5, "ALK": 0.5}


def test_real_leukaemia_mutations_build_a_data_set_of_z_scores(shared):
    path = shared / "formats" / "tcga_laml.maf.gz"
    frequency = cohort_features(maf=path).values.iloc[:, 0].nlargest(3)
    assert (frequency * 193).round().to_dict() == {"FLT3": 52, "DNMT3A": 48, "NPM1": 33}
    assert main(["data", "build", "aml", f"--maf=LAML={path}"]) == 0
    dataset = load_dataset("aml")
    values = dataset.features["mutation:LAML"].set_axis(dataset.genes["gene"])
    assert values.nlargest(3).index.tolist() == ["FLT3", "DNMT3A", "NPM1"]
    assert (values.mean(), values.std()) == pytest.approx((0, 1), abs=1e-3) and values.notna().all()


def test_a_gene_outside_a_panel_is_not_measured_rather_than_zero(write):
    genes = load_dataset("starter").genes["gene"][:50]
    rows = [f"{g}\tMissense_Mutation\tP{p}\n" for n, g in enumerate(genes) for p in range(5 + n)]
    dataset = build_dataset("panel", maf=write("a.maf", MAF + "".join(rows))).dataset
    assert dataset.features.count().item() == 50


def test_fold_change_by_hand_with_the_papers_filter(write):
    rows = {
        "TP53": [80.5, 10.0625, 5.5, 2.75],
        "KRAS": [1.5, 3, 50.5, 50.5],
        "ALB": [0, 1.5, 2.5, 3.5],
    }
    found = cohort_features(expression=write("a.csv", matrix(rows))).values
    assert found["expression:COHORT"].to_dict() == pytest.approx({"KRAS": -0.5, "TP53": 2})


def test_counts_are_normalised_so_that_depth_is_no_change(write):
    counts = np.random.default_rng(0).integers(50, 5000, (200, 1)) * [3, 1, 5, 2]
    counts[0, ::2] *= 4
    path = write("a.csv", matrix({f"gene_{n}": row for n, row in enumerate(counts)}))
    found = cohort_features(expression=path).values.iloc[:, 0]
    assert found["gene_0"] == pytest.approx(2, abs=1e-4)
    assert found.drop("gene_0").abs().max() < 1e-4


def test_real_expression_is_logged_once(shared):
    path = shared / "formats" / "luad_log_expression.tsv.gz"
    found = cohort_features(expression=path).values.iloc[:, 0]
    expected = paired_mean(pd.read_csv(path, sep="\t", index_col=0)).groupby(level=0).mean()
    assert found.to_numpy() == pytest.approx(expected[found.index].to_numpy(), abs=1e-4)

    path = shared / "formats" / "chol_counts.tsv"
    built, counts = cohort_features(expression=path), pd.read_csv(path, sep="\t", index_col=0)
    plain = paired_mean(np.log2(counts[(counts > 0).all(axis="columns")]))
    assert "raw counts" in " ".join(built.notes)
    assert (built.values.iloc[:, 0] - plain).std() < 1e-4  # only each sample's depth differs


def test_real_methylation_is_averaged_over_a_genes_probes(shared):
    betas, probes = (shared / "formats" / f"luad_{n}.tsv" for n in ("methylation", "probe_genes"))
    table = pd.read_csv(betas, sep="\t", index_col=0)
    genes = pd.read_csv(probes, sep="\t", index_col=0)["GENESYMBOL"]
    expected = paired_mean(table[table.isna().mean(axis=1) <= 0.1]).groupby(genes).mean()
    found = cohort_features(methylation=betas, probes=probes).values.iloc[:, 0]
    assert found.to_dict() == pytest.approx(expected.to_dict(), abs=1e-5)


def test_gdcs_folder_and_sheet_give_each_project_its_column_without_fixed_samples(write, tmp_path):
    sheet = ["File Name\tProject ID\tCase ID\tSample ID\tTissue Type\tPreservation Method"]
    samples = [("A", "Tumor", 80.5, ""), ("A", "Normal", 40.25, ""), ("A", "Tumor", 999.5, "FFPE")]
    samples += [("B", "Tumor", 10.5, ""), ("B", "Normal", 42.0, "")]
    for number, (case, kind, value, fixed) in enumerate(samples):
        counts = (
            "# gene-model: GENCODE v36\ngene_id\tgene_name\tunstranded\tfpkm_unstranded\n"
            f"N_unmapped\t\t9\t\nENSG00000141510.18\tTP53\t7\t{value}\n"
        )
        files = {
            f"{number}.rna_seq.tsv": counts,
            f"{number}.betas.txt": f"cg01\t{value / 1000}\ncg02\tNA\n",
        }
        for name, text in files.items():
            write(f"gdc/{number}/{name}", text)
            sheet.append(f"{name}\tTCGA-{case}\t{case}\ts{number}\t{kind}\t{fixed}")
    found = cohort_features(
        expression=tmp_path / "gdc",
        methylation=tmp_path / "gdc",
        samples=write("sheet.tsv", "\n".join(sheet)),
        probes=write("map.csv", "IlmnID,UCSC_RefGene_Name\ncg01,KRAS;KRAS;NRAS\ncg02,EGFR\n"),
    ).values
    assert found.loc["ENSG00000141510.18"].dropna().to_dict() == pytest.approx(
        {"expression:A": 1, "expression:B": -2}
    )
    assert found["methylation:B"].dropna().to_dict() == pytest.approx(
        {"KRAS": -0.0315, "NRAS": -0.0315}
    )


def test_the_example_cohort_builds_and_trains(example_text, write):
    files = {name: write(name, text) for name, text in example_text.items()}
    raw = {
        key: files[f"simulated-{key}.csv"]
        for key in ("expression", "methylation", "samples", "probes")
    }
    parts = {key: files[f"{key}.csv"] for key in ("network", "positives")}
    build_dataset("example", maf=files["simulated-mutations.csv"], **raw, **parts)
    assert train("example", repeats=2).metrics["auroc"].mean() > 0.8


@pytest.mark.parametrize(
    ("layer", "text", "message"),
    [
        ("maf", MAF + "TP53\tMissense_Mutation\tP1\nALK\tSilent\tP1\n", "one patient"),
        ("maf", MAF + "TP53\tmissense\tP1\nALK\tmissense\tP2\n", "no non-silent"),
        ("maf", MAF, "no row with a gene"),
        ("expression", ",".join(BARCODES) + "\n1.5,2.5,3.5,99.5\n", "names its rows"),
        ("maf", "gene\tsample\nTP53\tP1\n", "no column Hugo_Symbol"),
        ("expression", matrix({"TP53": [50.5, 9.5]}, BARCODES[::2]), "2 tumour and 0 normal"),
        ("expression", matrix({"TP53": [50.5, 9.5]}, ["left", "right"]), "Give a sheet"),
        ("expression", matrix({"TP53": [1.5, 2, 3, 4]}), "Set the expression scale"),
        ("methylation", matrix({"cg01": [0.1, 0.2, 0.3, 0.4]}), "probe-to-gene map"),
        ("methylation", matrix({"TP53": [0.1, -2, 0.3, 0.4]}), "-2 for TP53 in TCGA-AA-0001-11A"),
    ],
    ids=lambda value: value if len(value) < 30 else "",
)
def test_an_unfit_cohort_is_refused_with_the_cause(write, layer, text, message):
    with pytest.raises(SscigeneError, match=message):
        cohort_features(**{layer: write("a.txt", text)})


def test_a_sheet_of_samples_also_speaks_for_their_aliquots(write):
    sheet = "sample,patient,type,cancer,ffpe\n" + "".join(
        f"TCGA-AA-000{n}-01A,TCGA-AA-000{n},Tumor,LUAD,{fixed}\n"
        for n, fixed in enumerate(["non-FFPE", "no", "FFPE"])
    )
    rows = [
        f"{gene}\tSplice_Site\tTCGA-AA-000{n}-01A-11D-1234-08\n" for n, gene in enumerate("XYZ")
    ]
    found = cohort_features(maf=write("a.maf", MAF + "".join(rows)), samples=write("s.csv", sheet))
    assert found.values.to_dict() == {"mutation:LUAD": {"X": 0.5, "Y": 0.5}}
