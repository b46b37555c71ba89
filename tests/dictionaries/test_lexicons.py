"""LIFT, MDF, WN-LMF and TEI."""

from dataclasses import replace

import pytest

from dictemb.dictionaries.entry import Entry, Example, Heading, Media, Pronunciation, Sense, Variant
from dictemb.errors import DictembError
from tests.dictionaries.support import FILES, WRITERS, load, pairs, save, skips

LIFT, MDF, LMF = FILES / "field.lift", FILES / "field.sfm", FILES / "wordnet.xml"


def test_lift_reads_citation_subsenses_domains_and_relations():
    entries, report = load(LIFT)
    shared = {"pos": "noun", "source": "file", "entry_id": "kala_1", "homograph": 1, "language": "en"}
    spoken = (Pronunciation(sounds=(Media("kala.wav"),)),)
    shared["heading"] = Heading(spoken, (Variant("kal"), Variant("kaala")), "x ‘not a meaning’")
    fish = Sense("a river fish", ("Kala ui.",), ("1.6.1.5 Fish",), id="s1", synonyms=("mési",), **shared)
    fish = replace(fish, glosses=(("en", "a river fish"), ("en", "fish"), ("fr", "poisson")))
    fish = replace(fish, example_details=(Example("Kala ui.", (("en", "The fish swims."),)),))
    assert entries[0] == Entry(
        "kala", (fish, Sense("catch; haul", id="s2", **shared)), "qaa", ("kal", "kaala")
    )
    assert (entries[1].senses[0].homograph, entries[1].senses[0].antonyms) == (2, ("mési",))
    assert list(skips(report)) == ["deleted entry"]
    assert "en (5), fr (2)" in report.notes[0]


def test_lift_reads_one_language_of_glosses():
    assert pairs(LIFT, definition_language="fra", language="xyz") == [("kala", "poisson"), ("kala", "froid")]
    assert "sense without a definition in fr" in skips(load(LIFT, definition_language="fr")[1])
    with pytest.raises(DictembError, match=r"en \(5\), fr \(2\).*definition_language"):
        load(LIFT, definition_language="de")


@pytest.mark.parametrize(("path", "affix"), [(LIFT, "ta"), (MDF, "-ta")])
def test_affixes_can_be_left_out(path, affix):
    assert set(pairs(path)) - set(pairs(path, affixes=False)) == {(affix, "PL")}


def test_mdf_reads_both_hierarchies_wrapped_lines_and_subentries():
    entries, report = load(MDF)
    assert [(entry.word, s.pos, s.definition) for entry in entries for s in entry.senses] == [
        ("kala", "noun", "a river fish, smaller than mesi or tuna"),
        ("kala", "noun", "day's catch"),
        ("kala", "verb", "go fishing"),
        ("kala vesi", "noun", "fish soup"),
        ("mési", "adj", "warm"),
        ("mési", "noun", "summer"),
        ("-ta", "suffix", "PL"),
    ]
    first, _, third = entries[0].senses
    assert (first.examples, first.tags, first.synonyms, first.homograph) == (
        ("Kala ui.",),
        ("Fish",),
        ("mési",),
        1,
    )
    assert (third.antonyms, entries[2].senses[0].synonyms) == (("nuku",), ("kuuma",))
    assert (entries[0].language, first.language, entries[0].forms) == ("und", "en", ("kal", "kaala"))
    assert skips(report) == {"entry without a definition": [42]}


@pytest.mark.parametrize("options", [{"markers": {"gloss": "\\gn"}}, {"definition_language": "id"}])
def test_mdf_reads_the_national_language_and_mixes_in_no_english(options):
    assert pairs(MDF, **options) == [("kala", "ikan"), ("kala", "tangkapan"), ("mési", "hangat")]
    assert load(MDF, **options)[0][0].senses[0].language != "en"


def test_mdf_lists_unusual_markers_and_takes_their_names(tmp_path):
    path = save(tmp_path, "\\w kala\n\\d fish\n\n\\w vesi\n\\d water\n")
    with pytest.raises(DictembError, match=r"\\w \(2\), \\d \(2\).*markers\.word"):
        load(path)
    assert pairs(path, markers={"word": "w", "definition": "d"}) == [("kala", "fish"), ("vesi", "water")]


