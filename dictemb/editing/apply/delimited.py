"""CSV and TSV: only the cells that gain something are written anew."""

import re
from collections.abc import Iterator, Mapping
from itertools import islice

from dictemb.dictionaries.source import Source
from dictemb.editing.apply.document import Changes, Edit, Placed, TextDocument
from dictemb.editing.apply.table import FORMULA_STARTS, ROWS_SEARCHED, Added, Layout
from dictemb.project.project import Project

Span = tuple[int, int]
_QUOTED = r' *"(?:[^"]+|"")*+"'


class DelimitedDocument(TextDocument):
    """Each row is a place."""

    def __init__(self, content: bytes, project: Project) -> None:
        super().__init__(content, project)
        marks = "\t" if self.report.format == "tsv" else self.source.separator or ",;|"
        self._separator = max(marks, key=self._fit)
        self._rows = list(self._split(self._separator))
        self._cells = [[self._value(span) for span in row] for row in self._rows]
        self._layout = layout = Layout(self._cells, self.report)
        self.places = len(self._rows)
        self._first = layout.header  # the first row of the table
        if layout.numbered:  # Lines such as `#name,…` may stand above it.
            self._first = next((at for at, row in enumerate(self._cells) if not row[0].startswith("#")), 0)
        # A stray separator has split one of their cells. They stay, and new columns start past them.
        self._overlong = {
            at: len(cells)
            for at, cells in enumerate(self._cells)
            if at >= self._first and "".join(cells[layout.width :]).strip()
        }

    def options(self, changes: Changes) -> Source:
        return self._layout.options(self.source, self._added(changes))

    def objections(self, placed: Mapping[str, Placed]) -> Iterator[tuple[str, str]]:
        yield from super().objections(placed)
        for row, (_, addition) in placed.items():
            if addition.role == "examples" and addition.text.startswith(FORMULA_STARTS):
                yield row, "A spreadsheet would run this sentence as a formula. Reword its start."

    def write(self, changes: Changes) -> bytes:
        layout, added = self._layout, self._added(changes)
        edits: list[Edit] = []
        for at, (row, cells) in enumerate(zip(self._rows, self._cells, strict=True)):
            if at < self._first or at in self._overlong or not layout.width or not "".join(cells).strip():
                continue
            new = dict.fromkeys(added, "")
            if not layout.numbered and cells == self._cells[layout.header]:
                new = {place: column.name for place, column in added.items()}
            elif at in changes:
                new |= layout.changed(cells, changes[at], added)
            edits += [(*row[c], self._quoted(text, row[c])) for c, text in new.items() if c < len(row)]
            more = [self._quoted(new.get(c, ""), row[-1]) for c in range(len(row), max(new, default=0) + 1)]
            edits.append((row[-1][1], row[-1][1], "".join(self._separator + cell for cell in more)))
        return self.spliced(edits)

    def _added(self, changes: Changes) -> Added:
        start = max([self._layout.width, *self._overlong.values()])
        return self._layout.added(((self._cells[at], each) for at, each in changes.items()), start)

    def _fit(self, separator: str) -> int:
        rows = [
            [self._value(span) for span in row] for row in islice(self._split(separator), 2 * ROWS_SEARCHED)
        ]
        layout = Layout(rows, self.report)
        return sum(len(row) > 1 for row in rows) if layout.numbered else layout.width

    def _split(self, separator: str) -> Iterator[list[Span]]:
        mark = re.escape(separator)
        cell = re.compile(rf"({_QUOTED}|[^{mark}\r\n]*)({mark}|\r\n|\r|\n|\Z)")
        row: list[Span] = []
        for match in cell.finditer(self.text, self.text.startswith("\ufeff")):
            row.append(match.span(1))
            if match[2] != separator:
                yield row
                row = []

    def _value(self, span: Span) -> str:
        text = self.text[slice(*span)]
        return text.lstrip()[1:-1].replace('""', '"') if re.fullmatch(_QUOTED, text) else text

    def _quoted(self, text: str, like: Span) -> str:
        needed = any(mark in text for mark in f'{self._separator}"\r\n')
        if needed or (text and self.text.startswith('"', *like)):
            return '"{}"'.format(text.replace('"', '""'))
        return text
