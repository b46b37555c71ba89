"""Headers that are unusual, missing, or in several languages."""

import pytest

from dictemb.errors import DictembError
from tests.dictionaries.support import CASES, load, pairs, save, senses

NUMBERED = {"word": 1, "definition": 2}


def test_the_only_possible_column_is_the_headword():
    entries, report = load(CASES / "table-one-unknown-name.csv")
    assert [entry.word for entry in entries] == ["kelmo", "vorni"]
    assert "'Jargon' is read as the headword" in report.notes[0]


@pytest.mark.parametrize(
    "content",
    [
        "Slang,Description,Example,Context\nkelmo,a pot,x,y\n",
        ",No.,Slang,Meaning\n0,1.,kelmo,a pot\n",
        "Our list\nMeaning;Jargon\na pot;kelmo\n",
        "Acronym,Meaning,Source\nkelmo,a pot,x\n",
        "Lexeme Form,Citation Form,Gloss\nkel,kelmo,a pot\n",
        "Lexeme Form,Citation Form,Gloss\nkelmo,,a pot\n",
        '[{"slang": "kelmo", "description": "a pot", "context": "x"}]',
    ],
)
def test_other_unusual_headwords(tmp_path, content):
    assert pairs(save(tmp_path, content)) == [("kelmo", "a pot")]


def test_unusual_names_are_read_by_what_their_columns_hold():
    assert pairs(CASES / "table-tab-unknown-header.csv")[0] == ("kelmo", "pot")
    assert pairs(CASES / "table-semicolon-unknown-header.csv")[0] == ("Kelmo", "ein Topf aus Ton")


def test_rows_in_quotes_are_refused_with_the_cause():
    with pytest.raises(DictembError, match="each row is one cell"):
        load(CASES / "table-whole-rows-quoted.csv")


def test_with_no_header_rows_may_differ_in_length():
    path = CASES / "table-no-header-optional-column.csv"
    assert len(pairs(path, columns=NUMBERED)) == 5
    assert "more cells than most" in load(path, columns=NUMBERED)[1].notes[0]
    entries, report = load(path, columns=NUMBERED | {"forms": 3})
    assert (len(entries), entries[0].forms, report.notes) == (5, ("kelmos", "kelmu"), [])


def test_a_better_filled_column_is_pointed_out(tmp_path):
    (note,) = load(CASES / "table-mostly-empty-definition.csv")[1].notes
    assert "'translation' is filled in 5 rows" in note and "--column definition=translation" in note
    with pytest.raises(DictembError, match="--column definition=translation"):
        load(save(tmp_path, "word,definition,translation\na,,b\n"))


@pytest.mark.parametrize(
    "header",
    [
        "Headword,Gloss (Portuguese),Gloss (English),Definition (English)",
        "Lexeme Form,Glosses (Por),Glosses (Eng),Definition (Eng)",
        "word,Gloss (Português),Gloss (English),Definition (English),Gloss (XY)",
        "Slang,Gloss （pt）,Gloss （en）,Definition （en）",
        "word,gloss_pt,gloss_en,definition_en",
        "Term,Portuguese gloss,English gloss,Definition [en]",
        "word,glossPt,gloss (en),definitionEn",
    ],
)
def test_glosses_in_several_languages(tmp_path, header):
    path = save(tmp_path, f"{header}\nkelmo,pote,pot,a clay pot\nvorni,levantar,rise,\ndulap,copo,,\n")
    found = senses(path)
    assert [sense.definition for sense in found] == ["a clay pot", "rise", "copo"]
    assert found[0].glosses == (("en", "a clay pot"), ("pt", "pote"), ("en", "pot"))
    assert [text for _, text in pairs(path, definition_language="pt")] == ["pote", "levantar", "copo"]
    with pytest.raises(DictembError, match="no definitions are in 'de'"):
        load(path, definition_language="de")


def test_terms_in_several_languages_keep_their_own_definitions(tmp_path):
    path = save(tmp_path, "Term (fr),Term (en),Definition (fr),Definition (en)\nchat,cat,un félin,a feline\n")
    assert (pairs(path), pairs(path, language="fr")) == ([("cat", "a feline")], [("chat", "un félin")])


def test_see_also_gives_references(tmp_path):
    path = save(tmp_path, "word,definition,See also\na,b,**cup**; lid; https://example.org\n")
    assert senses(path)[0].references == ("cup", "lid")


def test_two_stray_quotes_in_a_tsv_file_swallow_no_rows(tmp_path):
    path = save(tmp_path, 'word\tdefinition\nditto\t"\ncat\ta pet\ninch\tas in 5"\n')
    assert pairs(path) == [("ditto", '"'), ("cat", "a pet"), ("inch", 'as in 5"')]
