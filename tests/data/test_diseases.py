import pytest

from sscigene import evaluate, list_diseases, load_dataset
from sscigene.errors import DataError


def test_nsclc_and_any_other_disease(mirror):
    """One test, since converting the R files takes most of a minute."""
    nsclc = load_dataset("nsclc")
    assert (nsclc.is_driver.sum(), len(nsclc.left_out)) == (130, 12) and "MALAT1" in nsclc.left_out
    assert nsclc.features.shape[1] == 53 and nsclc.edges["weight"].nunique() > 1000

    scores = evaluate(nsclc, models=["degree"], protocol="paper", repeats=2).scores
    assert scores["fold"].nunique() == 10 and len(scores) == 2 * 260
    negatives = scores[~scores["is_driver"]]
    assert negatives["gene"].nunique() > 240  # drawn afresh for each repeat
    assert (nsclc.genes.set_index("gene").loc[negatives["gene"], "driver_in"] == "").all()

    assert "C0278504" in list_diseases("NON-SMALL cell")["concept"].tolist()
    fibrosis = load_dataset("disease:cystic fibrosis")
    assert "CFTR" in fibrosis.genes["gene"][fibrosis.is_driver].tolist()
    assert load_dataset(fibrosis.name).hashes() == fibrosis.hashes()
    with pytest.raises(DataError, match="Did you mean: Cystic Fibrosis"):
        load_dataset("disease:Cystic Fibrossis")
