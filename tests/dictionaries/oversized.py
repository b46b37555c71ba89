"""Files past each stated limit, with the words that the refusal must hold."""

import gzip
import io
import zipfile

from dictemb.dictionaries.limits import MAX_ELEMENTS, MAX_RECORD, MB
from tests.dictionaries.support import as_xlsx, book_bytes, workbook
from tests.dictionaries.writers import pages, stardict, word

LONG = MAX_RECORD + 2 * MB
DEEP = 50_000


def _workbook_bomb():
    stream = io.BytesIO(as_xlsx([("a", "b")]))
    with zipfile.ZipFile(stream, "a", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("xl/padding.xml", b" " * (40 * MB))
    return stream.getvalue()


def _zipped(members):
    stream = io.BytesIO()
    with zipfile.ZipFile(stream, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in members.items():
            archive.writestr(name, content)
    return stream.getvalue()


def _entity_bomb():
    levels = "".join(f'<!ENTITY e{n + 1} "{f"&e{n};" * 10}">' for n in range(10))
    return f'<!DOCTYPE TEI [<!ENTITY e0 "{"ha" * 50}">{levels}]><TEI><entry>&e10;</entry></TEI>'


def _stray_cell():
    book = workbook(terms=[("word", "definition"), ("a", "b")])
    book["terms"]["XFD1048576"] = "x"
    return book_bytes(book)


def _alias_bomb():
    return "a0: &a0 [x]\n" + "".join(f"a{n + 1}: &a{n + 1} [{f'*a{n}, ' * 10}]\n" for n in range(10))


def _lines():
    return (" " + "x" * 1022 + "\n") * (LONG // 1024)


def _long_article():
    stream = io.BytesIO()
    with zipfile.ZipFile(stream, "w") as archive:
        for name, content in (stardict([("a", "b")]) | {"pots.idx": b"a\0\0\0\0\0\x7f\0\0\0"}).items():
            archive.writestr(name, content)
    return stream.getvalue()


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
    "YAML aliases": (_alias_bomb, "aliases.*10 times"),
    "YAML nesting": (lambda: "a: " + "[" * DEEP, "200 levels"),
    "YAML nesting by alias": (
        lambda: "a: &a " + "[" * 150 + "]" * 150 + "\nb: " + "[" * 150 + "*a]",
        "200 levels",
    ),
    "YAML value": (lambda: "a: |\n" + _lines(), "16 MB"),
    "Markdown nesting": (lambda: "**a**: b\n" + ">" * DEEP + " c", "200 levels"),
    "Markdown paragraph": (lambda: "**a**: " + "[b " * DEEP, "50,000 characters"),
    "MyST nesting": (
        lambda: "**a**: b\n" + "".join(":" * n + "{note}\n" for n in range(900, 3, -1)),
        "200 levels",
    ),
    "HTML nesting": (lambda: "<html>" + "<div>" * DEEP, "200 levels"),
    "HTML text": (lambda: "<html><p>" + _lines(), "16 MB"),
    "reST nesting": (lambda: ".. _a:\n\n" + "- " * 5000 + "a", "about 100 levels"),
    "reST paragraph": (lambda: ".. _a:\n\n" + "a *b\n" * DEEP, "50,000 characters"),
    "LaTeX nesting": (lambda: "\\newacronym{a}{b}" + "{" * DEEP + "}" * DEEP, "about 100 levels"),
    "LaTeX text": (lambda: "\\newacronym{a}{b}{c}\n" + "x " * DEEP, "50,000 characters"),
    "plain text line": (lambda: "a - b\nc - d\ne - " + "x" * LONG, "line 3.*16 MB"),
    "docx nesting": (
        lambda: _zipped(word([("a", "</w:t>" + "<w:smartTag>" * 300 + "</w:smartTag>" * 300 + "<w:t>")])),
        "Word document|200 levels",
    ),
    "docx bomb": (
        lambda: _zipped(word([("a", "b")]) | {"word/a.xml": b" " * (40 * MB)}),
        "200 times its size",
    ),
    "folder bomb": (lambda: _zipped(pages([("a", " " * 9 * MB)] * 2)), "200 times its size"),
    "Yomitan nesting": (lambda: '[["a", "", "", "", 0, ' + "[" * DEEP + "]" * DEEP + "]]", "200 levels"),
    "Turtle nesting": (lambda: "@prefix : <urn:> .\n:a :b " + "[ :b " * DEEP, "150 levels"),
    "Turtle prefix": (lambda: "@prefix : <urn:" + "x" * DEEP + "> .\n" + ":a :b :c .\n" * DEEP, "2,000 char"),
    "Turtle base": (lambda: "@base <urn:/" + "x" * DEEP + "/> .\n" + "<a> <b> <c> .\n" * DEEP, "2,000 char"),
    "RDF/XML entities": (lambda: _entity_bomb().replace("TEI", "RDF"), "amplification|16 MB"),
    "OBO stanza": (lambda: "[Term]\n" + _lines().replace(" ", "a:"), "line 1.*16 MB"),
    "StarDict article": (_long_article, "16 MB"),
    "gzip bomb": (
        lambda: gzip.compress("word,definition\né,e".encode()) + gzip.compress(b"\n" * 4 * MB) * 250,
        "200 times its size",
    ),
    "workbook bomb": (_workbook_bomb, "200 times its size"),
}
