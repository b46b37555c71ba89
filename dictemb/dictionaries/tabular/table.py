"""Entries from rows of cells: finding the header, and reading what is below it."""

from collections import Counter
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from dictemb.dictionaries.cleaning import clean
from dictemb.dictionaries.entry import Entry
from dictemb.dictionaries.tabular import columns
from dictemb.dictionaries.tabular.records import RecordReader

Row = tuple[int, list[str]]  # its line, and its cells

ROWS_SEARCHED = 50


class Header(NamedTuple):
    fit: tuple[int, int]  # how many of the two needed columns it names, and a count that breaks ties
    line: int  # 0 if there is none
    names: list[str]

    @property
    def is_complete(self) -> bool:
        return self.fit[0] == len(columns.REQUIRED)


def is_filled(row: Row) -> bool:
    return any(cell.strip() for cell in row[1])


def find_header(reader: RecordReader, rows: list[Row]) -> Header:
    """The first row that names both needed columns, or else the best one to show in a message."""
    if not rows:
        return Header((0, 0), 0, [])
    if all(reader.named.get(role, "").isdecimal() for role in columns.REQUIRED):
        return _numbered(reader, rows)
    headers = [_header(reader, line, cells) for line, cells in rows]
    widest = max(headers, key=lambda header: header.fit[1])
    return next((header for header in headers if header.is_complete), widest)


def read_rows(reader: RecordReader, header: Header, rows: Iterable[Row]) -> Iterator[Entry]:
    reading, names = reader.reading, header.names
    if not names:
        return
    roles = reader.roles(names)
    columns.check(reading, header.line, names, roles, [*columns.REQUIRED, *reader.named])
    reading.report.use(roles, names)
    in_use = {name for found in roles.values() for name in found}
    places = {name: at for at, name in enumerate(names) if name in in_use}
    for line, cells in filter(is_filled, rows):
        if line < header.line:
            reading.note(f"The header is on line {header.line}. What stands above it is taken for a title.")
        elif line == header.line:
            continue
        elif header.line and clean(cells[0]) in (names[0], "") and _names(cells) == names:
            reading.report.skip("row that repeats the header", line)
        elif any(cell.strip() for cell in cells[len(names) :]):
            reading.report.skip("row with more cells than the header; put quotes around its text", line)
        else:
            yield from reader.entry(
                line, {name: cells[at] if at < len(cells) else "" for name, at in places.items()}
            )


def _numbered(reader: RecordReader, rows: list[Row]) -> Header:
    """Columns named 1, 2, 3... The first row is data, unless it is plainly a header."""
    width, agreeing = Counter(len(cells) for _, cells in rows).most_common(1)[0]
    header = _header(reader, 0, [str(number + 1) for number in range(width)])
    line, cells = rows[0]
    is_header = columns.assign(cells, {}).keys() >= set(columns.REQUIRED)
    return Header((header.fit[0], agreeing), line if is_header else 0, header.names)


def _header(reader: RecordReader, line: int, cells: list[str]) -> Header:
    names = _names(cells)
    roles = reader.roles(names)
    fit = sum(role in roles for role in columns.REQUIRED), sum(bool(cell.strip()) for cell in cells)
    return Header(fit, line, names)


def _names(cells: list[str]) -> list[str]:
    """A name of its own for every column."""
    names: dict[str, None] = {}
    for number, cell in enumerate(cells, 1):
        name = clean(cell) or f"column {number}"
        while name in names:
            name = f"{name} {number}"
        names[name] = None
    return list(names)
