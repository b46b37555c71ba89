"""What calamine does not read of LibreOffice's format: merged cells, and `007` as it is formatted."""

import re
from dataclasses import dataclass, field
from xml.parsers import expat

Cell = tuple[int, int]  # a row and a column, from 0

_PADDED_NUMBER = re.compile(rb'office:value-type="float" office:value="\d+"(?=[^<>]*><text:p>0\d+</text:p>)')
_CELLS = ("table:table-cell", "table:covered-table-cell")


@dataclass
class Layout:
    merged: list[tuple[Cell, Cell]] = field(default_factory=list)  # the first and the last cell of each block
    height: int = 0  # as far as the last value
    width: int = 0


def with_zeros(content: bytes) -> bytes:
    return _PADDED_NUMBER.sub(b'office:value-type="string"', content)


def layouts(content: bytes) -> dict[str, Layout]:
    """Of each sheet in content.xml. A row or a cell may stand for many equal ones."""
    found, sheet = dict[str, Layout](), Layout()
    row = next_row = column = 0

    def opened(tag: str, attributes: dict[str, str]) -> None:
        nonlocal sheet, row, next_row, column

        def number(what: str) -> int:
            return int(attributes.get(f"table:number-{what}", 1))

        if tag == "table:table":
            sheet, next_row = found.setdefault(attributes.get("table:name", ""), Layout()), 0
        elif tag == "table:table-row":
            row, next_row, column = next_row, next_row + number("rows-repeated"), 0
        elif tag in _CELLS:
            if (rows := number("rows-spanned")) > 1:
                sheet.merged.append(((row, column), (row + rows - 1, column + number("columns-spanned") - 1)))
            column += number("columns-repeated")
            if "office:value-type" in attributes:
                sheet.height, sheet.width = next_row, max(sheet.width, column)

    parser = expat.ParserCreate()
    parser.StartElementHandler = opened
    parser.Parse(content, True)
    return found
