"""CSV and TSV, with whatever separator gives a header."""

import csv
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from itertools import islice
from typing import Any

from dictemb.dictionaries import limits
from dictemb.dictionaries.entry import Entry
from dictemb.dictionaries.reading import Reading
from dictemb.dictionaries.report import Report
from dictemb.dictionaries.tabular import table
from dictemb.dictionaries.tabular.records import RecordReader
from dictemb.errors import DictembError

SEPARATORS = "\t,;|"
REREAD_FREE = 500_000  # lines; past this, going back after every stray quote would take quadratic time

Fit = Callable[[list[table.Row]], Any]


def read_delimited(reading: Reading) -> Iterator[Entry]:
    reader, starts = RecordReader(reading), _starts(reading, SEPARATORS)
    # Where the first row is plainly the header, no other need be asked what its cells could mean.
    obvious = [key for key, start in starts.items() if start and table.is_header(reader, start[0][1])]
    headers = {separator: table.find_header(reader, starts[separator]) for separator in obvious or starts}
    separator = max(headers, key=lambda key: headers[key].fit)
    reading.report.format = "tsv" if separator == "\t" else "csv"
    return table.read_rows(
        reader, headers[separator], Rows(reading, reading.report, reading.lines(), separator)
    )


def rows(reading: Reading, fit: Fit, separators: str = SEPARATORS) -> Iterator[table.Row]:
    """A table of any kind, split by the separator for which `fit` of its first rows is highest."""
    starts = _starts(reading, separators)
    return iter(Rows(reading, reading.report, reading.lines(), max(starts, key=lambda key: fit(starts[key]))))


def _starts(reading: Reading, separators: str) -> dict[str, list[table.Row]]:
    """The first rows, as each separator splits them."""
    csv.field_size_limit(max(csv.field_size_limit(), limits.MAX_RECORD + 1))
    lines = [f"{line}\n" for line in reading.head.split("\n")]
    return {
        separator: list(
            islice(filter(table.is_filled, Rows(reading, Report(), lines, separator)), table.ROWS_SEARCHED)
        )
        for separator in _stated(reading) or separators
    }


def _stated(reading: Reading) -> str | None:
    stated = reading.source.separator
    if stated in ("tab", "\\t"):
        return "\t"
    if stated is not None and (len(stated) != 1 or stated in '"\r\n'):
        raise DictembError(f"The separator {stated!r} cannot be used. Give one character, or `tab`.")
    return stated


class Rows:
    """The rows of a file. One stray quote costs its own line, and does not swallow the rows that follow."""

    def __init__(self, reading: Reading, report: Report, lines: Iterable[str], separator: str) -> None:
        self._reading, self._report, self._lines, self._separator = reading, report, iter(lines), separator
        self._again: deque[str] = deque()  # lines that a stray quote ran over
        self._taken: list[str] = []  # the lines of the current row
        self._line, self._size, self._reread = 1, 0, 0

    def __iter__(self) -> Iterator[table.Row]:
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
        """True where two stray quotes in a TSV file have paired up, across lines that are whole rows."""
        tabs = {line.count("\t") for line in self._taken}
        return self._separator == "\t" and tabs == {width - 1} != {0}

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
