"""Entries from rows of cells: finding the header, and reading what is below it."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from typing import NamedTuple

from dictemb.dictionaries.cleaning import clean
from dictemb.dictionaries.entry import Entry
from dictemb.dictionaries.reading import Reading
from dictemb.dictionaries.tabular import columns
from dictemb.dictionaries.tabular.records import RecordReader

Row = tuple[int, list[str]]  # its line, and its cells

ROWS_SEARCHED = 50
# A header scores 2 for each needed column that it names, and 1 for a headword that only one column can be.
GUESSED, COMPLETE = 3, 4


class Header(NamedTuple):
    fit: tuple[int, int, int]  # its score, and then counts that break ties
    line: int  # 0 if there is none
    names: list[str]
    headword: str | None = None  # the column that is taken for it
    usual_width: int = 0  # of the rows, if the columns go by their numbers

    @property
    def is_complete(self) -> bool:
        return self.fit[0] >= GUESSED


@dataclass(frozen=True)
class Table:
    """A table of a document. Looking at one reports nothing, so each may be tried."""

    reading: Reading
    rows: list[Row]
    header: Header

    @classmethod
    def of(cls, reading: Reading, rows: list[Row], has_header: bool | None = None) -> "Table":
        return cls(reading, rows, find_header(RecordReader(reading), rows[:ROWS_SEARCHED]))

    @property
    def is_glossary(self) -> bool:
        return self.header.is_complete

    @property
    def is_named(self) -> bool:
        """True if the header alone tells the headword and the definition."""
        return self.header.fit[0] == COMPLETE

    def entries(self, tags: Iterable[str] = (), rows: Iterable[Row] | None = None) -> Iterator[Entry]:
        reader = RecordReader(self.reading)
        reader.groups = list(tags)
        return read_rows(reader, self.header, self.rows if rows is None else rows)


def is_filled(row: Row) -> bool:
    return bool("".join(row[1]).strip())


def is_header(reader: RecordReader, cells: list[str]) -> bool:
    return len(cells) > 1 and _score(reader, cells) == COMPLETE


def find_header(reader: RecordReader, rows: list[Row]) -> Header:
    """The first row that names both needed columns, or else the best one to show in a message."""
    if not rows:
        return Header((0, 0, 0), 0, [])
    if all(reader.named.get(role, "").isdecimal() for role in columns.REQUIRED):
        return _numbered(reader, rows)
    widths = Counter(len(cells) for _, cells in rows if len(cells) > 1)
    headers = []
    for line, cells in rows:
        names, filled = _names(cells), sum(bool(cell.strip()) for cell in cells)
        score = _score(reader, names)
        if score == COMPLETE:
            return Header((score, widths[len(cells)], filled), line, names)
        if filled > 1:
            headers.append(Header((score, widths[len(cells)], filled), line, names))
    if not headers:
        return Header((0, 0, 0), rows[0][0], _names(rows[0][1]))
    widest = max(header.fit[2] for header in headers)
    # Further down, a row with `text` or `sense` in one cell is data.
    top = next(header for header in headers if 2 * header.fit[2] > widest)
    below = [dict(zip(top.names, cells, strict=False)) for line, cells in rows if line > top.line]
    samples = {name: [row.get(name, "") for row in below] for name in top.names}
    if "word" not in reader.named and (name := columns.only_headword(reader.roles(top.names), samples)):
        return top._replace(fit=(GUESSED, top.fit[1], top.fit[2]), headword=name)
    common = (header for header in headers if 2 * header.fit[1] > max(widths.values()))
    return top if top.fit[0] else next(common, top)


def read_rows(reader: RecordReader, header: Header, rows: Iterable[Row]) -> Iterator[Entry]:
    reading, names = reader.reading, header.names
    if not names:
        return
    if not header.fit[2] and _score(reader, re.split("[\t,;|]", names[0])):
        raise reading.error(
            header.line,
            f"each row is one cell, such as {names[0][:60]!r}, as if it stood in quotes. Remove the quotes "
            "around the rows, or split them with Data > Text to Columns in a spreadsheet.",
        )
    if header.headword:
        reader.take_as_headword(header.headword)
    layout = reader.layout(header.line, names, [*columns.REQUIRED, *reader.named])
    width = header.usual_width or len(names)
    for line, cells in rows:
        if line == header.line or not "".join(cells).strip():
            continue
        if line < header.line:
            reading.note(f"The header is on line {header.line}. What stands above it is taken for a title.")
        elif header.line and clean(cells[0]) in (names[0], "") and _names(cells) == names:
            reading.report.leave_out("row that repeats the header", line)
        elif (surplus := len(cells) > width and "".join(cells[width:]).strip()) and not header.usual_width:
            word = clean(cells[names.index(layout.roles["word"][0])])[:100]
            reason = "row with more cells than the header; put quotes around its text"
            reading.report.skip(reason, reading.place(line), word or None)
        else:
            if surplus:
                reading.note(
                    "Some rows have more cells than most. If their text holds the separator, quote it."
                )
            cells += [""] * (len(names) - len(cells))
            yield from reader.entry(line, dict(zip(names, cells, strict=False)))
    reader.finish()


def _numbered(reader: RecordReader, rows: list[Row]) -> Header:
    """Columns named 1, 2, 3... The first row is data, unless it is plainly a header."""
    needed = max(int(reader.named[role]) for role in columns.REQUIRED)
    asked = max(int(name) for name in reader.named.values() if name.isdecimal())
    widths = Counter(len(cells) for _, cells in rows)
    usual, agreeing = widths.most_common(1)[0]
    # An optional column may first be filled further down.
    width = max(*widths, min(asked, 1000) if max(widths) >= needed else 0)
    fitting = sum(count for size, count in widths.items() if size >= needed)
    line, cells = rows[0]
    is_header = columns.assign(cells, {}).keys() >= set(columns.REQUIRED)
    names = [str(number + 1) for number in range(width)]
    fit = COMPLETE * bool(fitting), fitting, agreeing
    return Header(fit, line if is_header else 0, names, usual_width=max(usual, asked))


def _score(reader: RecordReader, names: list[str]) -> int:
    return 2 * len(reader.roles(names).keys() & columns.REQUIRED)


def _names(cells: list[str]) -> list[str]:
    """A name of its own for every column."""
    names: dict[str, None] = {}
    for number, cell in enumerate(cells, 1):
        name = clean(cell) or f"column {number}"
        while name in names:
            name = f"{name} {number}"
        names[name] = None
    return list(names)
