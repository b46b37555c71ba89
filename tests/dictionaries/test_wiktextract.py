import json

import pytest

from tests.dictionaries.support import CASES, load, pairs, save, senses, skips


def record(folder, glosses=("a", "b", "c"), numbers=(None,) * 3, **fields):
    found = [{"glosses": [text], "sense_index": n} for text, n in zip(glosses, numbers, strict=False)]
    return save(folder, json.dumps({"word": "w", "lang_code": "sv", "senses": found, **fields}))


def test_a_link_goes_to_the_sense_in_that_place():
    assert [s.synonyms for s in senses(CASES / "wiktextract-sense-index.jsonl")] == [("горшок",), ("бубен",)]


@pytest.mark.parametrize(
    ("numbers", "link", "owners"),
    [
        (("1", "2", "3"), {"sense_index": "1, 3"}, "ac"),
        (("1", "2", "3"), {"sense_index": "2–3"}, "bc"),
        (("1", "2a", "2b"), {"sense_index": "2b"}, "c"),
        (("1", "2", "3"), {"sense_index": "2a"}, "b"),
        (("1.1", "1.2", "2.1"), {"sense_index": "1.1-2"}, "ab"),
        (("1.1", "1.2", "2.1"), {"sense_index": "2.1"}, "c"),
        ((None,) * 3, {"sense_index": "*"}, "a"),
        ((None,) * 3, {"sense": "The drum"}, "c"),
        ((None,) * 3, {"sense_index": 9}, ""),
    ],
)
def test_a_link_names_its_senses_in_many_ways(tmp_path, numbers, link, owners):
    path = record(
        tmp_path, ("a: the pot", "b: the lid", "c: a drum"), numbers, antonyms=[{"word": "x", **link}]
    )
    (entry,), report = load(path)
    assert "".join(sense.definition[0] for sense in entry.senses if sense.antonyms) == owners
    assert bool(report.skipped) == (not owners)


def test_a_placeholder_is_no_definition():
    path = CASES / "wiktextract-placeholder.jsonl"
    assert (pairs(path), skips(load(path)[1])) == (
        [("chelmo", "vaso di argilla")],
        {"sense without a definition": [1]},
    )


@pytest.mark.parametrize(
    ("name", "code"), [("other-edition", "de"), ("greek-edition", "el"), ("first-record", "en")]
)
def test_definitions_are_in_the_editions_language(name, code):
    assert {sense.language for sense in senses(CASES / f"wiktextract-{name}.jsonl")} == {code}


@pytest.mark.parametrize(
    ("name", "gloss", "code"),
    [
        ("Suédois", "pot", "fr"),
        ("Шведский", "горшок", "ru"),
        ("język szwedzki", "garnek", "pl"),
        ("Ruotsi", "pata", "sv"),
        ("英語", "水を入れる壺", "ja"),
        ("英語", "水壺", "zh"),
    ],
)
def test_an_edition_is_known_by_its_name_for_the_language(tmp_path, name, gloss, code):
    (entry,), report = load(record(tmp_path, [gloss], lang=name, pos_title="x"))
    assert entry.senses[0].language == code
    assert any("--definition-language" in note for note in report.notes) == (code == "sv")
