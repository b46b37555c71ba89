import json

import pytest

from dictemb.dictionaries.entry import Entry, Sense, from_record, to_record
from dictemb.dictionaries.languages import Languages, code_for, short_code


@pytest.mark.parametrize(
    ("headwords", "definitions", "bilingual"),
    [
        ("eng", "en", False),
        ("pt-BR", "Portuguese", False),
        ("cmn", "zh-Hans", False),
        ("tgl", "tl", False),
        ("fr", None, False),
        (None, None, False),
        ("fr", "en", True),
        ("und", "mis", True),
        (None, "en", True),
    ],
)
def test_a_dictionary_is_bilingual_if_its_codes_name_two_languages(headwords, definitions, bilingual):
    assert Languages(headwords, definitions).bilingual is bilingual


def test_codes_and_names_are_shortened():
    tags = ["ger", "swh", "Greek", "Tok Pisin", "seh-fonipa-x-etic", "qaa-x-own", "simple", "", "1é!"]
    assert list(map(short_code, tags)) == ["de", "sw", "el", "tpi", "seh", "qaa", "simple", "und", "1é!"]
    assert (code_for("Khasi"), code_for("Definition")) == ("kha", None)


def test_glosses_and_references_survive_storage_and_older_records_have_none():
    entry = Entry("kala", (Sense("fish", glosses=(("en", "fish"), ("pt", "peixe")), references=("vesi",)),))
    assert from_record(json.loads(json.dumps(to_record(entry)))) == entry
    assert from_record({"word": "kala", "senses": [{"definition": "fish"}]}).senses == (Sense("fish"),)
