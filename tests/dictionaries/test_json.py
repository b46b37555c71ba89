import json

import pytest

from dictemb.dictionaries.entry import to_record
from dictemb.dictionaries.io import encodings
from dictemb.dictionaries.readers import read
from dictemb.dictionaries.source import Source
from dictemb.errors import DictembError
from tests.dictionaries.support import CASES, FILES, load, pairs, save, skips

PAIRS = [("word", "a unit"), ("definition", "a statement"), ("list", "a series")]
RECORDS = [{"Term": word, "Gloss": text} for word, text in PAIRS]


def lines(records):
    return "".join(json.dumps(record) + "\n" for record in records)


@pytest.mark.parametrize(
    "value",
    [
        RECORDS,
        PAIRS,
        dict(PAIRS),
        {word: [text] for word, text in PAIRS},
        {word: {"definition": text} for word, text in PAIRS},
        {word: [{"definition": text}] for word, text in PAIRS},
        {record["Term"]: [record] for record in RECORDS},
        {"version": 2, "authors": [{"name": "A"}], "vocabulary": RECORDS},
        {"data": {"title": "T", "entries": RECORDS}},
        {"title": "T", "dictionary": dict(PAIRS)},
        [{"word": word, "meanings": [{"definitions": [{"definition": text}]}]} for word, text in PAIRS],
    ],
)
@pytest.mark.parametrize("indent", [None, 0, 2])
def test_every_shape_gives_the_same_entries(tmp_path, value, indent):
    assert pairs(save(tmp_path, json.dumps(value, indent=indent))) == PAIRS


def test_a_document_is_read_across_any_block_boundary(tmp_path, monkeypatch):
    path = save(tmp_path, json.dumps([{"word": 12345.5, "definition": "é😀\n" * 40}, *RECORDS], indent=1))
    whole = load(path)[0]
    for size in (1, 2, 3, 7, 50):
        monkeypatch.setattr(encodings, "BLOCK", size)
        assert load(path, encoding="utf-8")[0] == whole


def test_senses_inherit_from_their_entry():
    first, second = load(FILES / "glossary.json")[0][0].senses
    assert (first.tags, first.pos, first.entry_id) == (("French", "technique"), "verb", "e1")
    assert (second.tags, second.examples) == (("French",), ())


def test_our_own_records_read_back(tmp_path):
    entries, _ = load(FILES / "field.lift")
    path = save(tmp_path, lines(map(to_record, entries)))
    assert load(path, language="qaa", definition_language="en")[0] == entries


def test_a_map_keeps_a_repeated_key(tmp_path):
    path = save(tmp_path, '{"bank": "a shore", "bank": "a lender"}')
    assert pairs(path) == [("bank", "a shore"), ("bank", "a lender")]


def test_bare_values_are_headwords_but_nan_is_no_example(tmp_path):
    records = [{"word": word, "definition": "x", "example": float("nan")} for word in (True, 7, float("nan"))]
    entries, _ = load(save(tmp_path, lines(records)))
    assert [(entry.word, entry.senses[0].examples) for entry in entries] == [
        ("true", ()),
        ("7", ()),
        ("NaN", ()),
    ]


def test_bad_lines_are_counted_with_their_numbers(tmp_path):
    content = '{"word": "cut\0\n' + lines(RECORDS) + '\n[1]\n{"definition": "no word"}\n{"word": "x"}\n'
    entries, report = load(save(tmp_path, content))
    assert len(entries) == 3
    assert list(skips(report).values()) == [[1, 6], [7], [8]]


def test_without_a_report_what_is_skipped_is_logged(tmp_path, caplog):

    list(read(Source(save(tmp_path, lines(RECORDS) + "oops\n"))))
    assert "line 4" in caplog.text


def test_a_stray_comma_does_not_turn_a_wrapper_into_a_map(tmp_path):
    content = json.dumps({"title": "T", "entries": RECORDS})[:-1] + ",}"
    assert pairs(save(tmp_path, content)) == PAIRS


@pytest.mark.parametrize("write", [json.dumps, lines])
def test_unusual_keys_are_chosen_and_can_be_named(tmp_path, write):
    path = save(tmp_path, write([{"vocábulo": word, "sentido": text} for word, text in PAIRS]))
    assert pairs(path) == PAIRS
    assert pairs(path, columns={"word": "sentido", "definition": "vocábulo"}) == [(b, a) for a, b in PAIRS]


def test_a_truncated_document_names_the_line(tmp_path):
    with pytest.raises(DictembError, match=r"line 8: the JSON is truncated"):
        load(save(tmp_path, json.dumps(RECORDS, indent=1).partition("a statement")[0]))


def test_categories_are_tags_and_no_headwords():
    entries, report = load(CASES / "json-by-category.json")
    assert [(entry.word, *entry.senses[0].tags) for entry in entries] == [
        ("kelmo", "Pottery"),
        ("dulap", "Pottery"),
        ("vorni", "Motion"),
    ]
    assert list(skips(report)) == ["'description' of a category"]


A, B = {"term": "ant", "definition": "x"}, {"term": "bee", "definition": "y"}


@pytest.mark.parametrize(
    "value",
    [
        {"A": {"ant": "x"}, "B": {"bee": "y"}},
        {"A": {"ant": {"definition": "x"}}, "B": {"bee": {"definition": "y"}}},
        {"Crawling": {"ant": "x", "description": "z"}, "Flying": {"bee": "y"}},
        {"Crawling": [A], "Flying": [B]},
        {"Crawling": {"description": "z", "terms": [A]}, "Flying": {"description": "z", "terms": [B]}},
        {"categories": [{"name": "Crawling", "terms": [A]}, {"name": "Flying", "terms": [B]}]},
        [{"name": "Crawling", "description": "z", "terms": [A, B]}],
        {"ant": {"description": "x", "origin": "z"}, "bee": {"description": "y", "sound": "z"}},
        [{"word": "ant", "definition": {"en": "x", "fr": "z"}}, {"word": "bee", "definition": {"en": "y"}}],
    ],
)
def test_grouped_entries_and_those_that_only_look_so(tmp_path, value):
    assert pairs(save(tmp_path, json.dumps(value))) == [("ant", "x"), ("bee", "y")]


def test_a_large_first_group_does_not_hide_the_others(tmp_path):
    words = {f"a{n}": "x" for n in range(12_000)}
    for value in ({"A": words, "B": {"bee": "y"}}, {"A": [A] * 5000, "B": [B]}):
        assert pairs(save(tmp_path, json.dumps(value)))[-2:] in (
            [(w, "x"), ("bee", "y")] for w in ("a11999", "ant")
        )


def test_json_lines_may_have_a_comma_too_many(tmp_path):
    content = lines(RECORDS).replace("}", "},", 1).replace('series"}', 'series",}')
    assert pairs(save(tmp_path, content, "a.jsonl")) == PAIRS


def test_nan_is_mended_only_outside_strings(tmp_path):
    path = save(tmp_path, '[{"word": NaN, "definition": "[1, NaN,] \\" NaN", "example": NaN},]')
    assert [(e.word, e.senses[0].definition, e.senses[0].examples) for e in load(path)[0]] == [
        ("NaN", '[1, NaN,] " NaN', ())
    ]
