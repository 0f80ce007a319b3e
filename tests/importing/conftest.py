import pytest

from sscigene.importing.examples import example_files


@pytest.fixture(scope="session")
def example_text():
    return {name: content.decode() for name, content in example_files().items()}


@pytest.fixture
def write(tmp_path):
    def to_file(name, text):
        (tmp_path / name).parent.mkdir(exist_ok=True, parents=True)
        (tmp_path / name).write_bytes(text if isinstance(text, bytes) else text.encode())
        return tmp_path / name

    return to_file


@pytest.fixture
def parts(example_text, write):
    """The example network, features and positives, as keywords for an import."""
    return {
        part: write(f"{part}.csv", example_text[f"{part}.csv"])
        for part in ("network", "features", "positives")
    }
