"""Review files: an xlsx or CSV sheet for an editor, or the same rows as JSON."""

import csv
import io
import json
import re
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import fields
from operator import attrgetter
from pathlib import Path
from typing import Any

from dictemb.dictionaries.cleaning import clean
from dictemb.dictionaries.io import streams
from dictemb.dictionaries.tabular.columns import plain
from dictemb.dictionaries.tabular.table import ROWS_SEARCHED
from dictemb.editing.records import VERSION, Question
from dictemb.editing.tables import tables
from dictemb.errors import DictembError
from dictemb.storage.outputs import writing

FORMAT = "dictemb-decisions"
COLUMNS = tuple(field.name for field in fields(Question))
NEEDED = ("decision", "kind", "stamp")
# No `x`: it is a tick for some people and a cross for others.
ANSWERS = {
    "yes": "yes y accept accepted ok true 1 ✓ ✔ sim sí si oui ja да",
    "no": "no n reject rejected false 0 ✗ ✘ não nao non nein нет",
}
SHOWN = 20  # faulty rows in one message
_ANSWER = {word: answer for answer, words in ANSWERS.items() for word in words.split()} | {"": ""}
_STAMP = re.compile(r"v(\d{1,9}):[^:]*(?::[0-9a-f]{10}){0,2}")
_QUOTED = re.compile(r"^'(?=\s*[-=+@])")  # so that a CSV cell is not run as a formula
_WIDTHS = {"word": 22, "definition": 48, "proposal": 28, "reason": 48, "place": 22}
_SHEET_ROWS, _CELL_LETTERS = 1_048_576, 32_767

Cells = dict[str, Any]  # by column


@contextmanager
def reviewing(path: Path, force: bool = False, inputs: Iterable[Path] = ()) -> Iterator[list[Question]]:
    """Writes the rows that are put in the list, in the format that the extension names.

    A review that has changed since it was written may hold a day's decisions, so only `force` replaces it.
    """
    write = {".xlsx": _write_xlsx, ".csv": _write_csv, ".json": write_json}.get(path.suffix.lower())
    if write is None:
        raise DictembError(f"{path} is not a name for a review. End it in .xlsx, .csv or .json.")
    with writing(path, "review", inputs=inputs, force=force) as draft:
        rows: list[Question] = []
        yield rows
        write(draft, rows)


def write_review(path: Path, rows: Iterable[Question], force: bool = False) -> None:
    with reviewing(path, force) as written:
        written += rows


def surest_first(rows: Iterable[Question]) -> list[Question]:
    """Findings come in that order already, and the rows of a topic stay together."""
    return sorted(rows, key=lambda row: -(row.score or 0) if row.kind in ("tag", "match") else 0)


def read_review(path: Path) -> list[Question]:
    rows, faults = numbered_rows(path)
    refuse(path, faults)
    return list(rows.values())


def numbered_rows(path: Path) -> tuple[dict[str, Question], dict[str, str]]:
    """The sound rows, and what is wrong with the others, each by its place in the file."""
    if not path.is_file():
        raise DictembError(f"The review {path} does not exist. Check the path.")
    rows, faults = {}, {}
    for place, cells in _cells(path):
        texts = {name: _text(cells.get(name)) for name in COLUMNS}
        answer = _ANSWER.get(texts["decision"].casefold().rstrip(".!\ufe0f"))
        stamp = _STAMP.fullmatch(texts["stamp"])
        if answer is None:
            faults[place] = f"the decision {texts['decision']!r} is unclear. Write yes or no, or nothing."
        elif stamp and int(stamp[1]) > VERSION:
            raise DictembError(f"{path} is of version {stamp[1]}, from a newer dictemb. Upgrade dictemb.")
        elif stamp:
            values: Cells = texts | {"decision": answer, "score": _number(texts["score"])}
            rows[place] = Question(**values)
        elif answer:
            faults[place] = f"its stamp {texts['stamp']!r} is not one that dictemb wrote. Copy a whole row."
    return rows, faults


def refuse(path: Path, faults: dict[str, str], outcome: str = "") -> None:
    if faults:
        places = sorted(faults, key=lambda place: (place.rpartition(" ")[0], int(place.rpartition(" ")[2])))
        lines = [f"  {place}: {faults[place]}" for place in places[:SHOWN]]
        lines += [f"  and {len(faults) - SHOWN:,} more."] * (len(faults) > SHOWN)
        count = "1 row needs" if len(faults) == 1 else f"{len(faults):,} rows need"
        raise DictembError("\n".join([f"{path}: {count} attention. {outcome}".rstrip(), *lines]))


def is_json(path: Path) -> bool:
    return streams.head(path).lstrip(b"\xef\xbb\xbf\xff\xfe\0 \t\r\n").startswith((b"{", b"["))


