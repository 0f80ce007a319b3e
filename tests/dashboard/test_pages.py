from dataclasses import replace

import pytest
from streamlit.testing.v1 import AppTest

from sscigene import evaluate, list_runs, train
from sscigene.models.registry import MODELS
from sscigene.runs.jobs import list_jobs
from tests.support import ROOT, toy_dataset, wait_for


def open_page(name):
    app = AppTest.from_file(ROOT / "app.py", default_timeout=60).run()
    app.switch_page(f"pages/{name}.py").run()
    assert not app.exception
    return app


def labelled(widgets, label):
    return next(widget for widget in widgets if widget.label.startswith(label))


@pytest.fixture(autouse=True)
def run(home):
    return train("starter", model="degree")


def test_candidates_are_filtered_and_a_hidden_match_is_explained():
    app = open_page("candidates")
    app.selectbox(key="top").set_value(20).run()
    assert len(app.dataframe[0].value) == 20
    app.selectbox(key="cancer").set_value("LIHC").run()
    app.text_input(key="search").set_value("p53").run()
    assert "TP53" in app.info[0].value
    app.toggle(key="hide_known").set_value(False).run()
    assert "TP53" in app.dataframe[0].value["gene"].tolist()


@pytest.mark.parametrize(
    ("text", "message"),
    [("MLL2", "can mean several genes"), ("OR4F5", "is not in starter"), ("zzz", "No gene")],
)
def test_the_gene_search_says_why_it_shows_no_gene(text, message):
    app = open_page("gene")
    app.text_input(key="gene_search").set_value("her2").run()
    assert app.title[0].value == "ERBB2"
    app.text_input(key="gene_search").set_value(text).run()
    assert message in app.info[0].value and not app.title
    labelled(app.button, "Back to ERBB2").click().run()
    assert app.title[0].value == "ERBB2"


def test_a_damaged_run_gets_a_message(run):
    (run.folder / "dataset" / "edges.parquet").write_bytes(b"")
    assert "damaged" in open_page("candidates").error[0].value
    assert open_page("train").title[0].value == "Train"


def test_every_model_has_a_settings_form():
    app = open_page("train")
    for name in MODELS:
        labelled(app.selectbox, "Model").set_value(name).run()
        assert not app.exception and not app.error
        for preset in ("paper", "default") if app.radio else ():
            app.radio[0].set_value(preset).run()
            assert not app.exception and not app.error


def test_download_then_train_one_cancer_type(mirror):
    app = open_page("train")
    labelled(app.selectbox, "Data").set_value("pancancer").run()
    assert labelled(app.button, "Start").disabled
    labelled(app.button, "Download").click().run()
    labelled(app.selectbox, "Model").set_value("ssci").run()
    labelled(app.selectbox, "Cancer type").set_value("LUAD")
    labelled(app.number_input, "Epochs").set_value(1)
    labelled(app.number_input, "Repeats").set_value(2)
    labelled(app.button, "Start").click().run()
    (job,) = list_jobs()
    wait_for(lambda: job.state != "running")
    newest = list_runs()[0]
    assert (newest.recipe.cancer, newest.recipe.settings["epochs"]) == ("LUAD", 1)
    labelled(app.run().button, "See candidates").click().run()
    assert "Lung adenocarcinoma" in app.caption[0].value


def test_mistakes_on_the_train_page_start_nothing():
    app = open_page("train")
    labelled(app.selectbox, "Train against").set_value("curated")
    labelled(app.button, "Start").click().run()
    assert "no curated list" in app.error[0].value and list_jobs() == []
    labelled(app.selectbox, "Data").set_value("pancancer").run()
    labelled(app.button, "Download").click().run()
    assert "Could not fetch" in app.error[0].value


def test_compare_shows_the_plots_that_the_comparison_allows(toy):
    assert labelled(open_page("compare").button, "Start comparison")
    models = ["deep-lc:layers=1", "deep-lc:layers=2"]
    evaluate(toy, models=models, drop_edges=[0, 0.5], folds=2, settings={"epochs": 2})
    app = open_page("compare")
    assert {"Robustness to missing edges", "Depth of Deep-LC"} <= {h.value for h in app.subheader}
    assert len(app.dataframe[0].value) == 6


@pytest.mark.parametrize("page", sorted(path.stem for path in (ROOT / "pages").glob("*.py")))
def test_every_page_opens_for_another_species_with_odd_names(page):
    mouse = replace(toy_dataset(names=["=1+1", "<b>x</b>", "Egfr"]), is_human=False)
    train(mouse, model="ssci", repeats=2, folds=2, settings={"epochs": 3})
    app = open_page(page)
    assert app.title and not app.error
    assert "epidermal" not in str([each.value for each in [*app.markdown, *app.caption]])


def test_deleting_a_run_takes_a_second_click_and_spares_the_others(run, toy):
    other = train(toy, model="degree")
    app = open_page("train")
    labelled(app.selectbox, "Tidy up").set_value(run).run()
    assert len(list_runs()) == 2
    labelled(app.button, "Yes, delete").click().run()
    assert list_runs() == [other] and not run.folder.exists()


def test_evidence_is_offered_for_download_and_then_shown(mirror):
    app = open_page("gene")
    app.text_input(key="gene_search").set_value("EGFR").run()
    assert any("not downloaded" in each.value for each in app.markdown)
    labelled(app.button, "Download what is known").click().run()
    text = " ".join(each.value for each in app.markdown)
    assert "canonical driver" in text and "depmap.org" in text and "not downloaded" not in text
