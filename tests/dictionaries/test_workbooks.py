import io
import os
import zipfile

import pytest

from dictemb.dictionaries.source import Source, fingerprint
from dictemb.errors import DictembError
from tests.dictionaries.support import CASES, as_xlsx, book_bytes, load, pairs, save, senses, workbook

HEADER = ("word", "definition")
TWO = [("apple", "a fruit"), ("boat", "a vessel")]


@pytest.mark.parametrize("name", ["strict", "sheet-per-letter"])
def test_a_workbook_is_read_whole(name):
    assert pairs(CASES / f"{name}.xlsx") == TWO


def test_sheets_may_differ_in_their_other_columns(tmp_path):
    sheets = {"About": [("By", "us")], "A": [("Term", "Meaning"), TWO[0]], "Q": []}
    sheets["B"] = [("B",), ("tag", "term ", "meaning"), ("sea", *TWO[1])]
    path = save(tmp_path, book_bytes(workbook(**sheets)))
    assert (pairs(path), senses(path)[1].tags) == (TWO, ("sea",))
    assert "'A', 'B', and not 'About'" in load(path)[1].notes[0]


def test_a_merged_block_counts_for_each_of_its_rows():
    assert pairs(CASES / "merged-block.xlsx") == [("bank", "a shore"), ("bank", "a lender")]


def test_rows_that_share_headword_and_definition_are_one_sense(tmp_path):
    book = workbook(
        terms=[(*HEADER, "tags"), (None, None, "(any)"), ("bank", "a shore", "river"), (None, None, "sea")]
    )
    for cells in ("A1:A2", "B1:B2", "A3:A4", "B3:B4"):
        book["terms"].merge_cells(cells)
    assert [(s.definition, s.tags) for s in senses(save(tmp_path, book_bytes(book)))] == [
        ("a shore", ("river", "sea"))
    ]


def test_a_line_break_as_excel_escapes_it(tmp_path):
    assert pairs(save(tmp_path, as_xlsx([("apple", "a_x000D_\nfruit")]))) == TWO[:1]


@pytest.mark.parametrize(("suffix", "agent"), [("ods", "007"), ("xls", "7")])
def test_a_merged_headword_as_libreoffice_saves_it(suffix, agent):
    assert pairs(CASES / f"merged.{suffix}") == [
        ("bank", "edge of a river"),
        ("bank", "a place for money"),
        (agent, "a secret agent"),
        ("cat", "an animal"),
    ]


def as_ods(*rows):
    with zipfile.ZipFile(stream := io.BytesIO(), "w") as archive:
        archive.writestr("mimetype", "application/vnd.oasis.opendocument.spreadsheet")
        archive.writestr("META-INF/manifest.xml", "<manifest:manifest/>")
        archive.writestr("content.xml", f'<x><table:table table:name="A">{"".join(rows)}</table:table></x>')
    return stream.getvalue()


def ods_row(*cells, times=1):
    return f'<table:table-row table:number-rows-repeated="{times}">{"".join(cells)}</table:table-row>'


def ods_cell(text, rows=1):
    attributes = f'office:value-type="string" table:number-rows-spanned="{rows}"'
    return f"<table:table-cell {attributes}><text:p>{text}</text:p></table:table-cell>"


def ods_gap(columns):
    return f'<table:table-cell table:number-columns-repeated="{columns}"/>'


def test_a_merged_cell_keeps_its_place_after_empty_rows_and_columns_of_an_ods(tmp_path):
    content = as_ods(
        ods_row(ods_gap(2), *map(ods_cell, HEADER)),
        ods_row(ods_gap(4), times=3),
        ods_row(ods_gap(2), ods_cell("bank", rows=2), ods_cell("a shore")),
        ods_row(ods_gap(2), "<table:covered-table-cell/>", ods_cell("a lender")),
    )
    assert pairs(save(tmp_path, content)) == [("bank", "a shore"), ("bank", "a lender")]


def test_a_stray_cell_far_out_in_an_ods_is_named(tmp_path):
    rows = [ods_row(*map(ods_cell, row)) for row in (HEADER, *TWO)]
    content = as_ods(*rows, ods_row(ods_gap(1), times=99_996), ods_row(ods_gap(701), ods_cell("x")))
    with pytest.raises(DictembError, match="as far as column ZZ and row 100,000"):
        load(save(tmp_path, content))


def test_a_workbook_that_excel_has_open(tmp_path):
    (folder := tmp_path / "Meus glossários").mkdir()
    path, lock = save(folder, as_xlsx(TWO), "ação (2).xlsx"), save(folder, b"\x03Ann", "~$ação (2).xlsx")
    assert pairs(path) == TWO
    assert "as it was last saved" in load(path)[1].notes[0]
    with pytest.raises(DictembError, match=r"lock file.*beside ação \(2\)\.xlsx"):
        load(lock)


@pytest.mark.skipif(os.name == "nt", reason="Windows opens files by another call")
@pytest.mark.parametrize("use", [load, lambda path: fingerprint(Source(path))])
def test_a_sharing_violation_is_explained(tmp_path, monkeypatch, use):
    def refuse(*_):
        raise PermissionError(13, "Permission denied")

    path = save(tmp_path, as_xlsx(TWO), "terms.xlsx")
    save(tmp_path, b"", ".~lock.terms.xlsx#")
    with monkeypatch.context() as patch, pytest.raises(DictembError, match=r"terms\.xlsx.*Close it in Excel"):
        patch.setattr(os, "open", refuse)
        use(path)


def test_a_path_without_its_suffix_gets_a_suggestion(tmp_path):
    save(tmp_path, as_xlsx(TWO), "glossa\u0301rio.xlsx")
    with pytest.raises(DictembError, match=r"Did you mean .*glossa\u0301rio\.xlsx"):
        load(tmp_path / "glossário")
