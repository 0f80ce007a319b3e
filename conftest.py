"""At the top level, so that the docstring examples also get a home of their own."""

import pytest
from hypothesis import settings

settings.register_profile("seeded", derandomize=True, deadline=None, max_examples=25)
settings.load_profile("seeded")


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    """No test touches the user's runs, or the internet."""
    monkeypatch.setenv("SSCIGENE_HOME", str(tmp_path / "home"))
    monkeypatch.setenv("SSCIGENE_MIRROR", str(tmp_path / "no-mirror"))
    return tmp_path / "home"
