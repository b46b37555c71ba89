import pytest

from dictemb.dictionaries import locate as module
from dictemb.dictionaries.locate import locate
from dictemb.errors import DictembError
from tests.dictionaries.support import save, wordnet_folder


@pytest.fixture(autouse=True)
def data(tmp_path, monkeypatch):
    monkeypatch.setenv("DICTEMB_DATA", str(tmp_path))
    monkeypatch.delenv("WNSEARCHDIR", raising=False)
    monkeypatch.setattr(module, "WORDNET_SYSTEM_FOLDERS", [str(tmp_path / "system")])
    for name in ("wordnet", "wiktionary", "urban", "system"):
        (tmp_path / name).mkdir()


def test_the_path_comes_first_then_the_data_folder_then_the_system(tmp_path):
    assert wordnet_folder(tmp_path / "system") == locate("wordnet", None)
    assert wordnet_folder(tmp_path / "wordnet") == locate("wordnet", None)
    assert locate("wordnet", str(tmp_path / "urban")) == tmp_path / "urban"
    with pytest.raises(DictembError, match="nowhere does not exist"):
        locate("wordnet", str(tmp_path / "nowhere"))


def test_a_dump_is_found_by_its_usual_name_or_by_being_alone(tmp_path):
    assert save(tmp_path / "urban", "", "kaggle.csv.gz") == locate("urban", None)
    save(tmp_path / "urban", "", "other.json")
    with pytest.raises(DictembError, match=r"kaggle\.csv\.gz, other\.json"):
        locate("urban", None)
    assert save(tmp_path / "urban", "", "urban.jsonl") == locate("urban", None)


@pytest.mark.parametrize(
    ("name", "advice"),
    [
        ("wordnet", r"put it at .*wordnet\.zip"),
        ("wiktionary", r"about 3 GB.*put it at .*raw-wiktextract-data"),
        ("urban", "no official dump"),
        ("file", r"dictionary\.path"),
    ],
)
def test_a_missing_dictionary_says_which_file_to_put_where(name, advice):
    with pytest.raises(DictembError, match=advice):
        locate(name, None)
