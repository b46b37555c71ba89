"""CSV and TSV, with whichever separator splits the rows best."""

import csv
import re
from collections import Counter, deque
from collections.abc import Callable, Iterable, Iterator
from itertools import islice
from typing import Any

from dictemb.dictionaries import limits
from dictemb.dictionaries.entry import Entry
from dictemb.dictionaries.reading import Reading
from dictemb.dictionaries.report import Report
from dictemb.dictionaries.tabular import glossary_info, table
from dictemb.dictionaries.tabular.choosing.content import Column
from dictemb.dictionaries.tabular.table import Table
from dictemb.errors import DictembError

SEPARATORS = "\t,;|"
REREAD_FREE = 500_000  # lines; past this, going back after every stray quote would take quadratic time

_QUOTED = re.compile(r'"[^"]*"')
_ENTRY_LINE = re.compile(r"\S(?:\*\*|:| [-–—=]) +\S+ \S")  # a term and the start of its definition
_PADDING = re.compile(r":?\t[\t ]*")
_SET_ASIDE = "\ufdd0"  # a noncharacter

Fit = Callable[[list[table.Row]], Any]


def read_delimited(reading: Reading) -> Iterator[Entry]:
    starts = _starts(reading, SEPARATORS)
    separator = _separator(reading, starts)
    reading.report.format = "tsv" if separator == "\t" else "csv"
    about = glossary_info.of_rows(starts[separator])
    glossary_info.take(reading, about.values)
    is_tight = _tightness(reading, separator, starts[separator]) > 0.9
    is_aligned = separator == "\t" and _is_aligned(starts[separator])

    def split(lines: Iterable[str], report: Report, loosely: bool) -> Rows:
        lines = ("\n" if line in about.lines else text for line, text in enumerate(lines, 1))
        if is_aligned:
            lines = (_PADDING.sub("\t", line) for line in lines)
        return Rows(reading, report, lines, separator, loosely)

    def tried(loosely: bool) -> Table:
        start = _first(split(_head(reading), Report(), loosely))
        if about.values:  # PyGlossary's columns
            return Table.of(reading, start, False, None if reading.source.columns else glossary_info.COLUMNS)
        return Table.of(reading, start)

    found = tried(loosely=False)
    if not is_tight and separator != "\t" and _is_running_text(reading, found):
        return _as_document(reading)
    loosely = (
        is_tight and separator != "\t" and _wants_quotes(found, _first(split(_head(reading), Report(), True)))
    )
    if loosely:
        found = tried(loosely=True)
        reading.note(f"The text has no quotes, so {separator!r} before a space is read as part of it.")
    all_rows = split(reading.lines(), reading.report, loosely)
    return found.entries(rows=_without_spilled(found, all_rows, separator) if is_tight else all_rows)


def has_header(reading: Reading, separator: str) -> bool:
    """True if the text is a glossary whose first row names its columns, in whatever language."""
    found = Table.of(reading, _first(Rows(reading, Report(), _head(reading), separator)))
    return bool(found.header) and found.is_glossary and all(len(name.split()) < 4 for name in found.names)


def _separator(reading: Reading, starts: dict[str, list[table.Row]]) -> str:
    """The one that gives a header with usual names, or else the one that the lines are built on."""
    named = {role: str(name) for role, name in reading.source.columns.items() if name is not None}
    named = {role: name for role, name in named.items() if not name.isdecimal()}
    # Where the first row is plainly the header, no other need be asked what its cells could mean.
    for depth in (1, table.ROWS_SEARCHED):
        found = {
            key: row for key, start in starts.items() if (row := table.named_header(start[:depth], named))
        }
        if found:
            return max(
                found,
                key=lambda key: (
                    sum(len(row) == len(found[key][1]) for _, row in starts[key]),
                    len(found[key][1]),
                ),
            )

    def fit(separator: str) -> float:
        widths = Counter(len(cells) for _, cells in starts[separator] if len(cells) > 1)
        share = widths.total() / max(len(starts[separator]), 1)
        even = max(widths.values(), default=0) / max(widths.total(), 1)
        # A tab is never punctuation, and punctuation has a space after it.
        is_punctuation = 0 if separator == "\t" else 1.1 - _tightness(reading, separator, starts[separator])
        return share * (3 + even - is_punctuation)

    return max(starts, key=fit)


