"""Excel workbooks."""

import datetime
import io
import re
import warnings
import zipfile
from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial
from itertools import islice
from typing import Any

from dictemb.dictionaries import limits
from dictemb.dictionaries.entry import Entry
from dictemb.dictionaries.io import streams
from dictemb.dictionaries.reading import Reading
from dictemb.dictionaries.source import option
from dictemb.dictionaries.tabular import table
from dictemb.dictionaries.tabular.records import RecordReader
from dictemb.errors import DictembError

LAST_ROW = 1 << 20  # Excel's own limit
LAST_COLUMN = 256
_MERGED_DOWN = re.compile(rb'mergeCell ref="([A-Z]{1,3})(\d{1,7}):\1(\d{1,7})"')
_ESCAPED_RETURN = "_x000D_"


def read_workbook(reading: Reading) -> Iterator[Entry]:
    reader = RecordReader(reading)
    sheets = _sheets(reading)
    headers = {
        name: table.find_header(reader, list(islice(_rows(reading, sheet), table.ROWS_SEARCHED)))
        for name, sheet in sheets.items()
    }
    fitting = [name for name, header in headers.items() if header.is_complete]
    fitting = fitting or [name for name, header in headers.items() if header.names]
    if len(fitting) > 1:
        raise reading.error(
            None,
            f"it is not clear which sheet to read. Found: {', '.join(map(repr, fitting))}. "
            f"Name one with {option('sheet', 'NAME')}.",
        )
    for name in fitting:
        if len(sheets) > 1:
            reading.note(f"Read the sheet {name!r}, the only one with a header that fits.")
        width = len(headers[name].names)
        # A remark beside the table cannot shift its columns, as a stray comma does in CSV.
        rows = ((line, cells[:width]) for line, cells in _rows(reading, sheets[name], fill_merged=True))
        yield from table.read_rows(reader, headers[name], rows)


def _sheets(reading: Reading) -> dict[str, Any]:
    """The sheet that was asked for, or else all the visible ones."""
    import openpyxl

    with streams.open_bytes(reading.path) as stream:
        content = io.BytesIO()
        while block := stream.read(limits.MB):
            content.write(block)
            limits.check_expansion(reading.path, content.tell(), content.tell(), limits.MAX_WORKBOOK)
    with _explained(reading):
        expanded = sum(member.file_size for member in zipfile.ZipFile(content).infolist())
        limits.check_expansion(reading.path, reading.path.stat().st_size, expanded, limits.MAX_WORKBOOK)
        with warnings.catch_warnings(action="ignore"):  # about styles and extensions, which are not read
            book = openpyxl.load_workbook(content, read_only=True, data_only=True, keep_links=False)
    if (asked := reading.source.sheet) is None:
        return {sheet.title: sheet for sheet in book.worksheets if sheet.sheet_state == "visible"}
    by_name = {str(number): sheet for number, sheet in enumerate(book.worksheets, 1)}
    by_name |= {sheet.title.strip().casefold(): sheet for sheet in book.worksheets}
    if (sheet := by_name.get(str(asked).strip().casefold())) is None:
        raise reading.error(
            None,
            f"there is no sheet {asked!r}. Found: {', '.join(map(repr, book.sheetnames))}. "
            f"Name one with {option('sheet', 'NAME')}.",
        )
    return {sheet.title: sheet}


def _rows(reading: Reading, sheet: Any, fill_merged: bool = False) -> Iterator[table.Row]:
    with _explained(reading):
        merged = _merged_down(sheet) if fill_merged else {}
        above: dict[int, tuple[int, str]] = {}  # by column: the last row of a merged cell, and its text
        sheet.reset_dimensions()  # some programs state them wrongly
        for line, row in enumerate(islice(sheet.iter_rows(), LAST_ROW), 1):
            cells = [_text(cell) for cell in row[:LAST_COLUMN]]
            if sum(map(len, cells)) > limits.MAX_RECORD:
                raise limits.too_large(reading.path, line)
            if not table.is_filled((line, cells)):
                continue
            for column, text in enumerate(cells):
                if last := merged.get((line, column)):
                    above[column] = last, text
                elif column in above and line <= above[column][0]:
                    cells[column] = above[column][1]
            yield line, cells


def _merged_down(sheet: Any) -> dict[tuple[int, int], int]:
    """The last row of each cell that spans several, as a headword beside its senses often does."""
    from openpyxl.utils import column_index_from_string

    merged, tail = {}, b""
    with sheet._get_source() as stream:  # openpyxl gives merged cells only when it loads a whole sheet
        for block in iter(partial(stream.read, limits.MB), b""):
            for column, first, last in _MERGED_DOWN.findall(tail + block):
                merged[int(first), column_index_from_string(column.decode()) - 1] = int(last)
            tail = block[-64:]
    return merged


def _text(cell: Any) -> str:
    """What the cell shows."""
    value = cell.value
    if value is None or cell.data_type == "e":  # an error such as #NAME?
        return ""
    if isinstance(value, bool):
        return str(value).lower()
    if isinstance(value, int | float) and float(value).is_integer():
        return str(int(value)).zfill(0 if cell.number_format.strip("0") else len(cell.number_format))
    if isinstance(value, datetime.datetime) and value.time() == datetime.time():
        return value.date().isoformat()
    return str(value).replace(_ESCAPED_RETURN, " ")


@contextmanager
def _explained(reading: Reading) -> Iterator[None]:
    try:
        yield
    except DictembError:
        raise
    except Exception as error:  # openpyxl has no error of its own for a damaged file
        raise reading.error(
            None, f"the workbook is truncated or damaged ({str(error)[:200]}). Save it again as xlsx or CSV."
        ) from None
