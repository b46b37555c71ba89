"""The one tree that every document is parsed into: blocks in reading order, each with its depth."""

import re
from bisect import bisect_right
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any, Literal, NamedTuple

from dictemb.dictionaries import limits

# A `term` is one of a definition list, a `label` a heading within an entry, and a `stray` a line among
# entries that is none.
Kind = Literal["heading", "text", "term", "table", "rule", "label", "stray"]
GLOSSARY = "glossary"  # the style of a term in markup that is made for glossaries alone
ANYWHERE = "*#"  # before a link's target: a label that may be on this page or on another
_SPACES = re.compile(r"[^\S\t]+")


class Mark(NamedTuple):
    start: int
    end: int
    kind: str  # bold, italic, code, link, term (a link that can only mean a term), or a style such as `.name`
    target: str = ""


@dataclass(slots=True)
class Line:
    number: int
    text: str
    marks: tuple[Mark, ...] = ()
    anchors: tuple[str, ...] = ()  # the names by which a link may point here
    is_wrapped: bool = False  # it ends only in the source, and a reader sees the next one run on
    wraps: tuple[int, ...] = ()  # where in `text` the source goes on to its next line

    def part(self, start: int, end: int | None = None) -> "Line":
        piece = self.text[start:end]
        start += len(piece) - len(piece.lstrip())
        end = start + len(piece := piece.strip())
        marks = (
            mark._replace(start=max(mark.start, start) - start, end=min(mark.end, end) - start)
            for mark in self.marks
            if mark.start < end and mark.end > start
        )
        wraps = tuple(at - start for at in self.wraps if at > start)
        return replace(self, number=self.number_at(start), text=piece, marks=tuple(marks), wraps=wraps)

    def number_at(self, offset: int) -> int:
        return self.number + bisect_right(self.wraps, offset)

    @property
    def links(self) -> list[Mark]:
        return [mark for mark in self.marks if mark.kind in ("link", "term")]


Row = tuple[int, list[Line]]


@dataclass(slots=True)
class Block:
    kind: Kind
    line: int
    lines: list[Line] = field(default_factory=list)
    depth: int = 0  # the number of list items and definitions around it
    opens: str = ""  # `item` or `definition`, if it is the first block in one
    level: int = 0  # of a heading
    style: str = ""  # an HTML class, as `.name`, or a paragraph's style in Word
    floor: int = 0  # how many HTML elements hold both it and the block before it
    rows: list[Row] = field(default_factory=list)
    has_header: bool | None = None  # of a table; None if the markup does not say
    joins: bool = False  # a term that is another name for the one before it

    @property
    def text(self) -> str:
        return " ".join(line.text for line in self.lines)

    @property
    def size(self) -> int:
        lines = [cell for _, cells in self.rows for cell in cells] if self.rows else self.lines
        return sum(len(line.text) for line in lines)


@dataclass
class Document:
    blocks: list[Block]
    front_matter: dict[str, Any] = field(default_factory=dict)
    has_scripts: bool = False
    includes: list[tuple[int, str]] = field(default_factory=list)  # other files that it names, never opened
    indexed: list[str] = field(default_factory=list)  # the words that its author marked for an index
    faults: list[tuple[int, str]] = field(default_factory=list)  # what could not be parsed, by line


def joined(lines: Iterable[Line], number: int = 0) -> Line:
    """Several lines as one."""
    marks: list[Mark] = []
    at, lines = 0, list(lines)
    for line in lines:
        marks += (mark._replace(start=mark.start + at, end=mark.end + at) for mark in line.marks)
        at += len(line.text) + 1
    anchors = tuple(anchor for line in lines for anchor in line.anchors)
    text = " ".join(line.text for line in lines)
    return Line(lines[0].number if lines else number, text, tuple(marks), anchors)


def all_lines(blocks: Iterable[Block]) -> Iterator[Line]:
    for block in blocks:
        yield from block.lines
        yield from (cell for _, cells in block.rows for cell in cells)


