"""Files past each stated limit, with the words that the refusal must hold."""

import gzip
import io
import zipfile

from dictemb.dictionaries.limits import MAX_ELEMENTS, MAX_RECORD, MB
from tests.dictionaries.support import as_xlsx, book_bytes, workbook

LONG = MAX_RECORD + 2 * MB
DEEP = 50_000


def _workbook_bomb():
    stream = io.BytesIO(as_xlsx([("a", "b")]))
    with zipfile.ZipFile(stream, "a", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("xl/padding.xml", b" " * (40 * MB))
    return stream.getvalue()


def _entity_bomb():
    levels = "".join(f'<!ENTITY e{n + 1} "{f"&e{n};" * 10}">' for n in range(10))
    return f'<!DOCTYPE TEI [<!ENTITY e0 "{"ha" * 50}">{levels}]><TEI><entry>&e10;</entry></TEI>'


def _stray_cell():
    book = workbook(terms=[("word", "definition"), ("a", "b")])
    book["terms"]["XFD1048576"] = "x"
    return book_bytes(book)


OVERSIZED = {
    "headword": (lambda: "word,definition\n" + "x" * 100_000 + ",a", "line 2.*100,000 characters.*1,000"),
    "form": (lambda: "\\lx a\n\\de b\n\\va " + "x" * 1001, "line 1.*1,001 characters.*1,000"),
    "stray cell": (_stray_cell, "XFD and row 1,048,576.*30,000,000 cells"),
    "line": (lambda: "word,definition\na," + "x" * LONG, "line 2.*16 MB"),
    "quoted cell": (lambda: 'word,definition\na,"' + ("x" * 1023 + "\n") * (LONG // 1024), "line 2.*16 MB"),
    "JSON value": (lambda: '[{"word": "a", "definition": "' + "x" * LONG + '"}]', "16 MB"),
    "MDF field": (lambda: "\\lx a\n\\de " + ("x" * 1023 + "\n") * (LONG // 1024), "line 2.*16 MB"),
    "XML text": (lambda: "<TEI><entry>" + "x" * LONG + "</entry></TEI>", "16 MB"),
    "XML attribute": (lambda: '<TEI><entry n="' + "x" * LONG + '"/></TEI>', "16 MB"),
    "XML elements": (lambda: "<TEI><entry>" + "<a/>" * (MAX_ELEMENTS + 1), "250,000 elements"),
    "JSON nesting": (lambda: "[" * DEEP + "]" * DEEP, "200 levels"),
    "late JSON nesting": (lambda: '[["a", "b"],' + " " * MB + "[" * DEEP, "200 levels"),
    "JSON Lines nesting": (
        lambda: '{"word": "a"}\n{"word": ' + "[" * 300 + "]" * 300 + "}",
        "line 2.*200 levels",
    ),
    "XML nesting": (lambda: "<TEI><entry>" + "<sense>" * DEEP, "200 levels"),
    "XML entities": (_entity_bomb, "amplification|16 MB"),
    "gzip bomb": (
        lambda: gzip.compress("word,definition\né,e".encode()) + gzip.compress(b"\n" * 4 * MB) * 250,
        "200 times its size",
    ),
    "workbook bomb": (_workbook_bomb, "200 times its size"),
}
