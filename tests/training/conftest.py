import pytest

from tests import toy


@pytest.fixture(scope="session")
def words(tmp_path_factory):
    return toy.write_dictionary(tmp_path_factory.mktemp("toy") / "words.jsonl")


@pytest.fixture(scope="session")
def pairs(tmp_path_factory):
    return toy.write_pairs(tmp_path_factory.mktemp("toy") / "topics.tsv")


@pytest.fixture(autouse=True)
def own_command_line(monkeypatch):
    monkeypatch.setattr("sys.argv", ["train"])
