"""WordNet, Wiktionary and Urban Dictionary."""

import json
import shutil

import pytest

from dictemb.dictionaries.formats.wordnet import split_gloss
from dictemb.dictionaries.merging import merged
from dictemb.errors import DictembError
from tests.dictionaries.support import FILES, WORDNET, load, pairs, save, skips, wordnet_folder

WIKTEXTRACT = FILES / "wiktextract.jsonl"


def test_wordnet_gives_an_entry_per_lemma_with_senses_in_index_order(tmp_path):
    entries = {entry.word: entry for entry in load(wordnet_folder(tmp_path))[0]}
    assert list(entries) == ["asleep", "awake", "goose", "honker", "silly billy", "up"]
    goose = entries["goose"]
    assert (goose.forms, goose.language) == (("geese",), "en")
    assert [(s.id, s.pos, s.definition, s.examples, s.synonyms) for s in goose.senses] == [
        ("00000002-n", "noun", 'a fool, as in "silly goose"', (), ("silly billy",)),
        ("00000001-n", "noun", "a large water bird", ("the goose hissed", "a wild goose"), ("honker",)),
        ("00000001-v", "verb", "prod", ("he goosed the engine",), ()),
    ]
    assert [entries[word].senses[0].antonyms for word in ("awake", "up")] == [("asleep",), ()]
    assert [sense.hypernyms for sense in goose.senses] == [("goose", "honker"), (), ()]


def test_wordnet_reads_the_same_from_a_zip_archive(tmp_path):
    (folder := tmp_path / "wordnet").mkdir()
    shutil.make_archive(wordnet_folder(folder), "zip", tmp_path, "wordnet")
    assert load(tmp_path / "wordnet.zip")[0] == load(folder)[0]


def test_wordnet_reports_malformed_lines_and_missing_files(tmp_path):
    with pytest.raises(DictembError, match=r"index\.noun, data\.noun"):
        load(tmp_path)
    files = WORDNET | {"data.verb": "00000001 35 v zz\n"}
    assert list(skips(load(wordnet_folder(tmp_path, files))[1]).values()) == [[1], [1]]


@pytest.mark.parametrize(
    ("gloss", "definition", "examples"),
    [
        ('quick; fast; "a; b"; "c";', "quick; fast", ["a; b", "c"]),
        ('a feeling: "one" or "two"', "a feeling", ["one", "two"]),
        ('(of a door) "it is ajar"', "(of a door)", ["it is ajar"]),
        ('a ship, e.g. "the ark"', "a ship", ["the ark"]),
    ],
)
def test_a_gloss_splits_into_definition_and_examples(gloss, definition, examples):
    assert split_gloss(gloss) == (definition, examples)


def test_wiktextract_picks_one_language_and_keeps_pointers():
    entries, report = load(WIKTEXTRACT, language="en-GB")
    cat, cats = merged(entries)
    assert [(s.definition, s.tags, s.homograph) for s in cat.senses] == [
        ("A small hunting animal.", ("zoology",), 1),
        ("One that lives in a café.", ("informal", "at home"), 1),
        ("To hoist an anchor out of H2O.", (), 2),
    ]
    assert (cat.forms, cat.senses[0].synonyms) == (("cats",), ("feline",))
    assert cat.senses[0].examples == ("The cat purrs.", "A cat sat.")
    assert (cats.senses[0].definition, cats.senses[0].base) == ("inflection of cat: plural", "cat")
    assert skips(report) == {
        "redirect": [],
        "sense without a definition": [2],
        "record in another language": [],
    }


def test_the_english_edition_defines_other_languages_in_english():
    (chat,), _ = load(WIKTEXTRACT, language="fr")
    assert (chat.language, chat.senses[0].language) == ("fr", "en")


@pytest.mark.parametrize("language", [None, "sw"])
def test_wiktextract_lists_its_languages_when_the_choice_is_open_or_wrong(language):
    with pytest.raises(DictembError, match=r"en, fr.*dictionary\.language"):
        load(WIKTEXTRACT, language=language)


def test_wiktextract_survives_damaged_lines(tmp_path):
    damage = b'{"word": "x\xe9", "senses": []}\n{"word": "y", "lang_code": "en", "senses": [7]}\n'
    path = save(tmp_path, damage + WIKTEXTRACT.read_bytes())
    assert pairs(path, language="en") == pairs(WIKTEXTRACT, language="en")
    skipped = skips(load(path, language="en")[1])
    assert skipped["line that is not a valid JSON object"] == [1]
    assert skipped["record whose fields are not of wiktextract's types"] == [2]


def test_wiktextract_may_be_an_array_or_have_other_line_ends(tmp_path):
    lines = WIKTEXTRACT.read_text(encoding="utf-8").splitlines()
    for content in (json.dumps(list(map(json.loads, lines)), indent=1), "\r".join(lines)):
        assert load(save(tmp_path, content), language="en")[0] == load(WIKTEXTRACT, language="en")[0]


ITEM = {"word": "blorp", "definition": "To [nap].", "thumbs_up": 1200, "thumbs_down": 20, "author": "ann"}


@pytest.mark.parametrize(
    "content",
    [
        json.dumps({"list": [ITEM]}),
        json.dumps({"list": []}) + "\n" + json.dumps({"list": [ITEM]}),
        json.dumps([{"list": [ITEM]}]),
        json.dumps({"blorp": [ITEM]}),
        json.dumps(ITEM),
        "word_id,word,up_votes,down_votes,author,definition\n7,blorp,1200,20,ann,To [nap].\n",
        'word,definition,up,down,author\nblorp,To [nap].,"1,200",20.0,ann\n',
        "word,definition,up,down,author\nblorp,To [nap].,1.2E+03,20,ann\n",
    ],
)
def test_urban_dictionary_in_every_shape(tmp_path, content):
    (entry,), _ = load(save(tmp_path, content), name="urban")
    (sense,) = entry.senses
    assert (entry.word, sense.definition, sense.votes, sense.author) == ("blorp", "To nap.", 1180, "ann")


def test_urban_tags_and_unknown_votes(tmp_path):
    content = """word,definition,up,down,tags\na,b,,,"['#x', ""it's, y""]"\nc,d,many,3,[]\n"""
    entries, report = load(save(tmp_path, content))
    assert [(e.senses[0].tags, e.senses[0].votes) for e in entries] == [(("x", "it's, y"), None), ((), None)]
    assert list(skips(report).values()) == [[3]]


def test_brackets_are_links_only_in_urban_dictionary(tmp_path):
    assert pairs(FILES / "slang.jsonl")[0] == ("blorp", "To nap at a café.")
    assert pairs(save(tmp_path, "word,definition\narray,as in a[0]\n")) == [("array", "as in a[0]")]


@pytest.mark.parametrize("name", ["wordnet", "wiktionary"])
def test_a_named_dictionary_refuses_another_format(name):
    with pytest.raises(DictembError, match=r"looks like csv.*dictionary=file"):
        load(FILES / "glossary.csv", name=name)
