"""Word's docx as the one tree. A paragraph's number stands for its line."""

import io
import re
import zipfile
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import docx
from docx.opc.exceptions import OpcError
from docx.oxml.ns import qn
from lxml import etree

from dictemb.dictionaries import limits
from dictemb.dictionaries.documents.tree import Block, Builder, Document
from dictemb.dictionaries.io import streams
from dictemb.dictionaries.io.files import open_file
from dictemb.errors import DictembError

_VALUE = qn("w:val")
_WRAPPERS = {qn(f"w:{name}") for name in ("sdt", "sdtContent", "ins", "moveTo", "smartTag", "customXml")}
_HEADING = re.compile(r"heading (\d)|(title)")
_UNSEEN = re.compile(r"toc.*|source code|html preformatted|table of figures|index \d")
_SIGNS = {qn("w:tab"): "\t", qn("w:noBreakHyphen"): "-"}


def parse(path: Path) -> Document:
    with open_file(path) as stream:
        content = io.BytesIO(stream.read())
    try:
        size = sum(member.file_size for member in zipfile.ZipFile(content).infolist())
        limits.check_expansion(path, len(content.getvalue()), size, limits.MAX_WORKBOOK)
        file = docx.Document(content)
        body, styles = file.element.body, file.styles.element
    except DictembError:
        raise
    except (*streams.DAMAGE, OpcError, etree.LxmlError, KeyError, AttributeError, TypeError) as error:
        raise DictembError(
            f"{path} cannot be opened as a Word document ({error}). Save it again from Word, as docx."
        ) from None
    builder = Builder(path)
    builder.line = 0
    _Walker(builder, styles).blocks(() if body is None else body)
    return builder.finished()


def _children(parent: Any) -> Iterator[Any]:
    """As with all changes accepted."""
    for child in parent:
        yield from _children(child) if child.tag in _WRAPPERS else (child,)


def _find(element: Any, *names: str) -> Any:
    for name in names:
        element = None if element is None else element.find(qn(f"w:{name}"))
    return element


def _value(element: Any, *names: str) -> str | None:
    """A switch such as <w:b/> is on if it has no value."""
    found = _find(element, *names)
    return None if found is None else found.get(_VALUE, "1")


def _number(text: str | None) -> int:
    return int(text[:9]) if text and text[:9].isdecimal() else 0


class _Walker:
    def __init__(self, builder: Builder, styles: Any) -> None:
        self._builder = builder
        self._styles = {style.get(qn("w:styleId")): style for style in styles.iterchildren(qn("w:style"))}
        self._known: dict[tuple[str | None, ...], str | None] = {}

    def blocks(self, parent: Any) -> None:
        for child in _children(parent):
            if child.tag == qn("w:p"):
                self._paragraph(child)
            elif child.tag == qn("w:tbl"):
                self._table(child)
            elif child.tag == qn("w:bookmarkStart"):
                self._builder.anchor(child.get(qn("w:name"), ""))

    def _styled(self, style: str | None, *names: str) -> str | None:
        """A style's property, or that of the styles that it is based on."""
        if (key := (style, *names)) not in self._known:
            value = None
            for _ in range(10):
                if value is None and style in self._styles:
                    value, style = _value(self._styles[style], *names), _value(self._styles[style], "basedOn")
            self._known[key] = value
        return self._known[key]

    def _paragraph(self, paragraph: Any) -> None:
        builder, style = self._builder, _value(paragraph, "pPr", "pStyle")
        builder.line += 1
        name = (self._styled(style, "name") or style or "").lower()
        if _UNSEEN.fullmatch(name):
            return

        def setting(*names: str) -> str | None:
            return _value(paragraph, "pPr", *names) or self._styled(style, "pPr", *names)

        heading, outline = _HEADING.fullmatch(name), setting("outlineLvl")
        level = _number(heading[1]) + 1 if heading else _number(outline) + 2 if outline else 0
        is_item = bool(_number(setting("numPr", "numId")))
        indent = _find(paragraph, "pPr", "ind")
        is_indented = indent is not None and (
            _number(indent.get(qn("w:left"))) - _number(indent.get(qn("w:hanging"))) >= 300
        )
        depth = min(_number(setting("numPr", "ilvl")), 8) + 1 if is_item else is_indented
        if is_heading := 0 < level <= 10:
            depth = 0
        for _ in range(depth or name == "definition"):
            builder.enter("item" * is_item)
        if is_heading:
            builder.begin("heading", level=max(1, level - 1) if not (heading and heading[2]) else 1)
        else:
            builder.begin("term" if name == "definition term" else "text", style=name)
        self._runs(paragraph, None if is_heading else style)
        for _ in range(depth or name == "definition"):
            builder.leave()
        builder.begin()

    def _runs(self, parent: Any, style: str | None) -> None:
        builder = self._builder
        for child in _children(parent):
            if child.tag == qn("w:r"):
                self._run(child, style)
            elif child.tag == qn("w:bookmarkStart"):
                builder.anchor(child.get(qn("w:name"), ""))
            elif child.tag in (qn("w:hyperlink"), qn("w:fldSimple")):
                anchor = None if child.get(qn("r:id")) else child.get(qn("w:anchor"))
                builder.mark("link", f"#{anchor}" if anchor else "//")
                self._runs(child, style)
                builder.unmark()

    def _run(self, run: Any, style: str | None) -> None:
        builder, own = self._builder, _value(run, "rPr", "rStyle")

        def is_on(name: str) -> bool:
            value = (
                _value(run, "rPr", name) or self._styled(own, "rPr", name) or self._styled(style, "rPr", name)
            )
            return value not in (None, "0", "false", "off", "none")

        if is_on("vanish"):
            return
        marks = [kind for name, kind in (("b", "bold"), ("i", "italic"), ("u", "italic")) if is_on(name)]
        if re.search("verbatim|code", (own or "").lower()):
            marks.append("code")
        for kind in marks:
            builder.mark(kind)
        for child in run:
            if child.tag in (qn("w:br"), qn("w:cr")):
                builder.end_line()
            elif text := child.text if child.tag == qn("w:t") else _SIGNS.get(child.tag):
                builder.write(text.replace("\n", " "))
        for _ in marks:
            builder.unmark()

    def _table(self, table: Any) -> None:
        builder, rows = self._builder, list[tuple[int, list[list[Block]]]]()
        outside = builder.divert([])
        for row in (child for child in _children(table) if child.tag == qn("w:tr")):
            if _find(row, "trPr", "del") is not None:
                continue
            above, line, cells = rows[-1][1] if rows else [], builder.line + 1, list[list[Block]]()
            for cell in (child for child in _children(row) if child.tag == qn("w:tc")):
                goes_on = _value(cell, "tcPr", "vMerge") in ("1", "continue") and len(cells) < len(above)
                builder.divert(own := list[Block]())
                self.blocks(cell)
                cells.append(above[len(cells)] if goes_on else own)
                cells += [[] for _ in range(min(_number(_value(cell, "tcPr", "gridSpan")), 63) - 1)]
            rows.append((line, cells))
        builder.divert(outside)
        if all(len(cells) < 2 for _, cells in rows):
            builder.blocks += [block for _, cells in rows for cell in cells for block in cell]
        else:
            builder.table(rows, None)
