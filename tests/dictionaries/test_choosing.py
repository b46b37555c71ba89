"""Columns and keys are told apart by what they hold. All of these were once refused or misread."""

import json
import re
import shlex

import pytest

from dictemb.dictionaries.entry import Example
from dictemb.dictionaries.merging import merged
from dictemb.errors import DictembError
from dictemb.project.public import Audience, public_entries
from tests.dictionaries.support import book_bytes, load, pairs, save, senses, skips, workbook

GERMAN = [("Spaten", "spade"), ("Harke", "rake"), ("Eimer", "bucket"), ("Kanne", "can"), ("Beet", "bed")]
ENGLISH = [
    ("cloche", "A glass bell that shields a plant from frost."),
    ("dibber", "A pointed stick that makes holes for seeds."),
    ("cold frame", "A low box with a glass lid, for young plants."),
    ("trug", "A shallow basket for cut flowers."),
    ("mulch", "Bark or straw that is spread over the soil."),
]
JAPANESE = [
    ("鍬", "hoe"),
    ("熊手", "bamboo rake"),
    ("如雨露", "watering can"),
    ("種", "seed"),
    ("畑", "field"),
]
RUSSIAN = [
    *[("лопата", "spade"), ("лейка", "can"), ("лук", "onion"), ("грабли", "rake"), ("грядка", "bed")],
    *[("груша", "pear"), ("семя", "seed"), ("серп", "sickle")],
]
MORE = {
    "n": [str(number) for number in range(1, 9)],
    "uuid": [f"{number}f3c9a1e-77b0-4d52-9c1e-5a8d3b6e0f4{number}" for number in range(8)],
    "slug": ["cloche", "dibber", "cold-frame", "trug", "mulch"],
    "pos": ["n.", "n.", "n.", "v.", "n."],
    "topic": ["Tools", "Tools", "Tools", "Places", "Places"],
    "url": [f"https://example.org/{number}" for number in range(8)],
    "kana": ["くわ", "くまで", "じょうろ", "たね", "はたけ"],
    "latin": ["lopata", "leyka", "luk", "grabli", "gryadka", "grusha", "semya", "serp"],
    "plural": ["Spaten", "Harken", "Eimer", "Kannen", "Beete"],
    "ipa": ["/ˈʃpaːtn/", "/ˈhaʁkə/", "/ˈaɪmɐ/", "/ˈkanə/", "/beːt/"],
    "french": ["bêche", "râteau", "seau", "bidon", "carré"],
    "example": [
        *("Der Spaten ist neu.", "Wir haben im Schuppen noch zwei alte Harken.", "Ein Eimer fehlt."),
        *("Die Kanne steht neben der Tür.", "Im Beet wachsen seit dem Frühling nur Bohnen und Erbsen."),
    ],
    "translated": [
        *("The spade is new.", "We still have two old rakes in the shed.", "A bucket is missing."),
        *("The can stands by the door.", "Since spring only beans and peas have grown in the bed."),
    ],
    "person": ["Ana Lima", "Ana Lima", "Ana Lima", "Bo Chen", "Bo Chen"],
    "mail": [f"a{number}@example.org" for number in range(8)],
    "rare": ["", "ask whether this is still in use anywhere", "", "", ""],
    "state": ["public", "private", "public", "public", "public"],
}


def rows(entries, layout):
    cells = {"word": [word for word, _ in entries], "text": [text for _, text in entries]} | MORE
    return [[cells[name][at] for name in layout.split()] for at in range(len(entries))]


def table(folder, entries, layout, header=""):
    lines = [header] * bool(header) + [";".join(row) for row in rows(entries, layout)]
    return save(folder, "\n".join(lines) + "\n", "words.csv")