def test_lmf_joins_senses_to_their_synsets():
    (hot, fiery, _), report = load(LMF)
    (sense,) = hot.senses
    assert (sense.definition, sense.examples) == ("giving off much heat", ("a hot stove", "the sand was hot"))
    assert (sense.synonyms, sense.antonyms, sense.tags) == (("fiery",), ("cold",), ("adj.all",))
    assert sense.hypernyms == ("cold",)
    assert (hot.forms, fiery.senses[0].pos, report.licence) == (("hotter",), "adj", "CC0")
    assert skips(report)["sense without a definition"] == [13]
    assert pairs(LMF, language="es") == [("frío", "sin calor")]


def test_lex0_reads_nested_entries_and_inherits():
    entries, report = load(FILES / "lex0.xml")
    assert [(e.word, s.homograph, s.tags, s.definition) for e in entries for s in e.senses] == [
        ("manga", 1, ("Costura",), "parte da camisa que cobre o braço"),
        ("manga", 1, ("Costura",), "tubo flexível"),
        ("manga de vento", None, (), "cone de pano que mostra o vento"),
        ("manga", 2, (), "fruto da mangueira"),
    ]
    first, second = entries[0].senses
    assert (first.examples, first.pos, second.synonyms) == (("manga curta",), "noun", ("mangueira",))
    assert (entries[0].forms, entries[0].language, first.language, report.summary()) == (
        ("mangas",),
        "pt",
        "pt",
        [],
    )
    assert pairs(FILES / "lex0.xml", definition_language="en") == [("manga", "sleeve")]


def test_freedict_takes_translations_but_not_those_of_examples():
    path = FILES / "freedict.tei"
    assert pairs(path) == [("Bär", "bear; bruin"), ("Tor", "gate; of a town"), ("Tor", "fool")]
    bear = load(path)[0][0]
    assert (bear.language, bear.senses[0].language, bear.senses[0].examples) == (
        "de",
        "en",
        ("Der Bär schläft.",),
    )
    assert pairs(path, definition_language="de") == [("Bär", "großes Raubtier")]


def test_translations_in_an_unnamed_language_still_count_as_another(tmp_path):
    content = (FILES / "freedict.tei").read_text(encoding="utf-8").replace("German-English", "A")
    entry = load(save(tmp_path, content))[0][0]
    assert (entry.language, entry.senses[0].language) == ("und", "mis")


def test_a_tei_file_that_states_no_language_has_none(tmp_path):
    (entry,), _ = load(save(tmp_path, WRITERS["tei"]([("a", "b")])))
    assert (entry.language, entry.senses[0].language) == (None, None)


@pytest.mark.parametrize(
    ("declared", "real"), [("UTF-8", "utf-16"), ("cp1252", "utf-8"), ("ISO-8859-2",) * 2]
)
def test_xml_in_another_encoding(tmp_path, declared, real):
    content = f'\n<?xml version="1.0" encoding="{declared}"?>' + WRITERS["tei"]([("ściana", "mur")])
    assert pairs(save(tmp_path, content.encode(real))) == [("ściana", "mur")]


def test_xml_reads_no_dtd_and_no_external_entity(tmp_path):
    secret = save(tmp_path, "SECRET", "secret.txt").as_uri()
    dtd = save(tmp_path, '<!ENTITY fromdtd "SECRET">', "outer.dtd").as_uri()
    doctype = f'<!DOCTYPE TEI SYSTEM "{dtd}" [<!ENTITY own "tame"><!ENTITY outer SYSTEM "{secret}">]>\n'
    body = WRITERS["tei"]([("cat", "@")]).replace("@", "a &own;&outer;&fromdtd; caf&eacute; pet")
    entries, report = load(save(tmp_path, doctype + body))
    assert entries[0].senses[0].definition == "a tame café pet"
    assert report.summary() == ["Skipped 2: entity from outside the file, which is never read (line 2)"]
