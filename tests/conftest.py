import shutil

import pytest

from sscigene import candidates, centrality, drug_sensitivity, fetch, list_runs, load_dataset, train
from tests.support import SHARED, require, toy_dataset


@pytest.fixture(scope="session")
def shared():
    require(SHARED.is_dir(), "the public data in ../shared")
    return SHARED


@pytest.fixture
def mirror(shared, monkeypatch):
    monkeypatch.setenv("SSCIGENE_MIRROR", str(shared / "mirror"))
    return shared / "mirror"


@pytest.fixture(scope="session")
def _stocked(shared, tmp_path_factory):
    """Made once: a home with `pancancer`, its default ranking, and the optional downloads."""
    folder = tmp_path_factory.mktemp("stocked")
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("SSCIGENE_MIRROR", str(shared / "mirror"))
        patch.setenv("SSCIGENE_HOME", str(folder))
        run = train("pancancer", repeats=3)
        for extra in ("gene-sets", "drugs"):
            fetch(extra)
        # These convert their downloads, once for all tests.
        candidates(run), drug_sensitivity(run), centrality(run)
        return folder, load_dataset("pancancer")


@pytest.fixture(scope="session")
def pancancer(_stocked):
    return _stocked[1]


@pytest.fixture
def real_run(_stocked, home):
    """The default ranking of `pancancer`, in a home that has every download but no mirror."""
    shutil.copytree(_stocked[0], home, dirs_exist_ok=True)
    return list_runs()[0]


@pytest.fixture(scope="session")
def toy():
    return toy_dataset()
