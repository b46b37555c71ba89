"""xlsx: cells are changed in the sheet's own XML, so that every other part of the workbook stays as it is."""

import io
import posixpath
import zipfile
from collections import defaultdict
from collections.abc import Iterator, Mapping

from lxml import etree

from dictemb.dictionaries.io.xml_records import Element
from dictemb.dictionaries.source import Source
from dictemb.editing.apply.archives import with_members
from dictemb.editing.apply.document import Changes, Document, Placed
from dictemb.editing.apply.table import Added, Layout
from dictemb.editing.apply.worksheet import (
    PARSER,
    Sheet,
    right_edge,
    serialised,
    widen_filters,
    widen_table,
    widened,
)
from dictemb.errors import DictembError
from dictemb.project.project import Project

_BOOK = "xl/workbook.xml"


class WorkbookDocument(Document):
    """Each row of each sheet that has the dictionary's header is a place."""

    def __init__(self, content: bytes, project: Project) -> None:
        super().__init__(content, project)
        archive = zipfile.ZipFile(io.BytesIO(content)) if content.startswith(b"PK") else None
        if not archive or _BOOK not in archive.namelist():
            raise DictembError(
                f"{self.source.path} is a workbook, but only xlsx can be written. Save it as xlsx."
            )
        self._archive = archive
        shared = self._linked(_BOOK, "sharedStrings").values()
        self._strings = [string for name in shared for string in self._part(name).iterfind("{*}si")]
        self._sheets = {name: self._sheet(name) for name in self._linked(_BOOK, "worksheet").values()}
        self._cells = {name: sheet.table() for name, sheet in self._sheets.items()}
        self._layouts = {name: Layout(rows, self.report) for name, rows in self._cells.items()}
        self._rows = [
            (name, at)
            for name, sheet in self._sheets.items()
            if (layout := self._layouts[name]).width
            for at in range(layout.header + 1, len(sheet.rows))
            if sheet.texts[at] and (layout.numbered or sheet.texts[at] != sheet.texts[layout.header])
        ]
        self.places = len(self._rows)

    def options(self, changes: Changes) -> Source:
        name, layout = next(iter(self._layouts.items()))
        return layout.options(self.source, self._added(name, changes))

    def objections(self, placed: Mapping[str, Placed]) -> Iterator[tuple[str, str]]:
        hemmed = {
            name for name in self._sheets if any(right < self._start(name) for _, right in self._tables(name))
        }
        for row, (place, addition) in placed.items():
            name, at = self._rows[place]
            added = self._added(name, {place: [addition]})
            if added and name in hemmed:
                column = next(iter(added.values())).name
                yield (
                    row,
                    f"Other cells stand beside the sheet's table. Add a column {column!r} to the table.",
                )
            for index in self._layouts[name].changed(self._cells[name][at], [addition], added):
                if objection := self._sheets[name].objection(at, index):
                    yield row, objection

    def write(self, changes: Changes) -> bytes:
        parts: dict[str, Element] = {}
        by_sheet = defaultdict(list)
        for place, additions in changes.items():
            name, at = self._rows[place]
            by_sheet[name].append((at, additions))
        for name, layout in self._layouts.items():
            if not ((added := self._added(name, changes)) or name in by_sheet):
                continue
            sheet = self._sheet(name)
            parts[name] = sheet.root
            if added:
                self._add_columns(name, sheet, added, parts)
            for at, additions in by_sheet[name]:
                for column, text in layout.changed(self._cells[name][at], additions, added).items():
                    sheet.put(at, column, text)
        return with_members(self.content, {name: serialised(root) for name, root in parts.items()})

    def _added(self, name: str, changes: Changes) -> Added:
        """Sheets are one table only while they have one header, so they all gain a new column."""
        alike = {other for other in self._sheets if self._header(other) == self._header(name)}
        places = ((*self._rows[place], additions) for place, additions in changes.items())
        rows = ((self._cells[owner][at], additions) for owner, at, additions in places if owner in alike)
        return self._layouts[name].added(rows, self._start(name))

    def _add_columns(self, name: str, sheet: Sheet, added: Added, parts: dict[str, Element]) -> None:
        layout, width, first = self._layouts[name], max(added) + 1, self._first_row(name)
        sheet.widen(width)
        for at, row in enumerate(sheet.texts):
            if not layout.numbered and row == sheet.texts[layout.header]:
                for index, column in added.items():
                    sheet.put(at, index, column.name, like=layout.width - 1)
        for part, right in self._tables(name):
            if right == min(added):
                parts[part] = self._part(part)
                widen_table(parts[part], first, [column.name for column in added.values()], width)
        if widen_filters(sheet.root, first, width):
            # The workbook names the filter's range too, by the sheet's place among its sheets.
            book = parts.setdefault(_BOOK, self._part(_BOOK))
            (link,) = (key for key, part in self._linked(_BOOK, "worksheet").items() if part == name)
            own = [str(at) for at, each in enumerate(book.iterfind("*/{*}sheet")) if link in _links(each)]
            for area in book.iterfind("*/{*}definedName[@name='_xlnm._FilterDatabase']"):
                if area.get("localSheetId") in own:
                    area.text = widened(area.text or "", width)

    def _start(self, name: str) -> int:
        """A table with no header names its columns by number, and those must hold for every sheet."""
        sheets = self._sheets.values() if self._layouts[name].numbered else [self._sheets[name]]
        return max(sheet.width for sheet in sheets)

    def _first_row(self, name: str) -> int:
        """The number of the first row below the header."""
        at = self._layouts[name].header
        return self._sheets[name].rows[at][0] + 1 if at >= 0 else 2

    def _tables(self, name: str) -> Iterator[tuple[str, int]]:
        """Excel's tables that hold the dictionary's rows, each with its last column."""
        for part in self._linked(name, "table").values():
            if right := right_edge(self._part(part), self._first_row(name)):
                yield part, right

    def _header(self, name: str) -> object:
        layout = self._layouts[name]
        return layout.numbered or layout.names

    def _sheet(self, name: str) -> Sheet:
        return Sheet(self._archive.read(name), self._strings)

    def _part(self, name: str) -> Element:
        return etree.fromstring(self._archive.read(name), PARSER)

    def _linked(self, name: str, kind: str) -> dict[str, str]:
        """The parts of that kind that a part links to, by the link's id."""
        folder, file = posixpath.split(name)
        if (links := f"{folder}/_rels/{file}.rels") not in self._archive.NameToInfo:
            return {}
        return {
            link.get("Id"): posixpath.normpath(posixpath.join("/", folder, link.get("Target"))).lstrip("/")
            for link in self._part(links).iterfind("{*}*")
            if link.get("Type").endswith(f"/{kind}")
        }


def _links(node: Element) -> list[str]:
    return [value for key, value in node.items() if key.endswith("}id")]