def _tightness(reading: Reading, separator: str, start: list[table.Row]) -> float:
    """The share of the rows in which the first separator has no space after it."""
    lines = reading.head.split("\n", start[-1][0] if start else 0)
    firsts = (_QUOTED.sub("x", lines[line - 1][:1000]).partition(separator) for line, _ in start)
    tight = [not rest.startswith(" ") for _, found, rest in firsts if found]
    return sum(tight) / max(len(tight), 1)


def _is_aligned(start: list[table.Row]) -> bool:
    """True where tabs are repeated to line the definitions up, as many as each term needs."""
    rows = [cells for _, cells in start if len(cells) > 1]
    is_padded = all(
        cells[0].strip() and cells[-1].strip() and not "".join(cells[1:-1]).strip() for cells in rows
    )
    return is_padded and len(set(map(len, rows))) > 1


def _is_running_text(reading: Reading, found: Table) -> bool:
    """Sentences have commas too, but in no one place."""
    source = reading.source
    if found.is_named or source.separator or source.columns or source.format or source.header is not None:
        return False
    rows = [cells for _, cells in found.rows if not cells[0].startswith("#")]
    even = sum(len(cells) == found.width for cells in rows)
    is_split = any(len(cells) > 1 for cells in rows)
    are_entries = sum(bool(_ENTRY_LINE.search(cells[0][:200])) for cells in rows) >= 0.7 * len(rows)
    is_uneven = even < 0.7 * len(rows) and Column("", (cells[0] for cells in rows)).is_prose
    return is_split and (are_entries or is_uneven)


def _as_document(reading: Reading) -> Iterator[Entry]:
    from dictemb.dictionaries.formats.documents import read_document

    reading.report.format = "markdown" if "**" in reading.head else "text"
    reading.note(f"The lines form no table, so the file is read as {reading.report.format}.")
    return read_document(reading)


def _wants_quotes(found: Table, loose: list[table.Row]) -> bool:
    """True for a file written as `word,text, and more`. In a few rows under a header, that is a fault."""
    widths = {line: len(cells) for line, cells in loose}
    spilled = sum(1 < widths.get(line, 0) < len(cells) for line, cells in found.rows if line > found.header)
    usual = Counter(widths.values()).most_common(1)
    if not found.header:
        return bool(spilled and usual[0][0] > 1)
    overfull = sum(len(cells) > found.width == widths.get(line) for line, cells in found.rows)
    return overfull >= max(3, len(found.rows) / 4)


def _without_spilled(found: Table, rows: "Rows", separator: str) -> Iterator[table.Row]:
    """A spreadsheet that saves a row with a stray comma makes room for it, in a column with no name."""
    is_unnamed = [name == f"column {at}" for at, name in enumerate(found.names, 1)]
    spare = [at for at in range(2, len(is_unnamed)) if is_unnamed[at] and not is_unnamed[at - 1]]
    if not spare:
        yield from rows
        return
    for line, cells in rows:
        texts = [
            cells[at].strip()[:20] for at in spare if at < len(cells) and cells[at] and line > found.header
        ]
        if any(f"{separator} {text}" in rows.raw or f'{separator}" {text}' in rows.raw for text in texts):
            found.skip_overfull(line, cells)
        else:
            yield line, cells


def rows(reading: Reading, fit: Fit, separators: str = SEPARATORS) -> Iterator[table.Row]:
    """A table of any kind, split by the separator for which `fit` of its first rows is highest."""
    starts = _starts(reading, separators)
    return iter(Rows(reading, reading.report, reading.lines(), max(starts, key=lambda key: fit(starts[key]))))


def _starts(reading: Reading, separators: str) -> dict[str, list[table.Row]]:
    """The first rows, as each separator splits them."""
    csv.field_size_limit(max(csv.field_size_limit(), limits.MAX_RECORD + 1))
    return {
        separator: _first(Rows(reading, Report(), _head(reading), separator), table.ROWS_SEARCHED)
        for separator in _stated(reading) or separators
    }