def read_json(path: Path) -> Any:
    """None if the file is not JSON. PowerShell's `>` writes UTF-16, which `json.loads` recognises."""
    if not is_json(path):
        return None
    try:
        return json.loads(path.read_bytes())
    except (ValueError, RecursionError) as error:
        raise DictembError(f"{path} is not valid JSON ({error}). Mend it, or write it again.") from None


def _cells(path: Path) -> Iterator[tuple[str, Cells]]:
    if (content := read_json(path)) is not None:
        rows = content.get("rows") if isinstance(content, dict) and content.get("format") == FORMAT else None
        if not isinstance(rows, list) or not all(isinstance(row, dict) for row in rows):
            raise DictembError(f"{path} holds no decisions. Use a file that --out or the explorer wrote.")
        if content.get("version") not in range(1, VERSION + 1):
            raise DictembError(f"{path} is of version {content.get('version')!r}. Upgrade dictemb.")
        yield from ((f"row {number}", row) for number, row in enumerate(rows, 1))
        return
    sheets = {}
    for name, table in tables(path, NEEDED).items():
        for at, (_, cells) in enumerate(table[:ROWS_SEARCHED]):
            names = list(map(plain, cells))
            if set(NEEDED) <= set(names):
                places = {column: names.index(plain(column)) for column in COLUMNS if plain(column) in names}
                sheets[name] = places, table[at + 1 :]
                break
    if not sheets:
        raise DictembError(
            f"{path} is not a review sheet: no row names the columns {', '.join(NEEDED)}. "
            "Write one with --out, and keep its header."
        )
    for name, (places, below) in sheets.items():
        for number, row in below:
            found = {column: _QUOTED.sub("", row[at]) for column, at in places.items() if at < len(row)}
            yield f"sheet {name!r}, row {number}" if len(sheets) > 1 else f"row {number}", found


def _text(cell: Any) -> str:
    return "" if cell is None else clean(str(cell))


def _number(text: str) -> float | None:
    return float(text.replace(",", ".")) if re.fullmatch(r"-?\d+(?:[.,]\d+)?", text) else None


def _table(rows: list[Question]) -> tuple[list[str], list[tuple[Any, ...]]]:
    """The header and the cells, without the columns that would be empty."""
    used = [name for name in COLUMNS if name in NEEDED or any(getattr(row, name) for row in rows)]
    return [name.replace("_", " ") for name in used], list(map(attrgetter(*used), rows))


def write_json(path: Path, rows: list[Question]) -> None:
    filled = [{name: cell for name in COLUMNS if (cell := getattr(row, name)) != ""} for row in rows]
    # A row to a line, which is quick to write and shows one decision as one change.
    lines = ",\n".join(json.dumps(row, ensure_ascii=False) for row in filled)
    head = f'"format": "{FORMAT}", "version": {VERSION}'
    path.write_text(f'{{{head}, "rows": [\n{lines}\n]}}\n', "utf-8", "backslashreplace")


def _write_csv(path: Path, review: list[Question]) -> None:
    columns, rows = _table(review)
    with path.open("w", encoding="utf-8-sig", newline="") as stream:
        quoted = ([re.sub(r"^(?=\s*[-=+@])", "'", c) if isinstance(c, str) else c for c in r] for r in rows)
        csv.writer(stream).writerows([columns, *quoted])


def _write_xlsx(path: Path, review: list[Question]) -> None:
    import xlsxwriter

    columns, rows = _table(review)
    packed = io.BytesIO()  # so that a full disk is a plain OSError
    with xlsxwriter.Workbook(packed, {"in_memory": True}) as book:
        # Text format, or Excel would turn a tag such as 1.10 into a number when it is retyped.
        text = book.add_format({"text_wrap": True, "valign": "top", "num_format": "@"})
        prose = book.add_format({"text_wrap": True, "valign": "top"})
        for start in range(0, len(rows) or 1, _SHEET_ROWS - 1):
            part = rows[start : start + _SHEET_ROWS - 1]
            sheet = book.add_worksheet(f"Review {len(book.worksheets()) + 1}" if start else "Review")
            styles = [text if name in ("proposal", "id", "other id") else prose for name in columns]
            for at, name in enumerate(columns):
                sheet.set_column(at, at, _WIDTHS.get(name.removeprefix("other "), 13))
            sheet.write_row(0, 0, columns, book.add_format({"bold": True}))
            sheet.freeze_panes(1, 1)
            sheet.autofilter(0, 0, len(part), len(columns) - 1)
            choices = {"validate": "list", "source": list(ANSWERS), "show_error": False}
            sheet.data_validation(1, 0, len(part) or 1, 0, choices)
            for number, row in enumerate(part, 1):
                for at, cell in enumerate(row):
                    if isinstance(cell, float):
                        sheet.write_number(number, at, cell, prose)
                    elif cell:
                        sheet.write_string(number, at, cell[:_CELL_LETTERS], styles[at])
    path.write_bytes(packed.getbuffer())
