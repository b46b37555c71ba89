"""What CSV and xlsx share: which cells take the tags and cross-references, and what those cells then say."""

import json
from collections.abc import Sequence
from dataclasses import replace

from dictemb.dictionaries.cleaning import clean, distinct
from dictemb.dictionaries.report import Report
from dictemb.dictionaries.source import Source
from dictemb.dictionaries.tabular import cells
from dictemb.editing.apply.document import Additions, Changes

NEW_COLUMNS = {"tags": "Tags", "references": "See also"}
ROWS_SEARCHED = 50


def texts(additions: Additions) -> dict[str, list[str]]:
    found = {"tags": additions.tags, "references": [target.word for target in additions.references]}
    return {role: items for role, items in found.items() if items}


def roles_in(changes: Changes) -> list[str]:
    used = {role for additions in changes.values() for role in texts(additions)}
    return [role for role in NEW_COLUMNS if role in used]


class Layout:
    """The header of a table, found by the names of the columns that the reader used."""

    def __init__(self, rows: Sequence[Sequence[str]], source: Source, report: Report) -> None:
        self.numbered = str(source.columns.get("word", "")).isdecimal()
        self.header = -1  # its row
        self.columns: dict[str, int] = {}
        names = [str(number + 1) for number in range(max(map(len, rows), default=0))]
        if not self.numbered:
            filled = [at for at, row in enumerate(rows) if any(row)][:ROWS_SEARCHED]
            self.header = next((at for at in filled if self._is_header(rows[at], report)), -1)
            names = [clean(cell) for cell in rows[self.header]] if self.header >= 0 else []
        self.width = len(names)
        for role in NEW_COLUMNS:
            if found := _among(names, report.columns.get(role, "")):
                self.columns[role] = found[-1]

    @staticmethod
    def _is_header(row: Sequence[str], report: Report) -> bool:
        names = [clean(cell) or f"column {number}" for number, cell in enumerate(row, 1)]
        return all(_among(names, report.columns.get(role, "")) for role in ("word", "definition"))

    def added(self, changes: Changes, start: int) -> dict[str, int]:
        """The columns that must be made, from `start` on."""
        return {
            role: at for at, role in enumerate((r for r in roles_in(changes) if r not in self.columns), start)
        }

    def options(self, source: Source, added: dict[str, int]) -> Source:
        numbers = {role: at + 1 for role, at in added.items()}
        return replace(source, columns={**source.columns, **numbers}) if self.numbered else source


def _among(names: list[str], listed: str) -> list[int]:
    return [at for at, name in enumerate(names) if name and f", {name}, " in f", {listed}, "]


def extended(cell: str, items: list[str]) -> str:
    """The cell with more items, after its own separator. If that would read otherwise, it becomes a list."""
    wanted = distinct([*cells.items([cell]), *items])
    separator = next((mark for mark in ("; ", ";", " | ", "|", "\n", ", ", ",") if mark in cell), "; ")
    for mark in (separator, "; "):
        text = mark.join([cell.rstrip(), *items] if cell.strip() else items)
        like_formula = not cell.strip() and text.startswith(("=", "+", "-", "@"))
        if distinct(cells.items([text])) == wanted and not like_formula:
            return text
    return json.dumps(wanted, ensure_ascii=False)
