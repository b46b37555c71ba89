"""The cells of each sheet of an xlsx, xls or ods file, as text."""

import datetime
import io
import zipfile
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from typing import Any, NamedTuple

from dictemb.dictionaries import limits
from dictemb.dictionaries.io import ods, streams, xlsx
from dictemb.dictionaries.reading import Reading
from dictemb.dictionaries.source import option
from dictemb.errors import DictembError


class Sheet(NamedTuple):
    rows: list[tuple[int, list[str]]]  # those that are filled, each with its line
    merged: list[tuple[ods.Cell, ods.Cell]]  # the first and the last cell of each block


def sheets(reading: Reading) -> dict[str, Sheet]:
    """The sheet that was asked for, or else all the visible ones."""
    from python_calamine import CalamineWorkbook

    with streams.open_bytes(reading.path) as stream:
        content = io.BytesIO()
        while block := stream.read(limits.MB):
            content.write(block)
            limits.check_expansion(reading.path, content.tell(), content.tell(), limits.MAX_WORKBOOK)
    with _explained(reading):
        content, layouts = _prepared(reading, content) if content.getbuffer()[:2] == b"PK" else (content, {})
        content.seek(0)
        book, found = CalamineWorkbook.from_filelike(content), {}
        for name in _names(reading, book):
            sheet = book.get_sheet_by_name(name, load_merged_cells=not layouts)
            merged = layouts[name].merged if layouts else sheet.merged_cell_ranges
            found[name] = Sheet(list(_rows(reading, sheet)), merged)
        return found


def which_sheet(reading: Reading, cause: str, names: list[str]) -> DictembError:
    return reading.error(
        None, f"{cause}. Found: {', '.join(map(repr, names))}. Name one with {option('sheet', 'NAME')}."
    )


def _prepared(reading: Reading, content: io.BytesIO) -> tuple[io.BytesIO, dict[str, ods.Layout]]:
    """A copy that calamine can safely read, and the layouts if it is LibreOffice's."""
    archive = zipfile.ZipFile(content)
    expanded = sum(member.file_size for member in archive.infolist())
    limits.check_expansion(reading.path, reading.path.stat().st_size, expanded, limits.MAX_WORKBOOK)
    parts = {
        name: archive.read(name)
        for name in archive.namelist()
        if name.endswith((".xml", ".rels", "mimetype"))
    }
    layouts = {}
    if "content.xml" in parts and b"encryption-data" not in parts.get("META-INF/manifest.xml", b""):
        layouts = ods.layouts(parts["content.xml"])
        _check_sizes(reading, ((layout.height, layout.width) for layout in layouts.values()))
        parts["content.xml"] = ods.with_zeros(parts["content.xml"])
    else:
        _check_sizes(reading, map(xlsx.size, parts.values()))
        parts = xlsx.with_zeros(parts)
    with zipfile.ZipFile(copy := io.BytesIO(), "w") as unpacked:
        for name, part in parts.items():
            unpacked.writestr(name, part)
    return copy, layouts


def _check_sizes(reading: Reading, sizes: Iterable[tuple[int, int]]) -> None:
    """calamine allocates every cell up to the last, so one far away would end the process."""
    for height, width in sizes:
        if height * width > limits.MAX_CELLS:
            raise reading.error(
                None,
                f"a sheet has values as far as column {_letters(width)} and row {height:,}, past the "
                f"limit of {limits.MAX_CELLS:,} cells. Clear the stray cells, or save the table as CSV.",
            )


def _letters(column: int) -> str:
    return _letters((column - 1) // 26) + chr(65 + (column - 1) % 26) if column else ""


def _names(reading: Reading, book: Any) -> list[str]:
    from python_calamine import SheetTypeEnum, SheetVisibleEnum

    listed = [sheet for sheet in book.sheets_metadata if sheet.typ == SheetTypeEnum.WorkSheet]
    if (asked := reading.source.sheet) is None:
        return [sheet.name for sheet in listed if sheet.visible == SheetVisibleEnum.Visible]
    by_name = {str(number): sheet.name for number, sheet in enumerate(listed, 1)}
    by_name |= {sheet.name.strip().casefold(): sheet.name for sheet in listed}
    if (name := by_name.get(str(asked).strip().casefold())) is None:
        raise which_sheet(reading, f"there is no sheet {asked!r}", book.sheet_names)
    return [name]


def _rows(reading: Reading, sheet: Any) -> Iterator[tuple[int, list[str]]]:
    for line, row in enumerate(sheet.to_python(skip_empty_area=False), 1):
        if row.count("") < len(row):
            cells = [cell if type(cell) is str else _text(cell) for cell in row]
            if sum(map(len, cells)) > limits.MAX_RECORD:
                raise limits.too_large(reading.path, line)
            yield line, cells


def _text(value: Any) -> str:
    """What the cell shows."""
    if isinstance(value, bool):
        return str(value).lower()
    if isinstance(value, float) and value.is_integer():
        return str(int(value))
    if isinstance(value, datetime.datetime) and value.time() == datetime.time():
        return value.date().isoformat()
    return str(value)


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
