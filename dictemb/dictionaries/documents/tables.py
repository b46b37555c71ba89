"""Which of a document's tables hold terms. The columns are chosen as they are for a CSV file."""

from collections.abc import Iterator
from dataclasses import dataclass

from dictemb.dictionaries.documents import labels
from dictemb.dictionaries.documents.outline import Section
from dictemb.dictionaries.documents.tree import Block, Line
from dictemb.dictionaries.entry import Entry
from dictemb.dictionaries.reading import Reading
from dictemb.dictionaries.tabular.table import Row, Table

FEW_ROWS = 5


@dataclass(frozen=True)
class Judged:
    table: Table  # with all the others that have its header
    rows: list[Row]
    holds_terms: bool

    @property
    def is_firm(self) -> bool:
        """Enough so to be read beside other entries."""
        return self.holds_terms and (self.table.is_named or len(self.rows) >= FEW_ROWS)

    def entries(self, tags: list[str]) -> Iterator[Entry]:
        return self.table.entries(tags, self.rows)


def judged_tables(reading: Reading, sections: list[Section]) -> dict[int, Judged]:
    """By the identity of each table's block."""
    groups: dict[object, list[tuple[Block, list[Row]]]] = {}
    for block in (block for section in sections for block in section.blocks if block.rows):
        rows = [(line, [*map(_cell, cells)]) for line, cells in block.rows if not _is_letter(cells)]
        if rows:
            names = [cell.strip("`") for cell in rows[0][1]]
            rows[0] = rows[0][0], names if block.has_header else rows[0][1]
            groups.setdefault(tuple(names) if block.has_header else len(names), []).append((block, rows))
    found: dict[int, Judged] = {}
    for group in groups.values():
        has_header = group[0][0].has_header and not _lacks_header(group[0][0])
        header = group[0][1][0]
        parts = [
            (block, rows[bool(at and rows[0][1] == header[1]) :]) for at, (block, rows) in enumerate(group)
        ]
        every = [row for _, rows in parts for row in rows]
        table = Table.of(reading, every, has_header or None)
        # A table of fields under each heading repeats its first column.
        is_form = (
            len(group) > 1 and len(header[1]) == 2 and 2 * len({row[1][0] for row in every}) <= len(every)
        )
        found |= {id(block): Judged(table, rows, table.is_glossary and not is_form) for block, rows in parts}
    return found


def _lacks_header(block: Block) -> bool:
    """Markdown cannot do without one, so it may be left empty."""
    return not any(cell.text for cell in block.rows[0][1])


def _is_letter(cells: list[Line]) -> bool:
    filled = [cell.text for cell in cells if cell.text]
    return len(filled) < 2 and bool(labels.LETTER.fullmatch("".join(filled)))


def _cell(line: Line) -> str:
    """Code keeps its backticks, so that nothing in it is taken for markup."""
    parts, at = [], 0
    for mark in line.marks:
        if (
            mark.kind == "code"
            and mark.start >= at
            and any(sign in line.text[mark.start : mark.end] for sign in "<&*_[~")
        ):
            parts += [line.text[at : mark.start], f"`{line.text[mark.start : mark.end]}`"]
            at = mark.end
    return "".join(parts) + line.text[at:]
