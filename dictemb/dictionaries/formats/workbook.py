"""Workbooks of Excel and LibreOffice."""

from collections.abc import Iterable, Iterator

from dictemb.dictionaries.entry import Entry
from dictemb.dictionaries.io import files
from dictemb.dictionaries.io.sheets import Sheet, sheets, which_sheet
from dictemb.dictionaries.reading import Reading
from dictemb.dictionaries.source import option
from dictemb.dictionaries.tabular import columns, table
from dictemb.dictionaries.tabular.table import Table

FAR_MORE = 5  # times as many rows
SHORTEST_SEQUEL = 20  # rows; a shorter sheet with no header is more likely about the dictionary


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
        raise which_sheet(reading, "it is not clear which sheet to read", unclear)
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
