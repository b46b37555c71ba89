"""Tables for a spreadsheet program, in which text stays text."""

import csv
from collections.abc import Iterable, Sequence
from pathlib import Path

Cell = str | int | float | None

SHEET_ROWS = 1_048_576
CELL_LETTERS = 32_767
_FORMULA_STARTS = ("=", "+", "-", "@")


def write_csv(path: Path, columns: Sequence[str], rows: Iterable[Sequence[Cell]]) -> None:
    # Excel reads UTF-8 only after a byte order mark.
    with path.open("w", encoding="utf-8-sig", newline="") as stream:
        writer = csv.writer(stream)
        writer.writerow(columns)
        writer.writerows([f"'{cell}" if _like_formula(cell) else cell for cell in row] for row in rows)


def write_xlsx(path: Path, columns: Sequence[str], rows: Iterable[Sequence[Cell]]) -> None:
    """Rows that one sheet cannot hold go on to the next."""
    from openpyxl.cell import WriteOnlyCell
    from openpyxl.cell.cell import ILLEGAL_CHARACTERS_RE

    from dictemb.storage.workbooks import new_workbook

    def new_sheet() -> None:
        sheet = book.create_sheet(f"Related {len(book.worksheets) + 1}")
        sheet.freeze_panes = "A2"
        for letter, name in zip("ABCDEFGHIJKLMNOPQRSTUVWXYZ", columns, strict=False):
            sheet.column_dimensions[letter].width = 50 if name.endswith("definition") else len(name) + 8
        sheet.append(list(columns))

    def as_text(value: str) -> object:
        value = (
            ILLEGAL_CHARACTERS_RE.sub(" ", value).replace("\ufffe", " ").replace("\uffff", " ")[:CELL_LETTERS]
        )
        if not (_like_formula(value) or value.startswith("#")):  # `#N/A` would become an error value.
            return value
        cell = WriteOnlyCell(book.worksheets[-1], value)
        cell.data_type, cell.quotePrefix = "s", True
        return cell

    with new_workbook(path) as book:
        new_sheet()
        for number, row in enumerate(rows):
            if number and number % (SHEET_ROWS - 1) == 0:
                new_sheet()
            book.worksheets[-1].append([as_text(cell) if isinstance(cell, str) else cell for cell in row])


def _like_formula(cell: Cell) -> bool:
    return isinstance(cell, str) and cell.lstrip().startswith(_FORMULA_STARTS)
