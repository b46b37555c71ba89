"""Entries from rows of cells: finding the header, and reading what is below it."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from itertools import islice, pairwise

from dictemb.dictionaries.cleaning import clean
from dictemb.dictionaries.entry import Entry
from dictemb.dictionaries.reading import Reading
from dictemb.dictionaries.source import option
from dictemb.dictionaries.tabular import columns
from dictemb.dictionaries.tabular.choosing import headers
from dictemb.dictionaries.tabular.choosing.choice import MOST_COLUMNS, ROWS_JUDGED, Choice, choose
from dictemb.dictionaries.tabular.choosing.content import Column
from dictemb.dictionaries.tabular.columns import REQUIRED, Usual
from dictemb.dictionaries.tabular.records import RecordReader

Row = tuple[int, list[str]]  # its line, and its cells

ROWS_SEARCHED = 50  # for a header with usual names
TITLE_ROWS = 6  # with several cells, that may stand above any other header
ROWS_SAMPLED = ROWS_SEARCHED + ROWS_JUDGED
WIDEST = 256  # columns, among which names are looked for
OVERFULL = "row with more cells than the header; put quotes around its text"
_COMMENT = re.compile(r"\s*(?:#+|//)(?:\s|$)")


@dataclass(frozen=True)
class Table:
    """How a table is to be read. Looking at one reports nothing, so several readings may be tried."""

    reading: Reading
    rows: list[Row]  # all of them, or the first
    names: list[str]  # with no header, the columns' numbers
    header: int  # its line; 0 if there is none, and below that if it has no line of its own
    start: int  # the line of the first entry, or of the header
    width: int  # of most rows
    named: Mapping[str, str]  # the roles that the user gave
    choice: Choice

    @classmethod
    def of(
        cls,
        reading: Reading,
        rows: list[Row],
        has_header: bool | None = None,
        stated: Mapping[str, Usual] | None = None,
    ) -> "Table":
        """`stated` is what the format says of some columns."""
        named = columns.chosen(reading.source.columns, "columns", columns.NAMES)
        sample = list(islice(filter(is_filled, rows), ROWS_SAMPLED + (reading.source.header or 0)))
        header = _header(reading, named, sample, has_header)
        body = [row for row in sample if row[0] > header[0]] if header else _below_title(sample)
        width = len(header[1]) if header else _usual_width(body)
        if header:
            names = _names(header[1])
            # A number may stand for a name.
            numbered = {str(number): name for number, name in enumerate(names, 1) if str(number) not in names}
            named = {role: numbered.get(name, name) for role, name in named.items()}
        else:
            asked = max((int(name) for name in named.values() if name.isdecimal()), default=0)
            needed = max(
                (int(named[role]) for role in REQUIRED if named.get(role, "").isdecimal()), default=0
            )
            widest = max((at for _, cells in body for at, cell in enumerate(cells, 1) if cell), default=0)
            # An optional column may first be filled further down.
            width = max(width, len(stated or ()), min(asked, WIDEST) if widest >= needed else 0)
            names = [str(number + 1) for number in range(max(width, min(widest, WIDEST)))]
        body = [
            row for row in body if not header or (row[1] != header[1] and not _has_surplus(row[1], width))
        ]
        judged = [cells for _, cells in body if _count(cells) > 1][:ROWS_JUDGED]
        table = [
            Column(
                name, [cells[at] if at < len(cells) else "" for cells in judged] if at < MOST_COLUMNS else ()
            )
            for at, name in enumerate(names)
        ]
        start = header[0] if header else body[0][0] if body else 0
        choice = choose(table, reading.source, named, stated)
        return cls(reading, rows, names, header[0] if header else 0, start, width, named, choice)

    @property
    def is_glossary(self) -> bool:
        return not self.choice.refusal

    @property
    def is_named(self) -> bool:
        """True if the header alone tells the headword and the definition."""
        return self.is_glossary and self.choice.is_named

    def entries(self, tags: Iterable[str] = (), rows: Iterable[Row] | None = None) -> Iterator[Entry]:
        reading, names = self.reading, self.names
        if not names:
            return
        self._check_is_split()
        reader = RecordReader(reading, self.named)
        reader.groups = list(tags)
        reader.adopt(self.start, self.choice)
        reader.layout(self.start, names, [*REQUIRED, *self.named])
        self._say_where_it_starts()
        for line, cells in self.rows if rows is None else rows:
            if line == self.header or not "".join(cells).strip():
                continue
            if line < self.start:
                first = "The header" if self.header else "The first entry"
                reading.note(f"{first} is on line {self.start}. What stands above it is taken for a title.")
            elif self.header and clean(cells[0]) in (names[0], "") and _names(cells) == names:
                reading.report.leave_out("row that repeats the header", line)
            elif cells[0].startswith(("#", "/")) and _COMMENT.match(cells[0]) and _count(cells) == 1:
                reading.report.leave_out("comment", line)
            elif (surplus := len(cells) > self.width and _has_surplus(cells, self.width)) and self.header:
                self.skip_overfull(line, cells)
            else:
                if surplus:
                    reading.note(
                        "Some rows have more cells than most. If their text holds the separator, quote it."
                    )
                cells += [""] * (len(names) - len(cells))
                yield from reader.entry(line, dict(zip(names, cells, strict=False)))
        reader.finish()

    def skip_overfull(self, line: int, cells: list[str]) -> None:
        word = clean(cells[self.names.index(self.choice.needed["word"])])[:100]
        self.reading.report.skip(OVERFULL, self.reading.place(line), word or None)

    def _check_is_split(self) -> None:
        filled = [cells for _, cells in self.rows[:ROWS_SAMPLED] if _count(cells)]
        if self.is_glossary or any(_count(cells) > 1 for cells in filled):
            return
        if filled and all(re.search("[\t,;|]", cells[0]) for cells in filled):
            raise self.reading.error(
                self.start,
                f"each row is one cell, such as {filled[0][0][:60]!r}, as if it stood in quotes. Remove the "
                "quotes around the rows, or split them with Data > Text to Columns in a spreadsheet.",
            )

    def _say_where_it_starts(self) -> None:
        if self.choice.is_named or self.reading.source.header is not None or not self.start:
            return
        if self.header:
            remedy = f"If it is an entry, set {option('header', '0')}."
        else:
            remedy = f"If it names the columns, set {option('header', str(self.start))}."
        self.reading.note(
            f"Line {self.start} is read as {'the header' if self.header else 'an entry'}. {remedy}"
        )


def is_filled(row: Row) -> bool:
    return bool("".join(row[1]).strip())


def named_header(rows: list[Row], named: Mapping[str, str]) -> Row | None:
    """The first row that has names for both the headword and the definition."""
    for at, (line, cells) in enumerate(rows[:ROWS_SEARCHED]):
        roles = columns.assign(_names(cells[:WIDEST]), named)
        if roles.keys() >= set(REQUIRED):
            # A word list has `word` and `meaning` among its words, with no break before them.
            above = rows[max(at - 8, 0) : at]
            is_amid = len(above) == 8 and above[0][0] == line - 8
            if not (is_amid and all(_count(row) == _count(cells) for _, row in above)):
                return line, cells
    return None


def _header(
    reading: Reading, named: Mapping[str, str], rows: list[Row], has_header: bool | None
) -> Row | None:
    if (stated := reading.source.header) and has_header is None:
        return next((row for row in rows if row[0] >= stated), None)
    if not rows or stated == 0 or has_header is False:
        return None
    if has_header:
        return rows[0]
    by_name = {role: name for role, name in named.items() if not name.isdecimal()}
    if found := named_header(rows, by_name):
        return found
    asked = {columns.plain(by_name[role]) for role in REQUIRED if role in by_name}
    if found := next(
        (row for row in rows[:ROWS_SEARCHED] if asked.intersection(map(columns.plain, row[1]))), None
    ):
        return found
    # One who counts the columns has most likely no names for them.
    return _likeliest_header(rows, headers.ENOUGH * (4 if len(by_name) < len(named) else 1))


def _likeliest_header(rows: list[Row], enough: float) -> Row | None:
    """Above it may stand only rows that are unlike entries."""
    rows = [row for row in rows if _count(row[1]) > 1]
    width = _usual_width(rows)
    best = None
    for at, (line, cells) in enumerate(rows[:TITLE_ROWS]):
        below = [row[:MOST_COLUMNS] for _, row in rows[at + 1 : at + 101]]
        odds = headers.evidence(cells[:MOST_COLUMNS], below)
        fullest = max(map(_count, below), default=0)
        is_narrow = len(cells) < width or 2 * _count(cells) <= min(fullest, width)
        if odds > enough and not (is_narrow and best):
            best, enough = (line, cells), odds - 2 * is_narrow
        is_apart = at + 1 < len(rows) and rows[at + 1][0] > line + 1 and not _are_spaced(rows)
        if not (odds > 0 or is_narrow or is_apart or len(cells) > width):
            break
    return best


def _below_title(rows: list[Row]) -> list[Row]:
    """A title has one cell, or else stands apart and has not as many as the entries."""
    width = _usual_width(rows)
    start = next((at for at, (_, cells) in enumerate(rows) if _count(cells) > 1), 0)
    first = rows[start : start + 4]
    if (
        len(first) == 4
        and len(first[0][1]) != width
        and first[1][0] > first[0][0] + 1
        and not _are_spaced(rows)
    ):
        start += 1
    return rows[start:]


def _are_spaced(rows: list[Row]) -> bool:
    """True if gaps are common, as where cells have several lines."""
    return sum(below - above > 1 for (above, _), (below, _) in pairwise(rows)) > 2 + len(rows) / 10


def _usual_width(rows: list[Row]) -> int:
    widths = Counter(len(cells) for _, cells in rows if len(cells) > 1)
    return max(widths, key=widths.__getitem__, default=1 if rows else 0)


def _count(cells: list[str]) -> int:
    return sum(bool(cell.strip()) for cell in cells)


def _has_surplus(cells: list[str], width: int) -> bool:
    return bool("".join(cells[width:]).strip())


def _names(cells: list[str]) -> list[str]:
    """A name of its own for every column."""
    names: dict[str, None] = {}
    for number, cell in enumerate(cells, 1):
        name = clean(cell) or f"column {number}"
        while name in names:
            name = f"{name} {number}"
        names[name] = None
    return list(names)
