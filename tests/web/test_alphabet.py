"""Sorting and grouping by a dictionary's own alphabet, and by its tags."""

import random
import unicodedata

import pytest
from fastapi.testclient import TestClient

from dictemb.dictionaries.companions import Companions
from dictemb.dictionaries.sort_rules import icu_rules, usual_rules, written_rules
from dictemb.dictionaries.writing_systems import writing_system
from dictemb.errors import DictembError
from dictemb.web.alphabet import MAX_LETTERS, Alphabet
from dictemb.web.app import create_app
from dictemb.web.collation import Collation
from tests.web.models import entry, saved


def listed(words, rules=()):
    words = words.split()
    random.Random(0).shuffle(words)
    rows = Alphabet(words, Collation(rules)).rows
    return " | ".join(f"{name}: {' '.join(words[row] for row in own)}" for name, own in rows.items())


def unsorted(expected):
    return " ".join(part.partition(": ")[2] for part in expected.split(" | "))


OWN = "A: aba Abu | Ɛ: ɛ́ba | B: bala | N: nata nuku | Ng: ngala Ngolo | Ŋ: ŋoro | Z: zuma | ': 'ika ’oka"
LINES = "a A\nɛ Ɛ\nb/B\n(n N)\nng Ng\n\n\\u014B\nz\n'"
LDML = {
    "icu": r"<cr><![CDATA[[caseFirst off] &a < ɛ # a vowel" + "\n" + r" &n < ng < \u014B &z < \']]></cr>",
    "generated": "<cr><![CDATA[&[before 1] [first regular] < a << A < ɛ < b < n < ng < ŋ < z < '']]></cr>",
    "simple": f'<special xmlns:sil="urn:sil"><sil:simple><![CDATA[{LINES}]]></sil:simple></special>',
    "earlier": "<rules><reset>a</reset><p>ɛ</p><reset>n</reset><p>Ng</p><t>ng</t>"
    "<reset>ng</reset><p><cp hex='14B'/></p><reset>z</reset><p>'</p></rules>",
}


@pytest.mark.parametrize("form", LDML)
def test_each_form_of_ldml_gives_the_languages_letters(form, tmp_path):
    (tmp_path / "words.lift").write_text("<lift/>")
    (tmp_path / "WritingSystems").mkdir()
    other = '<collation type="search"><cr>&amp;z&lt;a</cr></collation>'
    ldml = f"<ldml><collations>{other}<collation>{LDML[form]}</collation></collations></ldml>"
    (tmp_path / "WritingSystems/qaa.ldml").write_text(ldml, "utf-8-sig")
    assert listed(unsorted(OWN), writing_system(Companions(tmp_path / "words.lift"), "qaa").rules) == OWN


@pytest.mark.parametrize(
    "option",
    [
        ["a ɛ b n ng ŋ z '"],
        ["A a, Ɛ ɛ, B b, N n, Ng ng, Ŋ ŋ, Z z, '"],
        ["a/á", "ɛ", "b", "n", "ng", "ŋ", "z", "'"],
        [LINES],
        [r"&a<ɛ &n<ng<ŋ &z<\'"],
    ],
)
def test_each_form_of_the_option_does_too(option):
    assert listed(unsorted(OWN), written_rules(option)) == OWN


@pytest.mark.parametrize(
    ("language", "expected"),
    [
        (None, "#: 3D | B: ba bá -bi bz | Ɓ: ɓa | E: ez | Ɛ: ɛa | N: nz | Ŋ: ŋa | O: oa Øb oc | Ɔ: ɔa"),
        ("es", "N: nube | Ñ: ñandú | O: oso"),
        ("sv", "A: apa | Z: zon | Å: ål | Ä: äpple | Ö: öl"),
        ("cy", "C: ci cwm | Ch: chwech | D: da"),
        ("tr", "I: Irak ışık | İ: iki İzmir"),
        ("ru", "Е: еда ёж ель | И: игла | Й: йод"),
        ("th", "ก: กา เก | ข: ขา"),
        ("fa", "ب: باد | پ: پا | ت: تب | و: ور | ه: هر"),
        ("ja", "か: かさ カメ がら"),
    ],
)
def test_a_language_without_rules_sorts_as_its_speakers_expect(language, expected):
    assert listed(unsorted(expected), usual_rules(language)) == expected


