import json

import pytest

import dictemb
from dictemb import DictembError
from dictemb.lexicon.search import reverse
from tests.compat.support import RELEASE, command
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
    monkeypatch.setattr(reverse, "BAG_SHORTLIST", 3)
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


LIFT = """<lift version="0.13">{}</lift>"""
GLOSSED = {"paka": "cat gato", "mwanambwa": "dog cão", "motokali": "car carro", "njira": "road estrada"}


@pytest.mark.parametrize("how", [{"method": "graph"}, {"encoder": str(RELEASE / "bert")}], ids=str)
def test_every_gloss_language_is_searched_also_after_adding(tmp_path, how):
    def write(name, words):
        entries = (
            f'<entry><lexical-unit><form lang="seh"><text>{word}</text></form></lexical-unit><sense>'
            '<gloss lang="en"><text>{}</text></gloss><gloss lang="pt"><text>{}</text></gloss>'
            "</sense></entry>".format(*GLOSSED[word].split())
            for word in words
        )
        (tmp_path / name).write_text(LIFT.format("".join(entries)), "utf-8")
        return tmp_path / name

    *first, last = GLOSSED
    dictemb.build(write("a.lift", first), tmp_path / "small", definition_language="en", **how)
    command("add", tmp_path / "small", write("b.lift", [last]), tmp_path / "large")
    lexicon = dictemb.load(tmp_path / "large")
    for word, glosses in GLOSSED.items():
        for gloss in glosses.split():
            assert lexicon.search(gloss, 1)[0][0] == word
    assert lexicon.search_senses("estradas", 1)[0].sense.definition == "road"


def test_results_say_whether_they_fit_and_are_all_returned(tmp_path, capsys, caplog):
    model = save_tiny(tmp_path / "model", senses=True)
    lexicon, nonsense = dictemb.load(model), "qq zz xx yy kk with"
    assert lexicon.search_senses("a wide road for fast cars")[0].fits
    assert lexicon.search_senses("ACL")[0].fits
    assert [match.fits for match in lexicon.search_senses(nonsense)] == [False] * 10
    assert len(lexicon.search(nonsense)) == 10
    for text, fits in (("borrowed money", True), (nonsense, False)):
        capsys.readouterr()
        command("search", model, text, "--json")
        printed = capsys.readouterr()
        assert (json.loads(printed.out)[0]["confidence"] > 0.6) == fits
        assert ("Nothing fits" not in printed.err + caplog.text) == fits
