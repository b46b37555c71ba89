"""The rows of a benchmark's table, as the dictionaries' table reader splits them."""

from collections.abc import Callable
from itertools import islice
from pathlib import Path

from dictemb.dictionaries.formats.delimited import rows
from dictemb.dictionaries.reading import Reading
from dictemb.dictionaries.report import Report
from dictemb.dictionaries.source import Source
from dictemb.dictionaries.tabular.table import Row
from dictemb.errors import DictembError

MAX_LINES = 1_000_000


def read_rows(path: Path, fit: Callable[[list[Row]], int], shape: str, spaces: bool = False) -> list[Row]:
    """`fit` scores a way of splitting the first rows. No row is skipped, as that would alter a score."""
    if not path.is_file():
        raise DictembError(f"{path} is not a file. {shape}")
    reading = Reading(Source(path), Report())
    # Of two that fit equally the first wins, and a comma may be a decimal one.
    split = rows(reading, lambda start: fit(list(map(_trimmed, start))), "\t;,|" + " " * spaces)
    found = list(islice(map(_trimmed, split), MAX_LINES + 1))
    if len(found) > MAX_LINES:
        raise DictembError(f"{path} has more than the limit of {MAX_LINES:,} lines. Give a sample of it.")
    if reading.report.skipped:
        raise DictembError(f"{path}: {reading.report.summary()[0]}. Mend or remove it.")
    return [row for row in found if row[1]]


def _trimmed(row: Row) -> Row:
    cells = [cell.strip() for cell in row[1]]
    while cells and not cells[-1]:
        cells.pop()
    return row[0], cells
