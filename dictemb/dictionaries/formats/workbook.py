"""Workbooks of Excel and LibreOffice."""

import datetime
import io
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from typing import Any, NamedTuple

from dictemb.dictionaries import limits
from dictemb.dictionaries.entry import Entry
from dictemb.dictionaries.io import files, streams, xlsx
from dictemb.dictionaries.reading import Reading
from dictemb.dictionaries.source import option
from dictemb.dictionaries.tabular import columns, table
from dictemb.dictionaries.tabular.table import Table
from dictemb.errors import DictembError

FAR_MORE = 5  # times as many rows
SHORTEST_SEQUEL = 20  # rows; a shorter sheet with no header is more likely about the dictionary


class Sheet(NamedTuple):
    rows: list[table.Row]  # those that are filled
    merged: list[tuple[tuple[int, int], tuple[int, int]]]  # the first and the last (row, column), from 0


def read_workbook(reading: Reading) -> Iterator[Entry]:
    found = sheets(reading)
    tables = {
        name: Table.of(reading, _unmerged(sheet._replace(rows=_start(reading, sheet)), set()))
        for name, sheet in found.items()
        if sheet.rows
    }
    fitting = _fitting(reading, tables, {name: len(found[name].rows) for name in tables})
    if len(tables) > 1:
        others = ", ".join(repr(name) for name in tables if name not in fitting)
        reading.note(
            f"Read the sheet{'s' * (len(fitting) > 1)} {', '.join(map(repr, fitting))}"
            f"{f', and not {others}' * bool(others)}. To read one, set {option('sheet', 'NAME')}."
        )
    if files.is_being_edited(reading.path):
        reading.note("The workbook is open in another program. It is read as it was last saved.")
    for name in fitting:
        reading.sheet, one = name, tables[name]
        yield from one.entries(rows=_unmerged(found[name], set(_needed(one))))


def _start(reading: Reading, sheet: Sheet) -> list[table.Row]:
    return sheet.rows[: table.ROWS_SAMPLED + (reading.source.header or 0)]


def _fitting(reading: Reading, tables: dict[str, Table], sizes: dict[str, int]) -> list[str]:
    """The sheets to read. Those that are laid out alike are one table, such as one for each letter."""

    def size(names: Iterable[str]) -> int:
        return sum(sizes[name] for name in names)

    named = [name for name, one in tables.items() if one.is_named]
    guessed = [name for name, one in tables.items() if one.is_glossary and name not in named]
    is_plain = any(not columns.usual(tables[name].choice.needed["definition"]).rank for name in named)
    # A few rows under `Name` and `Description` beside a large table are about that table.
    if named and (is_plain or size(guessed) < FAR_MORE * size(named)):
        kinds = _grouped(tables, named)
    else:
        kinds = sorted(_grouped(tables, guessed), key=size, reverse=True)
        largest = max(tables, key=sizes.__getitem__, default=None)
        if largest and (not kinds or sizes[largest] >= FAR_MORE * size(guessed)):
            return [largest]  # Its refusal shows its columns.
        kinds = [kind for kind in kinds if FAR_MORE * size(kind) > size(kinds[0])]
    first = next((tables[kind[0]] for kind in kinds if tables[kind[0]].header), None)
    sequels = [name for name in guessed if first and _continues(tables[name], first)]
    kinds = [kind for kind in kinds if not set(kind) <= set(sequels)]
    if len(kinds) > 1:
        unclear = [name for name in tables if any(name in kind for kind in kinds)]
        raise _which_sheet(reading, "it is not clear which sheet to read", unclear)
    return [name for name in tables if name in sequels or any(name in kind for kind in kinds)]


def _continues(one: Table, first: Table) -> bool:
    """True for a sheet that goes on with a table, and does not repeat its header."""
    is_alike = _needed(one) == _needed(first) and one.width == first.width
    return not one.header and is_alike and len(one.rows) >= SHORTEST_SEQUEL


def _grouped(tables: dict[str, Table], names: list[str]) -> list[list[str]]:
    """By what they call the headword and the definition, which with no header are their numbers."""
    groups: dict[tuple[str, ...], list[str]] = {}
    for name in names:
        groups.setdefault(tuple(map(columns.plain, tables[name].choice.needed.values())), []).append(name)
    return list(groups.values())