class Builder:
    """A parser tells it what it meets, in order."""

    def __init__(self, path: Path) -> None:
        self.path, self.document = path, Document([])
        self.blocks = self.document.blocks
        self.line = 1
        self.depth = 0
        self.floor = 0
        self._opens = ""
        self._block = Block("text", 0)
        self._anchors: list[str] = []
        self._open: list[Mark] = []
        self._marks: list[Mark] = []
        self._clear_line()

    def begin(self, kind: Kind = "text", **details: Any) -> None:
        """End the block in hand. The next text is of this kind."""
        self.end_line()
        if self._block.lines:
            self.blocks.append(self._block)
        self._block = Block(kind, self.line, **details)

    def add(self, kind: Kind, line: int, **details: Any) -> None:
        """A block without text of its own."""
        self.begin()
        self.blocks.append(Block(kind, line, depth=self.depth, floor=self.floor, **details))

    def enter(self, what: str = "") -> None:
        self.begin()
        self.depth, self._opens = self.depth + 1, what
        if self.depth > limits.MAX_DEPTH:
            raise limits.too_deep(self.path, self.line)

    def leave(self) -> None:
        self.begin()
        self.depth, self._opens = self.depth - 1, ""

    def anchor(self, name: str) -> None:
        self._anchors.append(name)

    def mark(self, kind: str, target: str = "") -> None:
        self._open.append(Mark(self._size, 0, kind, target))
        if len(self._open) > limits.MAX_DEPTH:
            raise limits.too_deep(self.path, self.line)

    def unmark(self) -> None:
        self._marks.append(self._open.pop()._replace(end=self._size))

    def marked(self, text: str, kind: str, target: str = "") -> None:
        self.mark(kind, target)
        self.write(text)
        self.unmark()

    def write(self, text: str, lines_count: bool = True) -> None:
        """`lines_count` is false where nobody could mean anything by the end of a line, as in HTML."""
        for at, piece in enumerate(text.split("\n")):
            if at:
                self.line += 1
                if lines_count and not self._open:
                    self.end_line(is_wrapped=True)
                elif self._parts:
                    self._append(" ")
                    self.wrap()
            self._append(piece)

    def wrap(self) -> None:
        """What follows is on the source's next line."""
        self._wraps += [self._size] * bool(self._parts)

    def end_line(self, is_wrapped: bool = False) -> None:
        if not self._parts:
            self._marks = []
            return
        text = "".join(self._parts).rstrip()
        marks = []
        for mark in (*self._marks, *(mark._replace(end=len(text)) for mark in self._open)):
            start = mark.start + text[mark.start : mark.start + 1].isspace()
            end = min(mark.end, len(text))
            if start < (end := end - text[end - 1 : end].isspace()):
                marks.append(mark._replace(start=start, end=end))
        marks.sort(key=lambda mark: (mark.start, -mark.end))
        line = Line(self._number, text, tuple(marks), tuple(self._anchors), is_wrapped, tuple(self._wraps))
        self._block.lines.append(line)
        self._anchors, self._open = [], [mark._replace(start=0) for mark in self._open]
        self._clear_line()

    def divert(self, blocks: list[Block]) -> list[Block]:
        """Send what follows to this list, as for a table's cell. Returns the one that had it until now."""
        self.begin()
        before, self.blocks = self.blocks, blocks
        return before

    def table(self, rows: list[tuple[int, list[list[Block]]]], has_header: bool | None) -> None:
        """Each cell is given as its blocks."""
        if rows := [(line, cells) for line, cells in rows if cells]:
            flat = [(line, [joined(all_lines(cell), line) for cell in cells]) for line, cells in rows]
            self.add("table", rows[0][0], rows=flat, has_header=has_header)

    def finished(self) -> Document:
        self.begin()
        return self.document

    def _append(self, piece: str) -> None:
        piece = _SPACES.sub(" ", piece)
        if not self._parts or self._parts[-1][-1] == " ":
            piece = piece.lstrip(" " if self._parts else " \t\u200b\ufeff")
        if not piece:
            return
        if not self._parts:
            self._number = self.line
            if not (block := self._block).lines:
                block.line, block.depth, block.opens = self.line, self.depth, self._opens
                block.floor, self._opens, self.floor = self.floor, "", limits.MAX_DEPTH * bool(self.floor)
        self._parts.append(piece)
        self._size += len(piece)
        if self._size > limits.MAX_RECORD:
            raise limits.too_large(self.path, self._number)

    def _clear_line(self) -> None:
        self._parts: list[str] = []
        self._marks = []
        self._wraps: list[int] = []
        self._size, self._number = 0, self.line