@pytest.mark.parametrize(
    ("entries", "layout", "header"),
    [
        (GERMAN, "word text", ""),
        (GERMAN, "word text", "Kata;Arti"),
        (GERMAN, "word text", "Német;Angol"),
        (GERMAN, "word text", "독일어;영어"),
        (GERMAN, "word text", "source;target"),
        (GERMAN, "word text", "Root;Meaning"),
        (GERMAN, "word text french", "Slang;Meaning;Word family"),
        (GERMAN, "word text", "term_de;term_en"),
        (GERMAN, "word text", "คำศัพท์;English word"),
        (GERMAN, "n word french text", "ID;GER;FR;EN"),
        (GERMAN, "n word pos text", "Sorsz;Tételke;Fajtája;Mitjelent"),
        (GERMAN, "uuid topic word ipa plural text url", ""),
        (GERMAN, "word example text", ""),
        (GERMAN, "word text example translated", ""),
        (GERMAN, "word text example translated", "Word;Inggris;Example;Translation"),
        (GERMAN, "word text rare", ""),
        (GERMAN, "n word text", "Entry;Kelmo;Vorni"),
        (GERMAN, "word url text", "Term;Description;Vorni"),
        (GERMAN, "word text", "My words, 2nd edition\n\nWort;Übersetzung"),
        (GERMAN, "word text", "My words\n"),
        (ENGLISH, "text word", ""),
        (ENGLISH, "slug word topic text", ""),
        (ENGLISH, "word french text", ""),
        (ENGLISH, "word text person", "Kelmo;Vorni;Dulap"),
        (ENGLISH, "n word french pos text", "№;Термін (EN);Еквівалент (FR);Частина мови;Дефініція"),
        (JAPANESE, "word kana text", ""),
        (JAPANESE, "word kana text", "単語;読み;意味"),
        (RUSSIAN, "word latin text", ""),
        (RUSSIAN, "word text", "kelmo;vorni_dulap"),
    ],
)
def test_the_headword_and_the_definition_are_found(tmp_path, entries, layout, header):
    assert pairs(table(tmp_path, entries, layout, header)) == entries


def test_the_other_columns_get_their_roles_and_the_choice_is_told(tmp_path):
    entries, report = load(table(tmp_path, GERMAN, "word ipa pos text example translated"))
    (sense,) = entries[0].senses
    assert (sense.pos, sense.heading.pronunciations[0].text) == ("noun", "/ˈʃpaːtn/")
    assert sense.whole_examples == (Example("Der Spaten ist neu.", (("mis", "The spade is new."),)),)
    assert report.notes[0].startswith("Column 1 is read as the headword, column 4 as the definition")
    assert "Line 1 is read as an entry" in report.notes[1]


def test_languages_in_the_header_are_those_of_the_entries(tmp_path):
    path = table(tmp_path, GERMAN, "word french text", "Német;Francia;Angol")
    entry = load(path)[0][0]
    assert (entry.language, entry.senses[0].glosses) == ("de", (("en", "spade"), ("fr", "bêche")))
    assert pairs(path, language="en", definition_language="fr")[0] == ("spade", "bêche")


def test_a_translation_stands_in_where_few_words_are_explained(tmp_path):
    found = pairs(table(tmp_path, GERMAN, "word text rare", "German;English;Description"))
    assert found == [GERMAN[0], ("Harke", MORE["rare"][1]), *GERMAN[2:]]


@pytest.mark.parametrize("header", ["", "Wort;Arti;Kelmo;Dulap;Vorni"])
def test_no_guess_publishes_people_or_private_rows(tmp_path, header):
    entries = load(table(tmp_path, ENGLISH, "word text state mail person", header))[0]
    public = repr(public_entries(merged(entries), Audience()))
    assert "cloche" in public and not re.search("Ana|@|dibber", public)


@pytest.mark.parametrize(
    ("entries", "layout", "header", "cause"),
    [
        (GERMAN, "word text french", "", "both column 2 and column 3 could hold the definition"),
        (ENGLISH, "topic text word", "", "both column 1 and column 3 could hold the headword"),
        (GERMAN, "word pos n", "", "no column holds what could be definitions"),
        (GERMAN, "topic word", "", "no column holds what could be definitions"),
        (GERMAN, "word text", "Term;Internal notes", "no column holds what could be definitions"),
        (GERMAN, "word uuid", "Term;Definition", "'Definition' holds ids"),
        (GERMAN, "word text mail", "", "a table of data"),
        (GERMAN, "word text n", "word1;word2;rating", "both 'word1' and 'word2'"),
        (JAPANESE, "word kana", "", "column 2 holds readings"),
    ],
)
def test_without_one_good_choice_the_table_is_refused(tmp_path, entries, layout, header, cause):
    with pytest.raises(DictembError, match=f"{cause}.*Found: .*such as.*--column word="):
        load(table(tmp_path, entries, layout, header))


def test_the_option_in_a_refusal_reads_the_table(tmp_path):
    path = table(tmp_path, GERMAN, "n word text french", "Nr;Kelmo na;Vorni ka;Dulap ka")
    with pytest.raises(DictembError) as refusal:
        load(path)
    flags = shlex.split(re.search(r"--column.*(?= \(for)", str(refusal.value))[0])
    assert pairs(path, columns=dict(flag.split("=") for flag in flags[1::2])) == GERMAN


