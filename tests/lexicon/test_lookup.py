from functools import cache
from pathlib import Path

import pytest

import dictemb
from dictemb import DictembError
from dictemb.building.links import Nodes
from dictemb.data.packer import prepare
from dictemb.dictionaries.readers import read
from dictemb.dictionaries.report import Report
from dictemb.dictionaries.source import Source
from dictemb.text.tags import tags_within
from tests.lexicon import tiny as made
from tests.lexicon.tiny import words_of

FILES = Path(__file__).parent / "files"
LANGUAGES = {
    "apostrophes": {"language": "qaa", "definition_language": "en"},
    "vowel-points": {"language": "ar"},
    "stress-marks": {"language": "ru"},
    "symbols": {"language": "en"},
}
CDR = ["Call Detail Record (CDR)", "Content Disarm and Reconstruction (CDR)"]


@cache
def built(name):
    return dictemb.build(FILES / f"{name}.csv", method="graph", **LANGUAGES[name])


def saved(folder, monkeypatch, entries):
    monkeypatch.setattr(made, "ENTRIES", entries)
    return dictemb.load(made.save_tiny(folder / "model"))


@pytest.mark.parametrize(
    ("name", "typed", "words"),
    [
        ("apostrophes", "k'awo", ["kʼawo"]),
        ("apostrophes", "k’awo", ["kʼawo"]),
        ("apostrophes", "'okiri", ["ʻokiri"]),
        ("apostrophes", "okiri", ["ʻokiri"]),
        ("apostrophes", "maʼlo", ["ma'lo"]),
        ("apostrophes", "tan'ko", ["tân’ko"]),
        ("vowel-points", "كلب", ["كَلْب"]),
        ("vowel-points", "מכונית", ["מְכוֹנִית"]),
        ("vowel-points", "צה״ל", ['צה"ל']),
        ("stress-marks", "собака", ["соба́ка"]),
        ("stress-marks", "собаки", ["соба́ка"]),
        ("stress-marks", "котенок", ["котёнок"]),
        ("symbols", "c++", ["C++"]),
        ("symbols", "c#", ["C#"]),
        ("symbols", "US", ["US"]),
        ("symbols", "us", ["us"]),
        ("symbols", "Us", ["us", "US"]),
        ("symbols", "KF-2031-0042", ["Kelmo Flaw (KF-2031-0042)"]),
        ("symbols", "kelmo-flaws", ["Kelmo Flaw (KF-2031-0042)"]),
        ("symbols", "CDR", CDR),
        ("symbols", "Digital Forensics", []),
        ("symbols", "Qt++", []),
        ("symbols", "firewall", []),
    ],
)
def test_a_typed_word_finds_its_entries(name, typed, words):
    assert [entry.word for entry in built(name).look_up(typed).entries] == words


def test_similar_says_how_it_read_a_word(caplog):
    built("symbols").similar("firewall")
    built("symbols").similar("CDR")
    assert "'firewall' has no entry" in caplog.text
    assert all(word in caplog.text for word in CDR)
    assert built("symbols").look_up("Qt").note is None


@pytest.mark.parametrize(
    ("text", "first"),
    [
        ("C", ["C"]),
        ("C++", ["C++"]),
        ("C#", ["C#"]),
        ("US", ["US"]),
        ("cdr", CDR),
        ("KF-2031-0042", ["Kelmo Flaw (KF-2031-0042)"]),
        ("forensics", ["Trace (Digital Forensics)"]),
    ],
)
def test_search_finds_a_term_by_any_of_its_names(text, first):
    assert words_of(built("symbols").search(text, len(first))) == first


@pytest.mark.parametrize(
    ("name", "links"),
    [
        ("stress-marks", {"щено́к": {"соба́ка"}, "грузови́к": {"маши́на"}}),
        ("vowel-points", {"حَيَوَان": {"قِطّ", "كَلْب"}, "חַיָּה": {"חָתוּל", "כֶּלֶב"}}),
        ("symbols", {"Qt": {"C++"}, "Texas": {"US"}}),
    ],
)
def test_the_same_folding_links_a_definition_to_its_entries(name, links):
    source = Source(FILES / f"{name}.csv", **LANGUAGES[name])
    corpus = prepare(name, lambda notes: read(source, Report()), phrases=True, max_tokens=99)
    mentions = Nodes(corpus).mentions[:, : len(corpus)]
    for word, expected in links.items():
        rows = mentions[corpus.joined[corpus.words.index(word)]].indices
        assert {corpus.words[row] for row in rows} == expected


def test_slips_inflections_and_accents(tmp_path, monkeypatch):
    words = ["friend", "fiend", "frond", "Banner Grabbing", "Zero-Day (0day)", "naive", "Flame (Skywiper)"]
    words += ["Bank (Finance)", "काम", "мой"]
    lexicon = saved(tmp_path, monkeypatch, [made.entry(word, "a pet") for word in words])
    for typed, meant in {
        "freinds": "friend",
        "baner grabbing": words[3],
        "finance": "Bank (Finance)",
    }.items():
        assert (lexicon.look_up(typed).how, lexicon.look_up(typed).suggestions[0]) == ("unknown", meant)
    for typed, meant in {
        "zero days": words[4],
        "naïve": "naive",
        "skywiper": words[6],
        "कम": None,
        "мои": None,
    }.items():
        assert lexicon.look_up(typed).word == meant


def test_similar_has_the_filters_of_search(tiny):
    assert words_of(tiny.similar("car", pos="verb")) == ["drive"]
    assert words_of(tiny.similar("cat", tag="zoology")) == ["dog"]
    assert set(words_of(tiny.similar("cat", pattern="l*"))) == {"loan", "lake"}
    (match,) = tiny.similar_senses("coin", tag="geography")
    assert (match.word, match.sense.homograph) == ("bank", 2)


@pytest.mark.parametrize(
    ("wanted", "places"),
    [
        ("1.6 animal", [0, 1]),
        ("1.6", [0, 1]),
        ("Animal", [0, 1]),
        ("1", [0, 1, 2]),
        ("nature", [3, 4]),
        ("1.7", []),
    ],
)
def test_a_tag_includes_those_below_it(wanted, places):
    tags = ["1.6 Animal", "1.6.1.1 Mammal", "1.61 Rock", "Nature > Birds", "nature::trees", "16", "natures"]
    assert tags_within(wanted, tags) == places


def test_a_filter_on_a_domain_includes_its_children(tmp_path, monkeypatch):
    tags = {"cat": "1.6.1.1 Mammal", "goose": "1.6.1.2 Bird", "coin": "6.8 Finance"}
    lexicon = saved(tmp_path, monkeypatch, [made.entry(word, "a pet", tags=(tags[word],)) for word in tags])
    assert set(words_of(lexicon.search("pet", tag="1.6 Animal"))) == {"cat", "goose"}


@pytest.mark.parametrize(
    "call",
    [
        lambda lexicon: lexicon.search(["a pet"]),
        lambda lexicon: lexicon.search("a pet", tag=["zoology"]),
        lambda lexicon: lexicon.search("a pet", "3"),
        lambda lexicon: lexicon.similar(["cat"]),
        lambda lexicon: lexicon.look_up(None),
        lambda lexicon: lexicon[["cat"]],
        lambda lexicon: lexicon.entry(b"cat"),
        lambda lexicon: lexicon.embed([float("nan")]),
        lambda lexicon: lexicon.embed(3),
    ],
)
def test_a_wrong_type_is_explained(call):
    with pytest.raises(DictembError, match="Give"):
        call(built("symbols"))
