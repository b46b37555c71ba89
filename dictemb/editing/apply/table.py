"""What CSV and xlsx share: which cells take the additions, and what those cells then say."""

import json
from collections.abc import Iterable, Sequence
from dataclasses import replace
from typing import NamedTuple

from dictemb.dictionaries.cleaning import clean, distinct
from dictemb.dictionaries.report import Report
from dictemb.dictionaries.source import Source
from dictemb.dictionaries.tabular import cells
from dictemb.editing.apply.document import Addition, Role

NEW_COLUMNS: dict[Role, str] = {"tags": "Tags", "references": "See also", "examples": "Example"}
LISTS: tuple[Role, ...] = ("tags", "references")  # A cell holds many of these, but only one example.
ROWS_SEARCHED = 50
FORMULA_STARTS = ("=", "+", "-", "@")


class Column(NamedTuple):
    role: Role
    name: str


Added = dict[int, Column]  # the columns that must be made, by their place


class Layout:
    """The header of a table, found by the names of the columns that the reader used."""

    def __init__(self, rows: Sequence[Sequence[str]], report: Report) -> None:
        self.numbered = report.columns.get("word", "").isdecimal()
        self._report = report
        self.header = -1  # its row
        self.names = [str(number + 1) for number in range(max(map(len, rows), default=0))]
        if not self.numbered:
            filled = [at for at, row in enumerate(rows) if any(row)][:ROWS_SEARCHED]
            self.header = next((at for at in filled if self._is_header(rows[at], report)), -1)
            self.names = [clean(cell) for cell in rows[self.header]] if self.header >= 0 else []
        self.width = len(self.names)
        self.columns = {role: _among(self.names, report.columns.get(role, "")) for role in NEW_COLUMNS}

    @staticmethod
    def _is_header(row: Sequence[str], report: Report) -> bool:
        names = [clean(cell) or f"column {number}" for number, cell in enumerate(row, 1)]
        return all(_among(names, report.columns.get(role, "")) for role in ("word", "definition"))

    def added(self, changes: Iterable[tuple[Sequence[str], list[Addition]]], start: int) -> Added:
        """The columns that these rows need for their additions, from `start` on."""
        roles, more = set[Role](), 0
        for row, additions in changes:
            roles.update(each.role for each in additions)
            more = max(more, len(_texts(additions, "examples")) - len(self._free(row)))
        new = [Column(role, NEW_COLUMNS[role]) for role in LISTS if role in roles and not self.columns[role]]
        had = self.columns["examples"]
        name = self.names[had[0]].rstrip("0123456789 ") if had else NEW_COLUMNS["examples"]
        numbers = range(len(had) + 1, len(had) + 1 + more)
        new += [Column("examples", f"{name} {number}" if number > 1 else name) for number in numbers]
        return dict(enumerate(new, start))

    def changed(self, row: Sequence[str], additions: list[Addition], added: Added) -> dict[int, str]:
        """The new texts of a row's cells, by column."""
        made = {role: [at for at, column in added.items() if column.role == role] for role in NEW_COLUMNS}
        found = dict(zip(self._free(row) + made["examples"], _texts(additions, "examples"), strict=False))
        for role in LISTS:
            if items := _texts(additions, role):
                column = (self.columns[role] or made[role])[-1]
                found[column] = extended(_cell(row, column), items)
        return found

    def options(self, source: Source, added: Added) -> Source:
        """With no header, a new column goes by its number, and must not upset the choice of the others."""
        if not (self.numbered and added):
            return source
        chosen: dict[str, str | int | None] = {
            role: name for role, name in self._report.columns.items() if name.isdecimal() and role != "notes"
        }
        chosen.update((column.role, str(at + 1)) for at, column in added.items())
        return replace(source, columns=chosen)

    def _free(self, row: Sequence[str]) -> list[int]:
        return [column for column in self.columns["examples"] if not _cell(row, column).strip()]


def _cell(row: Sequence[str], column: int) -> str:
    return row[column] if column < len(row) else ""


def _texts(additions: list[Addition], role: Role) -> list[str]:
    return [each.text for each in additions if each.role == role]


def _among(names: list[str], listed: str) -> list[int]:
    return [at for at, name in enumerate(names) if name and f", {name}, " in f", {listed}, "]


def extended(cell: str, items: list[str]) -> str:
    """The cell with more items, after its own separator. If that would read otherwise, it becomes a list."""
    wanted = distinct([*cells.items([cell]), *items])
    separator = next((mark for mark in ("; ", ";", " | ", "|", "\n", ", ", ",") if mark in cell), "; ")
    for mark in (separator, "; "):
        text = mark.join([cell.rstrip(), *items] if cell.strip() else items)
        like_formula = not cell.strip() and text.startswith(FORMULA_STARTS)
        if distinct(cells.items([text])) == wanted and not like_formula:
            return text
    return json.dumps(wanted, ensure_ascii=False)
