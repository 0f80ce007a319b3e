import numpy as np
import pandas as pd
import pytest
from scipy.stats import pearsonr

from sscigene import SscigeneError, add_depmap_expression, drug_sensitivity, response_by_line
from sscigene.data.cell_lines import cell_lines, drug_responses


def test_known_targets_show_and_uncovered_genes_are_named(real_run):
    found = drug_sensitivity(real_run, ["ERBB2", "MDM2", "OR51E2"])
    table = found.table.set_index(["gene", "drug"])
    assert -0.33 < table.loc[("ERBB2", "lapatinib"), "correlation"] < -0.18
    assert table.loc[("MDM2", "nutlin-3"), "correlation"] == pytest.approx(-0.4, abs=0.07)
    assert table.loc[("MDM2", "nutlin-3"), "high_expression_is"] == "sensitive"
    assert table.loc[("MDM2", "nutlin-3"), "within_lineages"] < -0.2
    assert found.not_covered == ["OR51E2"]
    assert drug_sensitivity(real_run, ["OR51E2"]).table.empty


@pytest.mark.parametrize("lineage", [None, "lung"])
def test_each_row_is_scipys_correlation_of_its_points(real_run, lineage):
    table = drug_sensitivity(real_run, ["EGFR", "MDM2"], lineage=lineage).table
    for row in table[::150].itertuples():
        points = response_by_line(row.gene, row.drug, lineage=lineage)
        expected = pearsonr(points["expression"].astype(float), points["response"])
        assert (row.lines, row.correlation) == pytest.approx((len(points), expected[0]), abs=1e-4)
        assert row.p_value == pytest.approx(expected[1], rel=1e-4)
        assert lineage is None or row.within_lineages == pytest.approx(row.correlation, abs=1e-3)
        assert lineage is None or set(points["lineage"]) == {lineage}


def test_imputed_responses_are_left_out(real_run):
    line = drug_responses().loc["CVCL_1045"]
    assert line["CIL55"] == 14.504 and np.isnan(line["betulinic acid"])


def test_depmaps_own_file_covers_further_genes(real_run, tmp_path):
    response = drug_responses()["lapatinib"].dropna()
    ids = cell_lines()["depmap"].reindex(response.index).dropna()
    rows = pd.DataFrame({"SequencingID": "CDS-1", "ModelID": ids, "IsDefaultEntryForModel": "Yes"})
    rows["OR51E2 (81285)"] = 20 - response
    decoys = rows.assign(IsDefaultEntryForModel="No", **{"OR51E2 (81285)": 1.0})
    pd.concat([decoys, rows], ignore_index=True).to_csv(path := tmp_path / "expression.csv")
    assert add_depmap_expression(path) == 1
    best = drug_sensitivity(real_run, ["OR51E2", "ERBB2"]).table.iloc[0]
    assert (best["drug"], best["correlation"], best["source"]) == ("lapatinib", -1, "DepMap")
    path.write_text("gene,a\nTP53,1\n")
    with pytest.raises(SscigeneError, match="DepMap ids"):
        add_depmap_expression(path)