def test_the_header_can_be_stated(tmp_path):
    path = table(tmp_path, GERMAN, "word text")
    assert pairs(path, header=1) == GERMAN[1:]
    assert pairs(table(tmp_path, GERMAN, "word text", "word;meaning"), header=0)[0] == ("word", "meaning")


def test_columns_by_number_keep_the_marks_of_the_header(tmp_path):
    path = save(tmp_path, "Kata,Arti,Private\nlumpa,keranjang,\nsekeh,menyapu,x\n", "a.csv")
    assert [sense.withheld for sense in senses(path, columns={"word": 1, "definition": 2})] == [(), ("*",)]


@pytest.mark.parametrize("first", [("word", "Wort"), ("German", "Deutsch"), ("example", "Beispiel")])
def test_an_entry_that_looks_like_a_name_is_no_header(tmp_path, first):
    entries = [first, *((text, word) for word, text in GERMAN)]
    assert pairs(table(tmp_path, entries, "word text")) == entries


def test_a_gloss_may_start_with_its_part_of_speech(tmp_path):
    entries = [
        ("spade", "n. 铲子"),
        ("dig", "v. 挖"),
        ("rake", "n. 耙子"),
        ("wet", "adj. 湿的"),
        ("rake", "n. 耙子"),
    ]
    assert pairs(table(tmp_path, entries, "word text")) == entries


@pytest.mark.parametrize("header", ["", "word,definition\n"])
def test_commas_in_a_text_without_quotes(tmp_path, header):
    entries = [(word, f"{text}, of iron, for gardens") for word, text in GERMAN[:3]] + GERMAN[3:]
    assert pairs(save(tmp_path, header + "".join(f"{a},{b}\n" for a, b in entries), "a.csv")) == entries


@pytest.mark.parametrize("spilled", [" red in colour.", '" red in colour."'])
def test_a_stray_comma_is_reported_after_a_spreadsheet_made_room_for_it(tmp_path, spilled):
    entries, report = load(save(tmp_path, f"Term,Definition,\ncat,A pet.,\nfox,A wild dog,{spilled}\n"))
    assert (len(entries), [(each.word, each.place.line) for each in report.unread]) == (1, [("fox", 3)])


def test_two_stray_quotes_do_not_make_one_entry_of_many(tmp_path):
    content = 'word,definition\nditto,"\ncat,a pet\ndog,a friend\nfox,a hunter\ninch,as in 5"\n'
    entries, report = load(save(tmp_path, content))
    assert [entry.word for entry in entries] == ["cat", "dog", "fox", "inch"]
    assert list(skips(report).values()) == [[2]]


def test_sheets_are_chosen_by_what_they_hold(tmp_path):
    words = [(f"{word}{'e' * more}", f"{text}{'s' * more}") for word, text in GERMAN for more in range(4)]
    about = [("Name", "Description"), ("Words", "Those of our garden")]
    book = workbook(About=about, One=[("Német", "Angol"), *words[:10]], Two=[("Német", "Angol"), *words[10:]])
    assert pairs(save(tmp_path, book_bytes(book))) == words


RECORDS = [{"kelmo": word, "vorni": text} for word, text in GERMAN]
TABLE = [["Kata", "Kelas kata", "Arti"], *rows(GERMAN, "word pos text")]


@pytest.mark.parametrize(
    "value",
    [
        RECORDS,
        {"title": "Ours", "description": "Garden words", "terminos": RECORDS},
        {"estado": "nuevo", "unos": RECORDS[:3], "otros": RECORDS[3:]},
        {"_explicacion": "Cada término con su traducción.", "terminos": dict(GERMAN)},
        {
            "meta": {"title": "Ours", "version": "2", "by": "us"},
            "sozluk": dict(GERMAN * 2) | {"_comment": "x"},
        },
        [{"categoria": "Huerto", "terminos": RECORDS}],
        [{"de": word, "id": text} for word, text in GERMAN],
        [{"kata": word, "makna": [{"kelas": "n", "isi": text}]} for word, text in GERMAN],
        [{word: text} for word, text in GERMAN],
        {word: {"kelas": "n", "arti": text} for word, text in GERMAN},
        {str(number): record for number, record in enumerate(RECORDS)},
        TABLE,
        TABLE[1:],
        {"columns": TABLE[0], "index": [0, 1, 2, 3, 4], "data": TABLE[1:]},
        {"word": [word for word, _ in GERMAN], "meaning": [text for _, text in GERMAN]},
        {name: {str(at): pair[side] for at, pair in enumerate(GERMAN)} for side, name in enumerate("ab")},
    ],
)
def test_json_with_any_keys(tmp_path, value):
    entries, report = load(save(tmp_path, json.dumps(value), "a.json"))
    assert ([(e.word, s.definition) for e in entries for s in e.senses], report.unread) == (GERMAN, [])