def sheets(reading: Reading) -> dict[str, Sheet]:
    """The sheet that was asked for, or else all the visible ones."""
    from python_calamine import CalamineWorkbook, SheetTypeEnum, SheetVisibleEnum

    with streams.open_bytes(reading.path) as stream:
        content = io.BytesIO()
        while block := stream.read(limits.MB):
            content.write(block)
            limits.check_expansion(reading.path, content.tell(), content.tell(), limits.MAX_WORKBOOK)
    with _explained(reading):
        book = CalamineWorkbook.from_filelike(xlsx.prepared(reading, content))
        listed = [sheet for sheet in book.sheets_metadata if sheet.typ == SheetTypeEnum.WorkSheet]
        names = [sheet.name for sheet in listed if sheet.visible == SheetVisibleEnum.Visible]
        if (asked := reading.source.sheet) is not None:
            by_name = {str(number): sheet.name for number, sheet in enumerate(listed, 1)}
            by_name |= {sheet.name.strip().casefold(): sheet.name for sheet in listed}
            if (name := by_name.get(str(asked).strip().casefold())) is None:
                raise _which_sheet(reading, f"there is no sheet {asked!r}", book.sheet_names)
            names = [name]
        return {name: _sheet(reading, book.get_sheet_by_name(name)) for name in names}


def _sheet(reading: Reading, sheet: Any) -> Sheet:
    rows = []
    for line, row in enumerate(sheet.to_python(skip_empty_area=False), 1):
        if row.count("") < len(row):
            cells = [cell if type(cell) is str else _text(cell) for cell in row]
            if sum(map(len, cells)) > limits.MAX_RECORD:
                raise limits.too_large(reading.path, line)
            rows.append((line, cells))
    return Sheet(rows, sheet.merged_cell_ranges or [])


def _needed(one: Table) -> tuple[int, ...]:
    """The places of the headword and the definition."""
    return tuple(map(one.names.index, one.choice.needed.values()))


def _unmerged(sheet: Sheet, needed: set[int]) -> list[table.Row]:
    """A cell that spans several rows counts for each, as a headword beside its senses often does.

    Where the headword and the definition both do, the rows are one.
    """
    spans: dict[int, list[tuple[int, int]]] = {}
    for (first, column), (last, _) in sheet.merged:
        spans.setdefault(first + 1, []).append((column, last + 1))
    rows: list[table.Row] = []
    above: dict[int, tuple[int, str]] = {}  # by column: the last line of a merged cell, and its text
    for line, cells in sheet.rows if spans else ():
        above = {column: span for column, span in above.items() if line <= span[0]}
        if needed and needed <= above.keys():
            rows[-1][1][:] = [f"{old}\n{new}".strip() for old, new in zip(rows[-1][1], cells, strict=True)]
        else:
            rows.append((line, [above[at][1] if at in above else cell for at, cell in enumerate(cells)]))
        above |= {
            column: (last, cells[column]) for column, last in spans.get(line, ()) if column < len(cells)
        }
    return rows or sheet.rows


def _text(value: Any) -> str:
    """What the cell shows."""
    if isinstance(value, bool):
        return str(value).lower()
    if isinstance(value, float) and value.is_integer():
        return str(int(value))
    if isinstance(value, datetime.datetime) and value.time() == datetime.time():
        return value.date().isoformat()
    return str(value)


def _which_sheet(reading: Reading, cause: str, names: list[str]) -> DictembError:
    return reading.error(
        None, f"{cause}. Found: {', '.join(map(repr, names))}. Name one with {option('sheet', 'NAME')}."
    )


@contextmanager
def _explained(reading: Reading) -> Iterator[None]:
    try:
        yield
    except (DictembError, KeyboardInterrupt, SystemExit):
        raise
    except BaseException as error:  # a panic in calamine is no Exception
        cause = "has a password" if "password" in str(error).lower() else "is truncated or damaged"
        raise reading.error(
            None, f"the workbook {cause} ({str(error)[:200]}). Save it again as plain xlsx or CSV."
        ) from None
