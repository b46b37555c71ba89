"""CSV and TSV: only the cells that gain something are written anew."""

import re
from collections.abc import Iterator
from itertools import islice

from dictemb.dictionaries.report import Report
from dictemb.dictionaries.source import Source
from dictemb.editing.apply.document import Changes, Edit, TextDocument
from dictemb.editing.apply.table import NEW_COLUMNS, ROWS_SEARCHED, Layout, extended, texts

Span = tuple[int, int]
_QUOTED = r' *"(?:[^"]+|"")*+"'


class DelimitedDocument(TextDocument):
    """Each row is a place."""

    def __init__(self, content: bytes, source: Source, report: Report) -> None:
        super().__init__(content, source, report)
        marks = "\t" if report.format == "tsv" else source.separator or ",;|"
        self._separator = max(marks, key=self._fit)
        self._rows = list(self._split(self._separator))
        self._cells = [[self._value(span) for span in row] for row in self._rows]
        self._layout = Layout(self._cells, source, report)
        self.places = len(self._rows)

    def options(self, changes: Changes) -> Source:
        return self._layout.options(self.source, self._layout.added(changes, self._layout.width))

    def write(self, changes: Changes) -> bytes:
        layout = self._layout
        added = layout.added(changes, layout.width)
        columns = layout.columns | added
        edits: list[Edit] = []
        for at, (row, cells) in enumerate(zip(self._rows, self._cells, strict=True)):
            if at < layout.header or not layout.width or not "".join(cells).strip():
                continue
            own = min(len(row), layout.width)
            new = dict.fromkeys(added.values(), "")
            if not layout.numbered and cells == self._cells[layout.header]:
                new = {column: NEW_COLUMNS[role] for role, column in added.items()}
            elif at in changes:
                for role, items in texts(changes[at]).items():
                    new[columns[role]] = extended(cells[columns[role]] if columns[role] < own else "", items)
            edits += [(*row[c], self._quoted(text, row[c])) for c, text in new.items() if c < own]
            more = [self._quoted(new.get(c, ""), row[own - 1]) for c in range(own, max(new, default=0) + 1)]
            edits.append((row[own - 1][1], row[own - 1][1], "".join(self._separator + cell for cell in more)))
        return self.spliced(edits)

    def _fit(self, separator: str) -> int:
        rows = [
            [self._value(span) for span in row] for row in islice(self._split(separator), 2 * ROWS_SEARCHED)
        ]
        layout = Layout(rows, self.source, self.report)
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
