import shutil

import pytest

from tests.text.encoder.networks import write_network


@pytest.fixture(scope="session")
def original(tmp_path_factory):
    return write_network(tmp_path_factory.mktemp("bert"))


@pytest.fixture
def bert(original, tmp_path, monkeypatch):
    """A copy to change, with an empty cache."""
    monkeypatch.setenv("DICTEMB_CACHE", str(tmp_path / "cache"))
    return shutil.copytree(original, tmp_path / "bert")
