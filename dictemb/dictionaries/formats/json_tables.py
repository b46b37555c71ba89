"""Tables in JSON or YAML: a list of rows, or a map of columns, as pandas writes them."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from itertools import chain, islice
from typing import Any

from dictemb.dictionaries.entry import Entry
from dictemb.dictionaries.formats.json_survey import FEW_KEYS
from dictemb.dictionaries.io.json_values import Scanner
from dictemb.dictionaries.reading import Reading
from dictemb.dictionaries.source import option
from dictemb.dictionaries.tabular import cells, columns
from dictemb.dictionaries.tabular.choosing.content import Column
from dictemb.dictionaries.tabular.records import RecordReader
from dictemb.dictionaries.tabular.table import ROWS_SAMPLED, Row, Table

MANY = 12  # more texts than most words have senses


def has_rows(start: Any) -> bool:
    first = start[0] if isinstance(start, list) and start else None
    return (
        isinstance(first, list)
        and len(first) > 1
        and not any(isinstance(each, dict) for each in cells.flat(first))
    )


def has_columns(start: Any) -> bool:
    if not isinstance(start, dict) or not 0 < len(start) <= FEW_KEYS:
        return False
    found = list(map(_column, start.values()))
    if any(each is None for each in found) or any(isinstance(item, dict | list) for item in found[0] or ()):
        return False
    is_named = columns.assign(start, {}).keys() >= set(columns.REQUIRED)
    return len(found[0] or ()) >= (3 if is_named or isinstance(next(iter(start.values())), dict) else MANY)


def keyed_table(reading: Reading, start: Any) -> Table | None:
    """For a map such as `{"kiln": ["noun", "an oven"]}`, whose lists are rows and not senses."""
    values = list(islice(start.values(), ROWS_SAMPLED)) if isinstance(start, dict) else []
    if (
        len(values) < MANY
        or not has_rows(values)
        or any(type(each) is not list or len(each) != len(values[0]) for each in values[:-1])
    ):
        return None
    rows = [
        (at, [key, *_cells(value)]) for at, (key, value) in enumerate(zip(start, values, strict=False), 1)
    ]
    found = Table.of(reading, rows, has_header=False)
    is_plain = len(found.choice.guessed) == 2 and found.choice.needed == {"word": "1", "definition": "2"}
    return _without_lines(found) if found.is_glossary and not is_plain else None


def keyed_rows(scanner: Scanner) -> Iterator[Row]:
    return ((scanner.line, [key or "", *_cells(scanner.value())]) for key in scanner.children())


def is_large(value: Any) -> bool:
    return isinstance(value, dict | list) and len(value) > FEW_KEYS


def read_rows(reader: RecordReader, scanner: Scanner, beside: Iterable[Any]) -> Iterator[Entry]:
    """`beside` are the values around the rows, among which may be the columns' names."""
    values = ((scanner.line, scanner.value()) for _ in scanner.children())
    start = list(islice(values, ROWS_SAMPLED))
    width = len(start[0][1])
    names = [each for each in beside if isinstance(each, list) and list(map(type, each)) == [str] * width][:1]
    sample = [*names, *(value for _, value in start)]
    found = Table.of(reader.reading, list(enumerate(map(_cells, sample), 1)), True if names else None)
    if width == 2 and not (found.header and found.is_glossary):  # The second may be a list of senses.
        for line, value in chain(start, values):
            word, *senses = value if isinstance(value, list) and value else [""]
            yield from reader.pair(line, cells.headword(word), senses[:1])
    else:
        rest = chain(start[bool(found.header and not names) :], values)
        yield from _without_lines(found).entries(
            reader.groups, ((line, _cells(value)) for line, value in rest)
        )


def read_columns(reading: Reading, scanner: Scanner) -> Iterator[Entry]:
    found = [(key or "", scanner.line, scanner.value()) for key in scanner.children()]
    table = [_column(value) or [] for _, _, value in found]
    if len(found) > 1 and len(set(map(len, table))) == 1:
        rows = [[key for key, _, _ in found], *map(_cells, map(list, zip(*table, strict=True)))]
        whole = Table.of(reading, list(enumerate(rows, 1)), has_header=True)
        yield from _without_lines(whole).entries(rows=((found[0][1], row) for row in rows[1:]))
        return
    texts = Column("", map(cells.first, islice(chain(*table), ROWS_SAMPLED)))
    if not texts.is_prose and sum(map(len, table)) >= MANY * len(table) and not reading.source.format:
        raise reading.error(
            found[0][1],
            f"{found[0][0][:40]!r} holds a list of {len(table[0]):,} words, with no definitions. "
            f"If those are its senses, set {option('format', reading.report.format or 'json')}.",
        )
    reader = RecordReader(reading)
    for (word, line, value), senses in zip(found, table, strict=True):
        yield from reader.pair(line, word, senses or value)


def _column(value: Any) -> list[Any] | None:
    if isinstance(value, dict):
        return list(value.values()) if "0" in value and all(map(str.isdecimal, value)) else None
    return value if isinstance(value, list) else None


def _cells(row: Any) -> list[str]:
    return ["; ".join(cells.texts(value)) for value in row] if isinstance(row, list) else [cells.first(row)]


def _without_lines(table: Table) -> Table:
    """The rows were judged by their numbers, as a whole table may stand on one line."""
    return replace(table, header=-1 if table.header else 0, start=0)
