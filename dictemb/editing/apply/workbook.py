"""xlsx: cells are changed in the sheet's own XML, so that every other part of the workbook stays as it is."""

import copy
import io
import posixpath
import re
import zipfile

from lxml import etree
from openpyxl.utils import get_column_letter, range_boundaries

from dictemb.dictionaries.io.xml_records import Element
from dictemb.dictionaries.report import Report
from dictemb.dictionaries.source import Source
from dictemb.editing.apply.archives import with_members
from dictemb.editing.apply.document import Additions, Changes, Document
from dictemb.editing.apply.table import NEW_COLUMNS, Layout, extended, texts
from dictemb.errors import DictembError

_PARSER = etree.XMLParser(resolve_entities=False, huge_tree=True)
_LINKS = "xl/_rels/workbook.xml.rels"
_SPACE = "{http://www.w3.org/XML/1998/namespace}space"


class Sheet:
    def __init__(self, xml: bytes, strings: list[Element]) -> None:
        self.root, self._strings = etree.fromstring(xml, _PARSER), strings
        self._prefix = self.root.tag.removesuffix("worksheet")
        self.rows: list[tuple[int, Element, dict[int, Element]]] = []  # its number, and its cells by column
        number = 0
        for row in self.root.iterfind("{*}sheetData/{*}row"):
            number, column, cells = int(row.get("r", number + 1)), -1, {}
            for cell in row.iterfind("{*}c"):
                column = range_boundaries(cell.get("r"))[0] - 1 if cell.get("r") else column + 1
                cells[column] = cell
            self.rows.append((number, row, cells))
        self.merged = [range_boundaries(each.get("ref")) for each in self.root.iterfind("*/{*}mergeCell")]
        self._merged_at: dict[int, list[tuple[int, int, int]]] = {}
        self.texts = [
            {at: text for at, c in cells.items() if (text := self._text(c))} for *_, cells in self.rows
        ]
        self.width = max([max(row, default=-1) + 1 for row in self.texts] + [m[2] for m in self.merged] + [0])

    def table(self) -> list[list[str]]:
        return [[row.get(at, "") for at in range(max(row, default=-1) + 1)] for row in self.texts]

    def objection(self, at: int, column: int) -> str | None:
        number, _, cells = self.rows[at]
        name = f"{get_column_letter(column + 1)}{number}"
        if column in cells and cells[column].find("{*}f") is not None:
            return f"the dictionary's cell {name} holds a formula. Replace it with its value."
        if column not in self._merged_at:
            self._merged_at[column] = [(m[0], m[1], m[3]) for m in self.merged if m[0] <= column + 1 <= m[2]]
        for left, top, bottom in self._merged_at[column]:
            if top <= number <= bottom and (left, top) != (column + 1, number):
                return f"the dictionary's cell {name} is merged with another. Unmerge them."
        return None

    def put(self, at: int, column: int, text: str, like: int | None = None) -> None:
        """A new cell takes the style of the one in the column `like`."""
        number, row, cells = self.rows[at]
        old = self.texts[at].get(column, "")
        if (cell := cells.get(column)) is None:
            cell = cells[column] = row.makeelement(
                f"{self._prefix}c", r=f"{get_column_letter(column + 1)}{number}"
            )
            if like in cells and cells[like].get("s"):
                cell.set("s", cells[like].get("s"))
            row.insert(sum(other < column for other in cells), cell)
            row.attrib.pop("spans", None)
        string, inline = self._string(cell), row.makeelement(f"{self._prefix}is")
        parent = inline
        if string is not None and (runs := string.findall("{*}r")) and text.startswith(old):  # rich text
            inline.extend(map(copy.deepcopy, runs))
            parent, text = etree.SubElement(inline, f"{self._prefix}r"), text[len(old) :]
        etree.SubElement(parent, f"{self._prefix}t", {_SPACE: "preserve"}).text = text
        cell[:] = [inline]
        cell.set("t", "inlineStr")

    def widen(self, width: int) -> None:
        for dimension in self.root.iterfind("{*}dimension"):
            _, _, right, bottom = range_boundaries(dimension.get("ref", "A1"))
            if (right or 0) < width:
                dimension.set("ref", f"A1:{get_column_letter(width)}{max(bottom or 1, self.rows[-1][0])}")

    def _string(self, cell: Element) -> Element | None:
        if cell.get("t") == "s" and (value := cell.findtext("{*}v")):
            return self._strings[int(value)]
        return cell.find("{*}is")

    def _text(self, cell: Element) -> str:
        if (string := self._string(cell)) is not None:
            return "".join(
                part.text or "" for part in (*string.iterfind("{*}t"), *string.iterfind("{*}r/{*}t"))
            )
        value = cell.findtext("{*}v") or ""
        return f"{float(value):.15g}" if cell.get("t", "n") == "n" and re.match(r"-?\d", value) else value


