"""Workbooks of Excel and LibreOffice."""

import datetime
import io
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any, NamedTuple

from dictemb.dictionaries import limits
from dictemb.dictionaries.entry import Entry
from dictemb.dictionaries.io import files, streams, xlsx
from dictemb.dictionaries.reading import Reading
from dictemb.dictionaries.source import option
from dictemb.dictionaries.tabular import columns, table
from dictemb.dictionaries.tabular.records import RecordReader
from dictemb.errors import DictembError


class Sheet(NamedTuple):
    rows: list[table.Row]  # those that are filled
    merged: list[tuple[tuple[int, int], tuple[int, int]]]  # the first and the last (row, column), from 0


def read_workbook(reading: Reading) -> Iterator[Entry]:
    reader = RecordReader(reading)
    found = sheets(reading)
    headers = {
        name: table.find_header(reader, rows[: table.ROWS_SEARCHED])
        for name, (rows, _) in found.items()
        if rows
    }
    best = max((header.fit[0] for header in headers.values()), default=0)
    fitting = {name: header for name, header in headers.items() if header.fit[0] == best}
    # Sheets that call the headword and the definition the same are one table, such as one for each letter.
    kinds = {tuple(columns.plain(name) for name in _needed(reader, header)) for header in fitting.values()}
    if len(kinds) > 1:
        raise _which_sheet(reading, "it is not clear which sheet to read", list(fitting))
    if len(headers) > 1:
        others = ", ".join(repr(name) for name in headers if name not in fitting)
        reading.note(
            f"Read the sheet{'s' * (len(fitting) > 1)} {', '.join(map(repr, fitting))}"
            f"{f', and not {others}' * bool(others)}. To read one, set {option('sheet', 'NAME')}."
        )
    if files.is_being_edited(reading.path):
        reading.note("The workbook is open in another program. It is read as it was last saved.")
    for name, header in fitting.items():
        reading.sheet = name
        needed = {header.names.index(column) for column in _needed(reader, header)}
        # A remark beside the table cannot shift its columns, as a stray comma does in CSV.
        width = max(
            (at + 1 for at, column in enumerate(header.names) if column != f"column {at + 1}"), default=0
        )
        header = header._replace(names=header.names[: max([width, *(at + 1 for at in needed)])])
        rows = ((line, cells[: len(header.names)]) for line, cells in _unmerged(found[name], needed))
        yield from table.read_rows(reader, header, rows)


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


def _needed(reader: RecordReader, header: table.Header) -> list[str]:
    roles = reader.roles(header.names) | ({"word": [header.headword]} if header.headword else {})
    return [name for role in columns.REQUIRED for name in roles.get(role, ())]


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
