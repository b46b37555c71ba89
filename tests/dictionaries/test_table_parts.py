"""The whole entry from a table or a record, and the marks that withhold it."""

import json

import pytest

from dictemb.dictionaries.entry import Example, Media, Note, Place, Pronunciation, Variant, to_record
from dictemb.dictionaries.merging import merged
from dictemb.dictionaries.reading import Reading
from dictemb.dictionaries.report import Report
from dictemb.dictionaries.source import Source
from dictemb.dictionaries.tabular.records import RecordReader
from dictemb.project.public import Audience, public_entries
from tests.dictionaries.support import book_bytes, load, save, senses, workbook

WHOLE = (
    "Word,IPA,Audio,Definition,Example,Example translation,Image,Caption,Etymology,Scientific name,Usage,"
    "Checked by,Private\n"
    "kelmo,ˈkɛlmo,kelmo.mp3,a gourd,Kelmo na.,It is a gourd.,k.png,A ripe one,From kel.,Lagenaria,"
    "archaic,Ana,\n"
    "vorni,,,a rite,,,,,,,,,yes\n"
)


def published(path):
    return public_entries(merged(load(path)[0]), Audience())


def test_every_column_has_its_place(tmp_path):
    sense = senses(save(tmp_path, WHOLE), definition_language="en")[0]
    assert sense.heading.pronunciations == (Pronunciation("ˈkɛlmo", (Media("kelmo.mp3"),)),)
    assert sense.whole_examples == (Example("Kelmo na.", (("en", "It is a gourd."),)),)
    assert sense.pictures == (Media("k.png", "A ripe one"),)
    assert (sense.heading.etymology, sense.scientific_name) == ("From kel.", "Lagenaria")
    assert (sense.labels, sense.notes, sense.place) == (("archaic",), (Note("Checked by", "Ana"),), Place(2))


def test_printed_entries_read_back_whole(tmp_path):
    entries = load(save(tmp_path, WHOLE))[0]
    path = save(tmp_path, "".join(json.dumps(to_record(entry)) + "\n" for entry in entries), "again.jsonl")
    assert load(path)[0] == entries
    assert [entry.word for entry in published(path)] == ["kelmo"]


def test_each_translation_goes_with_its_own_example(tmp_path):
    header = "Word,Meaning,Example 1,Example 2,Example 1 (English),Example 2 (English)"
    (sense,) = senses(save(tmp_path, f"{header}\nkelmo,a pot,Kelmo na.,Kelmo ka.,It is a pot.,\n"))
    assert sense.whole_examples == (Example("Kelmo na.", (("en", "It is a pot."),)), Example("Kelmo ka."))


def test_status_and_terms_that_are_not_to_be_used(tmp_path):
    content = (
        "Term,Definition,Status,Do not use,German\n"
        "allowlist,Those who may connect.,preferred,whitelist; goodlist,Zulassungsliste\n"
        "greenlist,An old register.,Deprecated,,\n"
        "redlist,Another.,,x,\n"
        "greylist,,,,Grauliste\n"
    )
    (allow, green, red), report = load(save(tmp_path, content), language="en")
    assert allow.variants == (
        Variant("whitelist", status="forbidden"),
        Variant("goodlist", status="forbidden"),
    )
    assert [e.senses[0].status for e in (allow, green, red)] == ["preferred", "deprecated", "forbidden"]
    assert ("de", "Zulassungsliste") in allow.senses[0].glosses
    assert [(each.word, each.place.line) for each in report.unread] == [("greylist", 5)]


@pytest.mark.parametrize(
    ("name", "shown", "withheld"),
    [
        ("Private", ["", "no", "FALSE", "0"], ["yes", "x", "ask Ana", "?"]),
        ("Do not publish", ["", "No"], ["Y", "Main Dictionary"]),
        ("Don't publish", [""], ["x"]),
        ("is_draft", ["false"], ["true"]),
        ("Hide from website (y/n)", ["n"], ["y"]),
        ("Publish?", ["yes", "x", "TRUE", "✓"], ["", "no", "later", "not yet"]),
        ("Visibility", ["Public"], ["", "internal", "members"]),
        ("Status", ["", "approved", "Completed"], ["Draft", "private", "Do not publish", "unpublished"]),
    ],
)
def test_a_row_is_published_only_where_its_mark_plainly_allows_it(tmp_path, name, shown, withheld):
    rows = [f"shown{at},a,{value}\n" for at, value in enumerate(shown)]
    rows += [f"secret{at},b,{value}\n" for at, value in enumerate(withheld)]
    path = save(tmp_path, f"Word,Meaning,{name}\n{''.join(rows)}")
    assert [entry.word for entry in published(path)] == [f"shown{at}" for at in range(len(shown))]


def test_a_mark_holds_for_nested_senses_and_examples(tmp_path):
    examples = [{"text": "SECRET", "private": True}, {"text": "Shown."}]
    records = [
        {"word": "kelmo", "private": True, "senses": [{"definition": "SECRET", "private": False}]},
        {
            "word": "vorni",
            "senses": [{"definition": "SECRET", "draft": 1}, {"gloss": "x", "examples": examples}],
        },
    ]
    (entry,) = published(save(tmp_path, json.dumps(records)))
    assert "SECRET" not in repr(entry) and entry.senses[0].examples == ("Shown.",)


@pytest.mark.parametrize(
    "name", ["Author", "E-mail", "Internal notes", "Example (internal)", "Draft definition", "Anything else"]
)
def test_other_columns_are_kept_and_private(tmp_path, name):
    path = save(tmp_path, f"Word,Meaning,{name}\nkelmo,a pot,SECRET\n")
    assert "SECRET" in repr(load(path)[0])
    (entry,) = published(path)
    assert "SECRET" not in repr(entry)


def test_a_sense_knows_its_sheet_and_row(tmp_path):
    header = ("word", "definition")
    path = save(tmp_path, book_bytes(workbook(A=[header, ("ant", "x")], B=[(), header, ("bee", "y")])))
    assert [sense.place for sense in senses(path)] == [Place(2, sheet="A"), Place(3, sheet="B")]


def test_front_matter_gives_the_parts_of_a_page(tmp_path):
    reader = RecordReader(Reading(Source(tmp_path), Report()))
    keys = {"title": "Kiln", "description": "An oven", "tags": ["clay"], "draft": True}
    (entry,) = reader.page(1, keys, "kiln-page", "An oven for pots.", references=["Slip, runny"])
    (sense,) = entry.senses
    assert (entry.word, sense.definition, sense.tags) == ("Kiln", "An oven for pots.", ("clay",))
    assert (sense.references, sense.withheld) == (("Slip, runny",), ("*",))
