import datetime

import pytest

from dictemb.errors import DictembError
from tests.dictionaries.support import FILES, as_csv, book_bytes, load, pairs, save, skips, workbook

ROWS = [("pão", "alimento de farinha, água e sal"), ("maçã", "fruto da macieira; é doce")]
CLEAN = as_csv(ROWS)


def test_a_glossary_keeps_its_columns_and_its_odd_headwords():
    entries, report = load(FILES / "glossary.csv")
    assert [entry.word for entry in entries] == ["sauté", "crème fraîche", "007", "NaN", "sauté"]
    (sense,) = entries[0].senses
    assert (sense.examples, sense.tags) == (("Sauté the leeks.",), ("technique", "French"))
    assert (entries[0].language, sense.language, sense.source) == (None, None, "file")
    assert report.columns == {
        "word": "Term",
        "definition": "Definition",
        "examples": "Example",
        "tags": "Tags",
    }
    assert report.summary() == []


@pytest.mark.parametrize(
    "content",
    [
        *(as_csv(ROWS, delimiter=separator) for separator in ";\t|"),
        *(
            CLEAN.encode(name)
            for name in ("utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252")
        ),
        CLEAN.replace("\r\n", "\r"),
        CLEAN.replace("word,definition", " HEADWORD , Meaning(s)"),
        CLEAN.replace("word,definition", "Termo (pt),Definição:"),
        CLEAN.replace("\r\n", ",\r\n,,\r\n\r\n"),
        CLEAN.replace("farinha, ", "farinha,\r\n"),
        CLEAN.replace("ã", "a\u0303").replace(" e ", "\u00a0e  "),
        "sep=,\nMy glossary, 2nd edition, draft\n\n" + CLEAN,
        "Glossário;;\n" + as_csv(ROWS, delimiter=";"),
    ],
)
def test_a_table_as_people_save_it_reads_like_a_clean_one(tmp_path, content):
    assert pairs(save(tmp_path, content)) == ROWS


def test_a_code_page_is_found_after_a_long_stretch_of_ascii(tmp_path):
    content = as_csv([("filler", "x" * 100_000)] * 12 + ROWS).encode("cp1252")
    entries, report = load(save(tmp_path, content))
    assert entries[-1].word == "maçã"
    assert "cp1252" in report.notes[0]


def test_bytes_that_do_not_decode_are_located(tmp_path):
    with pytest.raises(DictembError, match=r"line 2.*not valid utf-8.*dictionary\.encoding"):
        load(save(tmp_path, CLEAN.encode("cp1252")), encoding="utf-8")


def test_malformed_rows_cost_only_themselves_and_are_reported(tmp_path):
    content = (
        'word,definition\na,"never closed\nb,two\nc,one, too many\n,no word\nd,\ne,"five"\nword,definition\n'
    )
    entries, report = load(save(tmp_path, content))
    assert [entry.word for entry in entries] == ["b", "e"]
    assert list(skips(report).values()) == [[2], [4], [5], [6], [8]]
    assert report.summary()[0] == "Skipped 1: row with a quote that is not closed (line 2)"


def test_quotes_in_a_tsv_file_may_be_plain_text(tmp_path):
    content = 'word\tdefinition\ninch\t" as in 5\nso-called\t"named" so\ncat\ta pet\n'
    assert pairs(save(tmp_path, content)) == [
        ("inch", '" as in 5'),
        ("so-called", '"named" so'),
        ("cat", "a pet"),
    ]


@pytest.mark.parametrize(
    ("header", "message"),
    [
        ("word,gloss (short),gloss (long)", r"both 'gloss \(short\)' and"),
        ("word,term,definition", "both 'word' and 'term'"),
    ],
)
def test_an_unclear_header_is_refused_with_the_columns_and_the_option(tmp_path, header, message):
    with pytest.raises(DictembError, match=message):
        load(save(tmp_path, f"{header}\ncat,a pet\n"))


def test_columns_can_be_named(tmp_path):
    path = save(tmp_path, "word,Vocábulo,Sentido\nno,gato,um felino\n")
    assert pairs(path, columns={"word": "VOCÁBULO", "definition": "sentido", "tags": None}) == [
        ("gato", "um felino")
    ]
    with pytest.raises(DictembError, match="no column 'Área'"):
        load(path, columns={"definition": "Sentido", "tags": "Área"})
    with pytest.raises(DictembError, match=r"columns\.wrod is not known"):
        load(path, columns={"wrod": "Sentido"})


@pytest.mark.parametrize("header", ["", "word\tdescription\n"])
def test_columns_by_number_lose_no_row(tmp_path, header):
    path = save(tmp_path, header + "cat\tsmall, tame, furry\ndog\tloyal, loud\n")
    assert pairs(path, columns={"word": 1, "definition": 2}) == [
        ("cat", "small, tame, furry"),
        ("dog", "loyal, loud"),
    ]


def test_numbered_columns_are_several_senses(tmp_path):
    path = save(tmp_path, "word,Meaning 1,Meaning 2\nbank,a shore,a lender\ncat,a pet,\n")
    assert pairs(path) == [("bank", "a shore"), ("bank", "a lender"), ("cat", "a pet")]
    assert load(path)[1].summary() == []


def test_a_workbook_gives_what_its_cells_show(tmp_path):
    rows = [("My terms",), (), (None, "Term", "Definition"), (None, 7, "a spy"), (None, True, "not false")]
    rows += [(None, datetime.date(2001, 9, 11), "a day"), (None, "bank", "a shore"), (None, None, "a lender")]
    book = workbook(about=[("Made by us",)], terms=[*rows, (None, "#NAME?", "lost", "a remark")])
    book["terms"]["B4"].number_format = "000"
    book["terms"].merge_cells("B7:B8")
    entries, report = load(save(tmp_path, book_bytes(book)))
    assert [entry.word for entry in entries] == ["007", "true", "2001-09-11", "bank", "bank"]
    assert skips(report) == {"record without a headword": [9]}


def test_of_two_fitting_sheets_the_user_picks_one(tmp_path):
    nouns, verbs = [("word", "definition"), ("cat", "a pet")], [("term", "gloss"), ("go", "move")]
    path = save(tmp_path, book_bytes(workbook(Nouns=nouns, Verbs=verbs)))
    for options in ({}, {"sheet": "Adverbs"}):
        with pytest.raises(DictembError, match=r"'Nouns', 'Verbs'.*dictionary\.sheet"):
            load(path, **options)
    assert pairs(path, sheet="verbs") == pairs(path, sheet=2) == [("go", "move")]
