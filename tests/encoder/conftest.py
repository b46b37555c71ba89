import pytest

from tests.encoder.networks import write_bert


@pytest.fixture
def bert(tmp_path, monkeypatch):
    """With an empty cache."""
    monkeypatch.setenv("DICTEMB_CACHE", str(tmp_path / "cache"))
    return write_bert(tmp_path / "bert")
