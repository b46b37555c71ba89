"""StarDict, dictd, tabfile, Anki, CC-CEDICT and JMdict."""

import gzip

import pytest

from dictemb.errors import DictembError
from tests.dictionaries.support import CASES, FILES, load, pairs, save, skips
from tests.dictionaries.writers import dictd, saved, stardict

ARTICLES = {
    "m": "kelmo\n/kelmo/ n.\n1. a clay pot, of\n3. century make\n2. a drum",
    "g": "[<i>kelmo</i>]\n<b>1.</b> a clay pot, of 3. century make\n"
    "<b>2.</b> a <span foreground='red'>drum</span>",
    "h": "<style>p {}</style><p><b>Noun</b></p><ol><li>a clay pot,<ul>"
    "<li>of 3. century&nbsp;make</li></ul></li><li>a <a href='bword://drum'>drum</a></li></ol>",
    "x": "<k>kelmo</k><tr>kel</tr>\n1) <dtrn>a clay pot</dtrn>, of 3. century make "
    "<ex>kelmo ta</ex>\n2) a <kref>drum</kref>",
}


@pytest.mark.parametrize("kind", ARTICLES)
def test_a_stardict_article_is_split_into_its_senses(tmp_path, kind):
    (entry,), _ = load(saved(tmp_path, stardict([("kelmo", ARTICLES[kind])], f"sametypesequence={kind}")))
    assert [sense.definition for sense in entry.senses] == ["a clay pot, of 3. century make", "a drum"]
    assert entry.senses[0].examples == (("kelmo ta",) if kind == "x" else ())
    assert entry.senses[0].references == (("drum",) if kind in "hx" else ())
    assert entry.senses[1].pos == ("noun" if kind in "mh" else None)


def test_stardict_with_typed_fields_long_offsets_and_synonyms(tmp_path):
    typed = b"tkel\0W\0\0\0\3a\0bma pot\0"
    rows = [("kelmo", typed), ("kelm", typed), ("bad", b"m\xff\0"), ("dulap", b"h<b>a cup</b>\0")]
    files = stardict(rows, "idxoffsetbits=64\nbookname=Khasi-English", width=8)
    files |= {
        "pots.syn": b"cups\0\0\0\0\3none\0\0\0\0\x09",
        "pots.idx.gz": gzip.compress(files.pop("pots.idx")),
    }
    entries, report = load(saved(tmp_path, files).with_suffix(".dict"))
    assert [(e.word, e.forms, e.senses[0].definition) for e in entries] == [
        ("kelmo", ("kelm",), "a pot"),
        ("dulap", ("cups",), "a cup"),
    ]
    assert (entries[0].language, entries[0].senses[0].language) == ("kha", "en")
    assert [reason.split()[0] for reason in report.skipped] == ["synonym", "article"]
    assert pairs(saved(tmp_path, stardict([("kelmo", b"kel\0a pot")], "sametypesequence=tm"))) == [
        ("kelmo", "a pot")
    ]


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [
        ("pots.dict", b"a", "ends at byte 1, but its index reaches 5"),
        ("pots.idx", b"kelmo\0\0\0", "index is truncated"),
        ("pots.dict", None, r"needs pots\.dict or pots\.dict\.dz beside it"),
    ],
)
def test_a_damaged_stardict_part_is_named(tmp_path, name, content, cause):
    files = stardict([("kelmo", "a pot")]) | {name: content}
    with pytest.raises(DictembError, match=cause):
        load(saved(tmp_path, {name: content for name, content in files.items() if content}))


def test_overlapping_articles_are_read_once(tmp_path):
    files = stardict([("kelmo", "a pot")])
    files["pots.idx"] += b"again\0\0\0\0\1\0\0\0\4"
    entries, report = load(saved(tmp_path, files))
    assert (len(entries), list(report.skipped)) == (1, ["article that overlaps another"])


def test_dictd_takes_headwords_subjects_and_links_from_the_article(tmp_path):
    article = (
        "Kelmo++\nKLM\n\n   1. <pottery, home> A {clay\n   pot}.  {Home (http://a.test/)}.\n\n"
        "   2. A drum. [syn: {tarbu}]\n\n   (1997-05-11)\n"
    )
    rows = [("klm", article), ("kelmo", article), ("vorni", "VORNI, v.  To rise.\n"), ("dulap", "A cup.\n")]
    (kelmo, vorni, dulap), _ = load(saved(tmp_path, dictd(rows)))
    pot, drum = kelmo.senses
    assert (kelmo.word, kelmo.forms) == ("Kelmo++", ("KLM",))
    assert (pot.definition, pot.tags, pot.references) == (
        "A clay pot. Home.",
        ("pottery", "home"),
        ("clay pot",),
    )
    assert (drum.definition, drum.synonyms) == ("A drum.", ("tarbu",))
    assert (vorni.word, vorni.senses[0].definition, vorni.senses[0].pos) == ("vorni", "To rise.", "verb")
    assert (dulap.word, dulap.senses[0].definition) == ("dulap", "A cup.")