@pytest.mark.parametrize(
    ("rules", "expected"),
    [
        ("&[before 1]a < x", "X: xz | A: aa"),
        ("&z <* c-e", "B: b | Z: z | C: c | D: d | E: e"),
        ("&[last tertiary ignorable] = '-'", "A: ab a-c ad"),
        ("&a < b/c &a << x", "A: aa xb ac | B: b"),
        ("&ŋ < ŋg", "N: nz | Ŋ: ŋz | Ŋg: ŋga | O: o"),
        ("&n < ny &n < ng", "N: nz | Ng: nga | Ny: nya"),
    ],
)
def test_icu_rules(rules, expected):
    assert listed(unsorted(expected), icu_rules(rules)) == expected


def test_a_letter_is_found_however_its_accent_is_stored():
    collation = Collation(written_rules(["a e ẽ o"]))
    assert {collation.initial(unicodedata.normalize(form, "Ẽa")) for form in ("NFC", "NFD")} == {"Ẽ"}


def test_no_rules_lose_a_word_or_raise():
    draw, words = random.Random(1), ["a", "ab", "-", "ŋa", "'b", "B", "3", "é"]
    for _ in range(300):
        rules = "".join(draw.choices([*"&<<=*/|-'\\ abŋ;#", "[before 1]", "[top]", r"\u0301"], k=14))
        assert sorted(Alphabet(words, Collation(icu_rules(rules))).order) == list(range(len(words))), rules


def test_too_many_rules_are_refused_and_a_damaged_file_is_reported(tmp_path, caplog):
    with pytest.raises(DictembError, match="more than 10,000 rules"):
        icu_rules("&a <* \u4e00-\u9fff")
    (tmp_path / "words.lift").write_text("<lift/>")
    (tmp_path / "qaa.ldml").write_text("<ldml>")
    assert writing_system(Companions(tmp_path / "words.lift"), "qaa").rules == ()
    assert "qaa.ldml cannot be used: it is not well-formed" in caplog.text


def test_keys_are_the_letters_that_a_keyboard_may_lack():
    assert Alphabet(["ŋɔ", "Ɛ́ba", "café", "m'bale"]).special_letters() == ["é", "ɛ", "ŋ", "ɔ", "\u0301"]
    assert Alphabet([chr(0x4E00 + step) for step in range(300)]).special_letters() == []


def test_letters_ignore_accents_and_are_joined_where_a_script_has_thousands():
    words = ["zoo", "Éclair", "ʻokiri", "-ing", "3D", "egg", "=", "ßx"]
    listed = {name: [words[row] for row in rows] for name, rows in Alphabet(words).rows.items()}
    assert listed == {
        "#": ["=", "3D"], "E": ["Éclair", "egg"], "I": ["-ing"], "O": ["ʻokiri"], "S": ["ßx"], "Z": ["zoo"]
    }  # fmt: skip
    chinese = Alphabet([chr(0x4E00 + step) for step in range(3000)])
    assert len(chinese.rows) <= MAX_LETTERS
    assert [row for rows in chinese.rows.values() for row in rows] == list(range(3000))


def test_each_tag_of_the_tree_lists_as_many_as_it_counts(tmp_path):
    tags = [
        "Nature > Birds",
        "nature > Fish",
        "1.10 Sky",
        "1.2 Sea",
        "1.2.1 Wave",
        "3.4.5 Lone",
        "slang",
        "Slang",
    ]
    entries = [entry(f"w{at}", "a thing", tags=(tag,)) for at, tag in enumerate(tags)]
    client = TestClient(create_app(saved(tmp_path / "model", entries)))

    def shape(nodes):
        for node in nodes:
            assert client.get("/api/browse", params={"tag": node["name"]}).json()["total"] == node["senses"]
        return [(node["name"], *shape(node["children"])) for node in nodes]

    assert shape(client.get("/api/contents").json()["tags"]) == [
        ("1", ("1.2 Sea", ("1.2.1 Wave",)), ("1.10 Sky",)),
        ("3.4.5 Lone",),
        ("Nature", ("Nature > Birds",), ("nature > Fish",)),
        ("slang",),
    ]