def _head(reading: Reading) -> list[str]:
    return [f"{line}\n" for line in reading.head.split("\n")]


def _first(rows: Iterable[table.Row], count: int = table.ROWS_SAMPLED) -> list[table.Row]:
    return list(islice(filter(table.is_filled, rows), count))


def _stated(reading: Reading) -> str | None:
    stated = reading.source.separator
    if stated in ("tab", "\\t"):
        return "\t"
    if stated is not None and (len(stated) != 1 or stated in '"\r\n'):
        raise DictembError(f"The separator {stated!r} cannot be used. Give one character, or `tab`.")
    return stated


class Rows:
    """The rows of a file. One stray quote costs its own line, and does not swallow the rows that follow."""

    def __init__(
        self, reading: Reading, report: Report, lines: Iterable[str], separator: str, loosely: bool = False
    ) -> None:
        """With `loosely`, a separator before a space is text."""
        self._reading, self._report, self._lines, self._separator = reading, report, iter(lines), separator
        self._loosely = loosely
        if loosely:
            self._lines = (line.replace(f"{separator} ", _SET_ASIDE) for line in lines)
        self._again: deque[str] = deque()  # lines that a stray quote ran over
        self._taken: list[str] = []  # the lines of the current row
        self._line, self._size, self._reread = 1, 0, 0

    @property
    def raw(self) -> str:
        """The text of the current row."""
        return "".join(self._taken)

    def __iter__(self) -> Iterator[table.Row]:
        if not self._loosely:
            return self._rows()
        mark = f"{self._separator} "
        return ((line, [cell.replace(_SET_ASIDE, mark) for cell in cells]) for line, cells in self._rows())

    def _rows(self) -> Iterator[table.Row]:
        reader, width = self._reader(), 0
        while True:
            self._taken, self._size = [], 0
            try:
                cells = next(reader)
                if len(self._taken) > 1 and self._are_rows(width):
                    raise csv.Error
                width = max(width, len(cells))
                yield self._line, cells
            except StopIteration:
                return
            except csv.Error:
                yield from self._recover(width)
                reader = self._reader()
            self._line += len(self._taken)

    def _are_rows(self, width: int) -> bool:
        """True where two stray quotes have paired up, across lines that are whole rows."""
        mark = self._separator
        if mark == "\t":
            return {line.count(mark) for line in self._taken} == {width - 1} != {0}
        # In a cell of several lines, a comma has a space after it.
        tight = {
            line.count(mark) - line.count(f"{mark} ") - line.endswith(f"{mark}\n") for line in self._taken
        }
        return len(self._taken) > 3 and tight == {width - 1} != {0}

    def _reader(self) -> Iterator[list[str]]:
        return csv.reader(
            iter(self._next_line, ""), delimiter=self._separator, strict=True, skipinitialspace=True
        )

    def _next_line(self) -> str:
        line = self._again.popleft() if self._again else next(self._lines, None)
        if line is None:
            return ""
        self._taken.append(line)
        self._size += len(line)
        if self._size > limits.MAX_RECORD:
            raise limits.too_large(self._reading.path, self._line)
        return line or "\n"

    def _recover(self, width: int) -> Iterator[table.Row]:
        first, *rest = self._taken
        self._taken = [first]
        self._again.extendleft(reversed(rest))
        self._reread += len(rest)
        if self._reread > REREAD_FREE + 2 * (self._line + len(rest)):
            raise self._reading.error(self._line, "too many quotes are not closed. Export the table again.")
        # TSV often has no quoting at all, and in CSV a balanced pair may belong to the text.
        cells = [_unquoted(cell.strip()) for cell in first.split(self._separator)]
        if width in (0, len(cells)) and (self._separator == "\t" or first.count('"') % 2 == 0):
            yield self._line, cells
        else:
            self._report.skip("row with a quote that is not closed", self._line)


def _unquoted(cell: str) -> str:
    return cell[1:-1] if cell.count('"') == 2 and cell[0] == cell[-1] == '"' else cell
