import pytest

from dictemb.dictionaries.io import encodings
from dictemb.errors import DictembError
from tests.dictionaries.support import CASES, FILES, load, pairs, save, senses


def mdf(folder, fields):
    return save(folder, "".join(f"\\{field.strip()}\n" for field in fields.split("/")))


def test_a_sense_after_a_subentry_goes_on_from_the_headwords():
    assert pairs(CASES / "mdf-sense-after-subentry.sfm")[:3] == [
        ("vorni", "to stand up"),
        ("vorni", "to leave a village"),
        ("vorni pelu", "to wake early"),
    ]


@pytest.mark.parametrize(
    ("fields", "owners"),
    [
        ("sn 1/de w/se b/sn 1/de x/sn 2/de y", "abb"),
        ("sn 1/de w/se b/sn 1/de x/sn 2/de y/sn 2/de z", "abba"),
        ("sn 1/de w/sn 2/de x/se b/sn 1/de y/sn 3/de z", "aaba"),
        ("sn 1a/de w/se b/de x/se c/de y/sn 1b/de z", "abca"),
        ("sn 1/de w/se b/de x/sn 2/de y/se c/de z", "abac"),
        ("de w/se b/de x/sn 2/de y", "abb"),
    ],
)
def test_sense_numbers_say_whose_a_sense_is(tmp_path, fields, owners):
    found = sorted(pairs(mdf(tmp_path, f"lx a/{fields}")), key=lambda pair: pair[1])
    assert "".join(word for word, _ in found) == owners


def test_a_part_of_speech_before_the_number_goes_with_its_sense(tmp_path):
    entries, report = load(mdf(tmp_path, "lx a/ps n/sn 1/de w/se b/ps adj/de x/ps v/sn 2/de y/xv a a"))
    assert [(e.word, s.pos, s.examples) for e in entries for s in e.senses] == [
        ("a", "noun", ()),
        ("a", "verb", ("a a",)),
        ("b", "adj", ()),
    ]
    assert report.summary() == []


def test_an_empty_subentry_is_the_same_headword(tmp_path):
    (dulap, _), report = load(CASES / "mdf-empty-subentry.sfm")
    assert [(s.definition, s.pos) for s in dulap.senses] == [("to finish", "verb"), ("afterwards", "conj")]
    assert report.summary() == load(mdf(tmp_path, "lx a/de b/se/ps/de"))[1].summary() == []


@pytest.mark.parametrize("options", [{}, {"markers": {"definition": "d_en"}}, {"definition_language": "eng"}])
def test_fieldworks_export_needs_no_flags(options):
    (kelmo, vornis), report = load(CASES / "mdf-flex-export.sfm", **options)
    pot, drum = kelmo.senses
    assert (pot.definition, pot.pos, pot.tags) == ("a clay pot for water", "noun", ("Container",))
    assert (pot.examples, drum.definition) == (("Kelmo vorni tak.",), "drum")
    assert (vornis.word, vornis.senses[0].pos, report.summary()) == ("vornis", "verb", [])
    assert pot.language == options.get("definition_language", "en")


def test_fieldworks_export_in_several_writing_systems(tmp_path):
    path = mdf(
        tmp_path,
        "lx kel/lx_Ipa kɛl/lc_Qaa kelmo/lc_Ipa kɛlmo/sn 1/ps_Spn nombre/ps_Eng noun/g_Spn olla/g_Eng clay.pot"
        "/sd_Spn Vasija/sd_Eng Container/lf cf/lv tarbu1/lf Gen/lv ware/lx tarbu/hm 1/lc_Qaa tarbu/g_Eng lid",
    )
    kelmo = load(path)[0][0]
    (pot,) = kelmo.senses
    assert (kelmo.word, kelmo.forms) == ("kelmo", ("kel", "kɛl", "kɛlmo"))
    assert (pot.glosses, pot.pos, pot.tags) == ((("es", "olla"), ("en", "clay pot")), "noun", ("Container",))
    assert (pot.definition, pot.references, pot.hypernyms) == ("clay pot", ("tarbu",), ("ware",))
    assert [(s.definition, s.tags) for s in senses(path, definition_language="es")] == [("olla", ("Vasija",))]


def test_an_authors_own_marker_is_no_writing_system(tmp_path):
    (entry,), report = load(mdf(tmp_path, "lx a/lx_note check/de b/xv a a/xv_ref p. 7"))
    assert (entry.forms, entry.senses[0].examples, report.unused) == ((), ("a a",), ["\\lx_note", "\\xv_ref"])


def test_a_minor_entry_is_a_form_and_a_compound_refers_to_its_parts(tmp_path):
    fields = "lx tiramu/mn kelmo2/lx kelmo/hm 2/de pot/cf a; b/lx kelmo tak/ct cmpd/mn kelmo/de jar/lx x/mn y"
    (kelmo, compound), report = load(mdf(tmp_path, fields))
    assert (kelmo.forms, kelmo.senses[0].references) == (("tiramu",), ("a", "b"))
    assert (compound.senses[0].base, compound.senses[0].references) == (None, ("kelmo",))
    assert report.summary() == ["Skipped 1: entry without a definition (line 11)"]


def test_every_language_is_kept_and_another_stands_in(tmp_path):
    path = mdf(tmp_path, "lx a/gn kita/sn 1/ge we/lx b/gn ikan")
    assert [(s.definition, s.language, s.glosses) for s in senses(path)] == [
        ("we", "en", (("mis", "kita"), ("en", "we"))),
        ("ikan", "mis", ()),
    ]
    assert senses(FILES / "field.sfm", definition_language="id")[1].glosses == (
        ("en", "day's catch"),
        ("id", "tangkapan"),
    )


def test_fields_are_read_across_any_block_boundary(monkeypatch):
    entries, report = load(FILES / "field.sfm")
    for size in (1, 2, 7):
        monkeypatch.setattr(encodings, "BLOCK", size)
        assert load(FILES / "field.sfm", encoding="utf-8") == (entries, report)


def test_french_under_the_english_markers():
    path = CASES / "mdf-french-in-de.txt"
    (talu, *_), report = load(path)
    assert (talu.senses[0].language, talu.senses[0].glosses[1][0]) == ("fr", "en")
    assert any("their text is in 'fr'" in note for note in report.notes)
    assert pairs(path, definition_language="en")[0] == ("talu", "rain water that is kept in a jar")
    assert pairs(path, definition_language="fr") == pairs(path)


def test_a_gloss_above_the_numbered_senses_is_no_sense_of_its_own(tmp_path):
    assert pairs(mdf(tmp_path, "lx a/ge throw/sn 1/de hurl/sn 2/de discard")) == [
        ("a", "hurl"),
        ("a", "discard"),
    ]


def test_a_toolbox_lexicon_with_markers_of_its_own(tmp_path):
    fields = "_sh v3.0/fri bern/ps V/g bear/fri fee/ps N/g cattle"
    assert pairs(mdf(tmp_path, fields)) == [("bern", "bear"), ("fee", "cattle")]
    with pytest.raises(DictembError, match="which marker holds the headword"):
        load(mdf(tmp_path, "ref 1/tx It fee/ps Det N/g the cattle"))
