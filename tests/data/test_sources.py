import json

import numpy as np
import pytest

from dictemb.data.corpus import NO_VOTES
from dictemb.data.sources.choice import open_dictionary
from dictemb.data.sources.wordnet import WordNetDictionary
from dictemb.dictionaries.source import Source
from dictemb.errors import DictembError
from dictemb.training.datamodule import vote_weights
from tests.toy import Sense, entry


def lines(path, *records):
    path.write_text("\n".join(map(json.dumps, records)), encoding="utf-8")
    return str(path)


@pytest.fixture
def urban(tmp_path):
    path = lines(
        tmp_path / "slang.jsonl",
        {"word": "Zip", "definition": "nothing", "example": "zip zip", "thumbs_up": 3, "thumbs_down": 1},
        {"word": "zip", "definition": "wrong", "example": "", "thumbs_up": 1, "thumbs_down": 4},
        {"word": "zip", "definition": "fast", "example": "", "thumbs_up": 9, "thumbs_down": 0},
        {"word": "rare", "definition": "like zip", "example": ""},
    )
    return {"name": "urban", "path": path, "language": "en", "min_uses": 3}


def test_urban_is_filtered_by_votes_and_use(urban):
    corpus = open_dictionary(urban).corpus
    assert [(e.word, [s.definition for s in e.senses]) for e in corpus.entries()] == [
        ("zip", ["fast", "nothing"])
    ]
    assert "Left out 1 senses" in corpus.notes[0]


@pytest.mark.parametrize(("part", "words"), [("part", ["zip"]), ("full", ["zip", "rare"])])
def test_part_and_full_pretraining(urban, part, words):
    dictionary = open_dictionary(urban | {"pretrained_on": part})
    assert (dictionary.pretraining_corpus().words, dictionary.corpus.words) == (words, ["zip"])


@pytest.mark.parametrize(("kept", "senses"), [(False, 3), (True, 4)])
def test_full_pretraining_can_read_what_was_voted_down(urban, kept, senses):
    dictionary = open_dictionary(urban | {"pretrained_on": "full", "pretrain_voted_down": kept})
    assert len(dictionary.pretraining_corpus().definitions) == senses
    assert len(dictionary.corpus.definitions) == 2


def test_a_limit_keeps_the_first_headwords_of_each_source(tmp_path):
    one, two = (
        {"path": lines(tmp_path / f"{words}.jsonl", *({"word": w, "definition": "so"} for w in words))}
        for words in ("abbc", "xyz")
    )
    assert open_dictionary({"name": "file", **one}).corpus.words == ["a", "b", "c"]
    assert open_dictionary({"name": "file", **one, "limit": 2}).corpus.words == ["a", "b"]
    merged = open_dictionary({"name": "merged", "sources": {"one": one, "two": two}, "limit": 2})
    assert merged.corpus.words == ["a", "b", "x", "y"]


def test_a_word_list_replaces_the_count(urban, tmp_path):
    (tmp_path / "words.txt").write_text("RARE\r\n", encoding="utf-16")
    assert open_dictionary(urban | {"word_list": str(tmp_path / "words.txt")}).corpus.words == ["rare"]


def test_a_filter_that_leaves_nothing_is_named(urban):
    with pytest.raises(DictembError, match=r"0 of 2 headwords.*dictionary\.min_uses"):
        _ = open_dictionary(urban | {"min_uses": 99}).corpus


def test_unknown_votes_are_not_zero_votes():
    assert vote_weights(np.array([0, 6, NO_VOTES])).tolist() == [0.25, 1.75, 1]


def test_a_changed_file_never_hits_the_old_cache_entry(tmp_path):
    for word in ("old", "new"):
        path = lines(tmp_path / "d.jsonl", {"word": word, "definition": "same size"})
        assert open_dictionary({"name": "file", "path": path}).corpus.words == [word]


def test_merged_senses_remember_their_source(tmp_path):
    one = lines(tmp_path / "a.jsonl", {"word": "cat", "definition": "pet"})
    two = lines(
        tmp_path / "b.jsonl", {"word": "dog", "definition": "pet"}, {"word": "cat", "definition": "jazz fan"}
    )
    dictionary = open_dictionary({"name": "merged", "sources": {"one": {"path": one}, "two": {"path": two}}})
    senses = [(e.word, s.source) for e in dictionary.corpus.entries() for s in e.senses]
    assert senses == [("cat", "one"), ("cat", "two"), ("dog", "two")]
    assert [source["file"] for source in dictionary.provenance([])] == ["a.jsonl", "b.jsonl"]


def test_wordnet_filters_and_base_senses(tmp_path):
    run = entry("run", Sense("a score", pos="noun"), Sense("move fast", pos="verb"), forms=("running",))
    walk, walked = entry("walk", Sense("stroll", pos="verb")), entry("walked", Sense("trodden", pos="adj"))
    entries = [entry("in", "inch"), entry("ice age", "cold"), run, walk, walked]

    def selected(**options):
        kept = WordNetDictionary(Source(tmp_path), **options).select(entries, [])
        return {each.word: [sense.definition for sense in each.senses] for each in kept}

    assert list(selected()) == ["run", "walk", "walked"]
    assert "ice age" in selected(multiword=True)
    assert selected(base_senses=True)["walked"] == ["trodden", "stroll"]
