import pytest

from sscigene import load_dataset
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
def pancancer(shared, tmp_path_factory):
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("SSCIGENE_MIRROR", str(shared / "mirror"))
        patch.setenv("SSCIGENE_HOME", str(tmp_path_factory.mktemp("pancancer")))
        return load_dataset("pancancer")


@pytest.fixture(scope="session")
def toy():
    return toy_dataset()