class WorkbookDocument(Document):
    """Each row of each sheet that has the dictionary's header is a place."""

    def __init__(self, content: bytes, source: Source, report: Report) -> None:
        super().__init__(content, source, report)
        archive = zipfile.ZipFile(io.BytesIO(content)) if content.startswith(b"PK") else None
        if not archive or _LINKS not in archive.namelist():
            raise DictembError(f"{source.path} is a workbook, but only xlsx can be written. Save it as xlsx.")
        parts: dict[str, list[str]] = {}
        for link in etree.fromstring(archive.read(_LINKS), _PARSER).iterfind("{*}*"):
            name = posixpath.normpath(posixpath.join("/xl", link.get("Target"))).lstrip("/")
            parts.setdefault(link.get("Type").rpartition("/")[2], []).append(name)
        self._strings = [
            string
            for name in parts.get("sharedStrings", ())
            for string in etree.fromstring(archive.read(name), _PARSER).iterfind("{*}si")
        ]
        self._xml = {name: archive.read(name) for name in parts["worksheet"]}
        self._sheets = {name: Sheet(xml, self._strings) for name, xml in self._xml.items()}
        self._layouts = {name: Layout(sheet.table(), source, report) for name, sheet in self._sheets.items()}
        self._rows = [
            (name, at)
            for name, sheet in self._sheets.items()
            if (layout := self._layouts[name]).width
            for at in range(layout.header + 1, len(sheet.rows))
            if sheet.texts[at] and (layout.numbered or sheet.texts[at] != sheet.texts[layout.header])
        ]
        self.places = len(self._rows)
        # A table with no header names its columns by number, and those must hold for every sheet.
        self._width = max(sheet.width for sheet in self._sheets.values())

    def options(self, changes: Changes) -> Source:
        layout = next(iter(self._layouts.values()))
        return layout.options(self.source, layout.added(changes, self._width))

    def objection(self, place: int, additions: Additions) -> str | None:
        name, at = self._rows[place]
        columns = [self._layouts[name].columns.get(role) for role in texts(additions)]
        return next(
            filter(None, (self._sheets[name].objection(at, c) for c in columns if c is not None)), None
        )

    def write(self, changes: Changes) -> bytes:
        members = {}
        edited = {self._rows[place][0] for place in changes}
        headers = {name: self._header(name) for name in self._sheets}
        for name, layout in self._layouts.items():
            # Sheets are one table only while they have one header, so they all gain a new column.
            added = layout.added(changes, self._width if layout.numbered else self._sheets[name].width)
            if name not in edited and not (added and headers[name] in [headers[each] for each in edited]):
                continue
            sheet, columns = Sheet(self._xml[name], self._strings), layout.columns | added
            for role, column in added.items():
                sheet.widen(column + 1)
                for at, row in enumerate(sheet.texts):
                    if not layout.numbered and row == sheet.texts[layout.header]:
                        sheet.put(at, column, NEW_COLUMNS[role], like=layout.width - 1)
            for place, additions in changes.items():
                owner, at = self._rows[place]
                if owner == name:
                    for role, items in texts(additions).items():
                        sheet.put(at, columns[role], extended(sheet.texts[at].get(columns[role], ""), items))
            tree = sheet.root.getroottree()
            members[name] = etree.tostring(tree, encoding="UTF-8", xml_declaration=True, standalone=True)
        return with_members(self.content, members)

    def _header(self, name: str) -> object:
        at = self._layouts[name].header
        return self._sheets[name].texts[at] if at >= 0 else name
