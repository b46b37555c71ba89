"""The prose of the owner's texts, with the line of each part."""

import logging
import re
from bisect import bisect_right
from collections.abc import Collection, Iterator
from dataclasses import dataclass, field
from enum import IntFlag
from functools import cached_property
from pathlib import Path

from dictemb.dictionaries import foreign
from dictemb.dictionaries.documents.entries import is_withheld
from dictemb.dictionaries.documents.pages import documents_in
from dictemb.dictionaries.documents.parsing import parse
from dictemb.dictionaries.documents.suffixes import format_named
from dictemb.dictionaries.documents.tree import Document, Line
from dictemb.dictionaries.io import streams
from dictemb.dictionaries.reading import Reading
from dictemb.dictionaries.report import Report
from dictemb.dictionaries.source import Source
from dictemb.editing.texts.interlinear import is_interlinear, transcription
from dictemb.errors import DictembError

log = logging.getLogger(__name__)

DEPTH = 12  # of subfolders
LONGEST_SENTENCE = 600  # characters on either side of a word
_NO_PROSE = re.compile(r"(?i)(?:requirements.*|robots|cmakelists|licen[cs]e.*|.*wordlist)\.txt")
# Addresses, paths and flags are code, whether or not they are marked as such.
_CODE = re.compile(
    r"(?<![^\s(<\[\"'])(?:\w{2,9}://|www\.|[\w.+-]{1,64}@\w|[~.]{0,2}/\w|--?[a-zA-Z])[^\s)>\]]*"
)
_STOP = r"(?<![A-Z])(?<!\be\.g)(?<!\bi\.e)(?<!\bvs)[.!?।؟][\"'”’»)]*\s+"
_OTHER_END = r"[。！？][」』”）]*|\n"
_SENTENCE_END = re.compile(rf"{_STOP}(?![a-z])|{_OTHER_END}")
_UNCASED_END = re.compile(rf"{_STOP}|{_OTHER_END}")  # for a story that is written down without capitals
_MARK = re.compile(r"[.!?।؟。！？]")


class Look(IntFlag):
    CODE = 1
    STRESSED = 2  # bold or italic
    TERM = 4  # marked as a term of the glossary
    HEADING = 8
    LINK = 16


_LOOKS = {
    "code": Look.CODE,
    "bold": Look.STRESSED,
    "italic": Look.STRESSED,
    "term": Look.TERM,
    "link": Look.LINK,
}


@dataclass
class Text:
    path: Path
    prose: str = ""  # a line for each paragraph, heading and cell
    looks: list[tuple[int, int, Look]] = field(default_factory=list)  # from where to where
    terms: list[tuple[int, str]] = field(default_factory=list)  # where it links to a term, and to which
    labels: list[str] = field(default_factory=list)  # the names of its anchors, and its words for an index
    is_withheld: bool = False
    _offsets: list[int] = field(default_factory=list)  # at which each of `_lines` starts
    _lines: list[int] = field(default_factory=list)

    @classmethod
    def of(cls, path: Path, document: Document, has_records: bool = False) -> "Text":
        text, parts, size = cls(path, labels=document.indexed, is_withheld=is_withheld(document)), [], 0
        # Prose has a stop every few lines. A story that has none is written a sentence to a line.
        lines = [line for block in document.blocks for line in block.lines]
        stops = sum(bool(_MARK.search(line.text)) for line in lines)
        runs_on = has_records or path.suffix.lower() != ".txt" or 8 * stops > len(lines)
        for block in document.blocks:
            start = size
            for line in block.lines or [cell for _, cells in block.rows for cell in cells]:
                text._add(line, size)
                parts += [
                    line.text,
                    " " if runs_on and line.is_wrapped and line is not block.lines[-1] else "\n",
                ]
                size += len(line.text) + 1
            if block.kind in ("heading", "term"):
                text.looks.append((start, size, Look.HEADING))
        text.prose = "".join(parts)
        text.looks += [(*found.span(), Look.CODE) for found in _CODE.finditer(text.prose)]
        return text

    @cached_property
    def _ends(self) -> re.Pattern[str]:
        return (
            _UNCASED_END
            if self.prose.count(". ") > 2 * len(re.findall(r"\. [^a-z]", self.prose))
            else _SENTENCE_END
        )

    def line_at(self, offset: int) -> int:
        return self._lines[bisect_right(self._offsets, offset) - 1]

    def sentence_at(self, start: int, end: int) -> tuple[int, int]:
        """Where the sentence around these offsets starts and ends."""
        first, last = max(0, start - LONGEST_SENTENCE), min(len(self.prose), end + LONGEST_SENTENCE)
        first = max(first, self.prose.rfind("\n", first, start) + 1)
        first = max(
            (
                found.end()
                for found in self._ends.finditer(self.prose, first, start + 1)
                if found.end() <= start
            ),
            default=first,
        )
        last = found.end() if (found := self._ends.search(self.prose, end, last)) else last
        return first, first + len(self.prose[first:last].rstrip())

    def sentences(self) -> Iterator[tuple[int, int]]:
        start = 0
        for found in self._ends.finditer(self.prose):
            if end := len(self.prose[start : found.end()].rstrip()):
                yield start, start + end
            start = found.end()

    def without_code(self) -> str:
        """The prose, with a comma and spaces where its code was."""
        letters = list(self.prose)
        for start, end, look in self.looks:
            if look is Look.CODE:
                letters[start:end] = ",".ljust(end - start)
        return "".join(letters)

    def _add(self, line: Line, at: int) -> None:
        self._offsets += [at, *(at + min(wrap, len(line.text)) for wrap in line.wraps)]
        self._lines += range(line.number, line.number + len(line.wraps) + 1)
        self.labels += line.anchors
        for mark in line.marks:
            if look := Look.TERM if "glossary" in mark.target else _LOOKS.get(mark.kind):
                self.looks.append((at + mark.start, at + mark.end, look))
            if mark.kind == "term" and not mark.target.startswith("#"):
                self.terms.append((at + mark.start, mark.target))


def texts_in(paths: Collection[Path], others: Collection[Path] = ()) -> Iterator[Text]:
    """`others` are left out, as the dictionary's own files are."""
    seen = {path.resolve() for path in others}
    for root in paths:
        if not root.exists():
            raise DictembError(f"The texts {root} do not exist. Check the path.")
        count = 0
        for path in _files(root):
            if (real := path.resolve()) not in seen:
                seen.add(real)
                if text := _read(path, is_named=path == root):
                    count += 1
                    yield text
        if not count and not any(
            root.resolve().is_relative_to(other.resolve()) for other in paths if other != root
        ):
            raise DictembError(
                f"{root} holds no text besides the dictionary. Name a file or a folder of Markdown, reST, "
                "HTML, docx, LaTeX or plain text (.txt)."
            )


def _files(root: Path) -> list[Path]:
    if not root.is_dir():
        return [root]
    found = (root / name for name in documents_in(root, DEPTH, [".txt"]))
    return [path for path in found if not _NO_PROSE.fullmatch(path.name)]


def _read(path: Path, is_named: bool) -> Text | None:
    """One odd file in a folder does not stop the others from being checked."""
    reading, kind = Reading(Source(path), Report()), format_named(path.name) or "text"
    try:
        if kind == "text":
            foreign.refuse_binary(reading, streams.head(path))
            if is_interlinear(reading):
                return Text.of(path, transcription(reading), has_records=True)
        return Text.of(path, parse(reading, kind))
    except DictembError as error:
        if is_named:
            raise
        log.warning("%s It is left out.", error)
        return None
