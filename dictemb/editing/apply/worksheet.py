"""A sheet of an xlsx workbook as its own XML, with the tables and filters that cover its cells."""

import copy
import re
from collections.abc import Iterator

from lxml import etree
from openpyxl.utils import get_column_letter, range_boundaries

from dictemb.dictionaries.io.xml_records import Element

PARSER = etree.XMLParser(resolve_entities=False, huge_tree=True)
_SPACE = "{http://www.w3.org/XML/1998/namespace}space"
_RIGHT_EDGE = re.compile(r"(:\$?)[A-Z]+(?=\$?\d*$)")


class Sheet:
    def __init__(self, xml: bytes, strings: list[Element]) -> None:
        self.root, self._strings = etree.fromstring(xml, PARSER), strings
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
            return f"The dictionary's cell {name} holds a formula. Replace it with its value."
        if column not in self._merged_at:
            self._merged_at[column] = [(m[0], m[1], m[3]) for m in self.merged if m[0] <= column + 1 <= m[2]]
        for left, top, bottom in self._merged_at[column]:
            if top <= number <= bottom and (left, top) != (column + 1, number):
                return f"The dictionary's cell {name} is merged with another. Unmerge them."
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


def serialised(root: Element) -> bytes:
    return etree.tostring(root.getroottree(), encoding="UTF-8", xml_declaration=True, standalone=True)


def right_edge(node: Element, row: int) -> int | None:
    """The last column, from 1, of a table or a filter, if it covers that row."""
    _, top, right, bottom = range_boundaries(node.get("ref", "A1"))
    return right if (top or 1) <= row <= (bottom or row) else None


def widened(area: str, width: int) -> str:
    return _RIGHT_EDGE.sub(rf"\g<1>{get_column_letter(width)}", area)


def widen_filters(root: Element, row: int, width: int) -> bool:
    """Of a sheet or a table. A column outside them would stay behind when the rows are sorted."""
    narrow = [node for node in _ranges(root) if 0 < (right_edge(node, row) or 0) < width]
    for node in narrow:
        node.set("ref", widened(node.get("ref"), width))
    return bool(narrow)


def widen_table(table: Element, row: int, names: list[str], width: int) -> None:
    (columns,) = table.iterfind("{*}tableColumns")
    for name in names:
        number = max(int(column.get("id")) for column in columns) + 1
        etree.SubElement(columns, columns[0].tag, id=str(number), name=name)
    columns.set("count", str(len(columns)))
    table.set("ref", widened(table.get("ref"), width))
    widen_filters(table, row, width)


def _ranges(root: Element) -> Iterator[Element]:
    for path in ("{*}autoFilter", "{*}sortState", "{*}autoFilter/{*}sortState"):
        yield from root.iterfind(path)
