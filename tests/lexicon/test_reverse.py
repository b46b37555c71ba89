import pytest

import dictemb
from dictemb import DictembError
from dictemb.lexicon.search import reverse
from tests.lexicon.tiny import ENTRIES, save_tiny, words_of


def test_a_description_finds_its_word_and_sense(tiny):
    found = tiny.search("a road where cars go fast", k=100)
    assert found[0][0] == "motorway"
    assert sorted(words_of(found)) == sorted(tiny.headwords)
    assert [score for _, score in found] == sorted((score for _, score in found), reverse=True)
    for text, homograph in (("it lends money", 1), ("land by rivers", 2)):
        match = tiny.search_senses(text)[0]
        assert (match.word, match.sense.homograph) == ("bank", homograph)


def test_every_definition_finds_its_own_word_first(tiny):
    for entry in ENTRIES:
        for sense in entry.senses:
            if not sense.base:
                assert tiny.search(sense.definition, 1)[0][0] == entry.word


def test_a_short_shortlist_keeps_the_best_and_still_ranks_all(tmp_path, monkeypatch):
    monkeypatch.setattr(reverse, "SHORTLIST", 3)
    lexicon = dictemb.load(save_tiny(tmp_path / "model"))
    found = lexicon.search("borrowed money", k=100)
    assert (found[0][0], len(found)) == ("loan", len(ENTRIES))
    assert lexicon.search("borrowed money", k=5) == found[:5]
    assert words_of(lexicon.search("borrowed money", pos="verb")) == ["drive"]


@pytest.mark.parametrize(
    ("filters", "words"),
    [
        ({"pos": "V"}, {"drive"}),
        ({"tag": "ZOOLOGY"}, {"cat", "dog"}),
        ({"pattern": "ca?"}, {"cat", "car"}),
        ({"pattern": "*(acl)"}, {"Access Control List (ACL)"}),
        ({"pattern": "[cd]*"}, set()),
        ({"pattern": "c*", "tag": "zoology", "pos": "noun"}, {"cat"}),
    ],
)
def test_filters(tiny, filters, words):
    assert set(words_of(tiny.search("money", **filters))) == words


def test_a_filter_also_chooses_the_sense(tiny):
    assert tiny.search_senses("it lends money", tag="geography")[0].sense.homograph == 2


@pytest.mark.parametrize(
    ("text", "filters", "message"),
    [
        (" ", {}, "empty"),
        ("cat " * 1000, {}, "limit of 2,000"),
        ("qq zz", {}, "knows no word"),
        ("cat", {"pos": "nuon"}, "Choose from: noun, verb"),
        ("cat", {"tag": "zoo"}, "zoology"),
        ("cat", {"pattern": "*a" * 100}, "longer than"),
    ],
)
def test_a_bad_search_is_explained(tiny, text, filters, message):
    with pytest.raises(DictembError, match=message):
        tiny.search(text, **filters)