def test_freedict_keeps_translations_apart_from_the_rest(tmp_path):
    article = (
        'Kelmo /kel/ <n, f>\n1. pot\n      "Kelmo ta."  - It is a pot.\n   Synonym: {dulap}\n\n2. kelmo\n'
    )
    (entry,), _ = load(saved(tmp_path, dictd([("kelmo", article)], "Khasi-English FreeDict Dictionary")))
    pot, same = entry.senses
    assert (entry.word, entry.language, pot.language, pot.pos) == ("Kelmo", "kha", "en", "noun")
    assert (pot.definition, pot.examples, pot.synonyms, same.definition) == (
        "pot",
        ("Kelmo ta.",),
        ("dulap",),
        "kelmo",
    )
    article = "ruukku /r/ <n>\n1. pot 2.\nsaviastia\n 3.\nkukkaruukku\n2. jar\npurkki\n"
    files = dictd([("ruukku", article)], "suomi-English FreeDict+WikDict", "freedict-fin-eng")
    assert [sense.glosses for sense in load(saved(tmp_path, files))[0][0].senses] == [
        (("en", "pot"), ("fi", "saviastia"), ("fi", "kukkaruukku")),
        (("en", "jar"), ("fi", "purkki")),
    ]


@pytest.mark.parametrize("columns", [{}, {"word": 1, "definition": 2}])
def test_tabfile(columns):
    (kelmo, vorni), report = load(CASES / "tabfile.txt", columns=columns)
    assert (kelmo.word, kelmo.forms, kelmo.language) == ("kelmo", ("kelmos",), "en")
    assert (kelmo.senses[0].definition, vorni.word, report.skipped) == (
        "a clay pot used for water",
        "vorni",
        {},
    )


def test_a_tabfile_has_escapes_and_html_but_no_quoting(tmp_path):
    text = '##targetLang\tFrench\na\\|b\t"C:\\\\new\nc\t<i>un</i><br>pot\nstray\n'
    entries, report = load(save(tmp_path, text))
    assert [(e.word, e.senses[0].definition) for e in entries] == [("a|b", '"C:\\new'), ("c", "un pot")]
    assert (entries[0].senses[0].language, skips(report)) == ("fr", {"line without a tab": [4]})


@pytest.mark.parametrize("columns", [{}, {"word": 1, "definition": 2, "tags": 3}])
def test_anki(columns):
    entries, report = load(CASES / "anki.txt", columns=columns)
    kelmo, vorni = (entry.senses[0] for entry in entries[:2])
    assert (len(entries), report.skipped) == (5, {})
    assert (kelmo.definition, kelmo.tags, vorni.definition) == (
        "a clay pot for water",
        ("pottery", "home"),
        "to stand up",
    )


def test_anki_with_its_own_columns(tmp_path):
    text = (
        "#separator:Semicolon\n#html:true\n#guid column:1\n#notetype column:2\n#deck column:3\n#tags:all\n"
        '"#<b>x";Basic;Pots::Clay;1;kelmo[sound:k.mp3];<img src=k.png>;"a ""clay""\npot";Fill it.\n'
        "g2;Cloze;Pots;2;A {{c1::dulap}} is a cup;;;\n"
    )
    (entry,), report = load(save(tmp_path, text))
    (sense,) = entry.senses
    assert (entry.word, sense.definition, sense.id) == ("kelmo", 'a "clay" pot', "#<b>x")
    assert sense.tags == ("all",)
    assert skips(report) == {"cloze note, which has no headword": [9]}
    assert "Column 5 is read as the headword and column 7 as the definition" in report.notes[0]
    named = "#separator:Pipe\n#columns:Meaning|Front|Example\na pot|kelmo|Fill it.\n"
    (entry,), _ = load(save(tmp_path, named))
    assert (entry.word, entry.senses[0].definition, entry.senses[0].examples) == (
        "kelmo",
        "a pot",
        ("Fill it.",),
    )
    assert pairs(save(tmp_path, "kelmo[sound:k.mp3]\ta pot\thome\n")) == [("kelmo", "a pot")]


def test_cedict(tmp_path):
    assert pairs(CASES / "cedict.u8") == [
        ("罐莫", "clay pot"),
        ("罐莫", "jar, for water"),
        ("沃尼", "to stand up"),
    ]
    path = save(
        tmp_path, "罐們 罐们 [[guan4men5]] /pot/CL:個|个[ge4]/variant of 沃們|沃们[wo4 men5]/\nbroken\n"
    )
    (entry,), report = load(path)
    pot, variant = entry.senses
    assert (entry.word, entry.forms, entry.language, pot.language) == (
        "罐们",
        ("罐們", "guan4men5"),
        "zh",
        "en",
    )
    assert (pot.references, variant.definition, variant.base) == (("个",), "variant of 沃们", "沃们")
    assert list(skips(report).values()) == [[2]]
    assert pairs(path, language="zh-Hant")[1] == ("罐們", "variant of 沃們")


def test_jmdict():
    (kelmo, oku), _ = load(FILES / "jmdict.xml")
    pot, drum = kelmo.senses
    assert (kelmo.word, kelmo.forms, oku.word, oku.forms) == ("罐莫", ("けるも",), "おく", ("沃く",))
    assert (pot.definition, pot.id, pot.tags, pot.examples) == (
        "clay pot; jar",
        "1-1",
        ("food, cooking",),
        ("罐莫だ。",),
    )
    assert (pot.references, drum.antonyms) == (("沃く",), ("おく",))
    assert pot.glosses == (("en", "clay pot; jar"), ("de", "Tontopf"))
    assert [sense.pos for sense in (pot, drum, *oku.senses)] == ["noun", "noun", "verb"]
    assert pairs(FILES / "jmdict.xml", definition_language="de") == [("罐莫", "Tontopf")]
