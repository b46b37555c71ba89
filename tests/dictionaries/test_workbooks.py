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


def test_libreoffices_own_format(tmp_path):
    cell = '<table:table-cell office:value-type="string"><text:p>{}</text:p></table:table-cell>'
    rows = "".join(f"<table:table-row>{(cell * 2).format(*row)}</table:table-row>" for row in (HEADER, *TWO))
    with zipfile.ZipFile(stream := io.BytesIO(), "w") as archive:
        archive.writestr("mimetype", "application/vnd.oasis.opendocument.spreadsheet")
        archive.writestr("META-INF/manifest.xml", "<manifest:manifest/>")
        archive.writestr("content.xml", f'<x><table:table table:name="A">{rows}</table:table></x>')
    assert pairs(save(tmp_path, stream.getvalue())) == TWO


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