@pytest.mark.parametrize(
    ("value", "cause"),
    [
        ({word: number for number, (word, _) in enumerate(GERMAN)}, "the keys stand for numbers"),
        (
            {"Tools": [word for word, _ in GERMAN] * 4, "Beds": ["Beet"] * 12},
            "'Tools' holds a list of 20 words",
        ),
        ([{"a": word, "b": text, "c": text[::-1]} for word, text in GERMAN], "both 'b' and 'c'"),
    ],
)
def test_json_that_is_no_dictionary_is_refused(tmp_path, value, cause):
    with pytest.raises(DictembError, match=cause):
        load(save(tmp_path, json.dumps(value), "a.json"))


def test_lists_of_one_shape_under_the_headwords_are_rows(tmp_path):
    words = [(f"{word}{'e' * more}", f"{text}{'s' * more}") for word, text in GERMAN for more in range(3)]
    assert pairs(save(tmp_path, json.dumps({word: ["noun", text] for word, text in words}))) == words
    two_senses = {word: [text, text[::-1]] for word, text in words}
    assert len(pairs(save(tmp_path, json.dumps(two_senses)))) == 2 * len(words)


def test_the_first_record_does_not_settle_the_language(tmp_path):
    records = [{"term": word, "def": {"en": text, "fr": "x"}} for word, text in GERMAN]
    del records[0]["def"]["en"]
    assert pairs(save(tmp_path, json.dumps(records)))[1:] == GERMAN[1:]


def test_sentences_in_a_csv_file_are_not_split_at_their_commas(tmp_path):
    entries = [(word, text.replace(" that", ", which, they say,")) for word, text in ENGLISH]
    assert pairs(save(tmp_path, "".join(f"- **{a}**: {b}\n" for a, b in entries), "a.csv")) == entries


def test_keys_that_stand_for_comments_are_no_headwords(tmp_path):
    content = json.dumps({"_comentario_uno": "--- Tools ---", "__init__": "a method", "_exit": "a call"})
    assert pairs(save(tmp_path, content)) == [("__init__", "a method"), ("_exit", "a call")]


def test_an_example_may_be_given_by_language(tmp_path):
    record = {"word": "Beet", "meaning": "bed", "examples": [{"de": "Im Beet.", "en": "In the bed."}]}
    (sense,) = senses(save(tmp_path, json.dumps([record])))
    assert sense.whole_examples == (Example("Im Beet.", (("en", "In the bed."),)),)


def test_one_misplaced_key_is_reported_by_its_line(tmp_path):
    record = "- en:\n    term: {0}\n    def: {1}\n"
    content = (
        "".join(record.format(*pair) for pair in GERMAN[:2]) + "  def: stray\n" + record.format(*GERMAN[2])
    )
    path = save(tmp_path, content, "a.yml")
    assert (pairs(path), list(skips(load(path)[1]).values())) == (GERMAN[:3], [[7]])


@pytest.mark.parametrize(
    ("name", "content"),
    [
        (
            "a.csv",
            '"#name","Garden"\n"#sourceLang","English"\n"#targetLang","German"\ndibber,Holz,dibble\ntrug,Korb',
        ),
        (
            "a.json",
            '{"##name": "G", "##sourceLang": "English", "##targetLang": "German", '
            '"dibber|dibble": "Holz", "trug": "Korb", "": ""}',
        ),
    ],
)
def test_what_pyglossary_writes(tmp_path, name, content):
    (dibber, trug), report = load(save(tmp_path, content, name))
    assert (dibber.word, dibber.forms, dibber.language, trug.senses[0].language) == (
        "dibber",
        ("dibble",),
        "en",
        "de",
    )
    assert not report.unread


def test_an_anki_deck_with_keys_comments_and_media(tmp_path):
    notes = [
        f"Garden,{word}[sound:{word}.mp3],key-{at},noun,{text},tools\n"
        for at, (word, text) in enumerate(GERMAN)
    ]
    path = save(
        tmp_path, "#separator:comma\n#deck column:1\n#tags column:6\n" + "# check, later\n".join(notes)
    )
    sense = senses(path)[0]
    assert (pairs(path), sense.pos, sense.tags) == (GERMAN, "noun", ("tools",))
    assert sense.heading.pronunciations[0].sounds[0].path == "Spaten.mp3"
