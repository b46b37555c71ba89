"""The records of an XML file, one small tree at a time. Nothing outside the file is ever read."""

import re
from collections.abc import Container, Iterator
from html.entities import html5
from typing import NamedTuple
from xml.etree.ElementTree import Element, TreeBuilder
from xml.parsers import expat

from dictemb.dictionaries import limits
from dictemb.dictionaries.cleaning import clean
from dictemb.dictionaries.io import encodings
from dictemb.dictionaries.reading import Reading

_DECLARED = re.compile(r"""\s*<\?xml[^>]*encoding=["']([\w.-]+)""")


class Record(NamedTuple):
    line: int
    element: Element  # its tags have no prefix or namespace
    context: dict[str, str]  # the attributes of its ancestors


def xml_records(reading: Reading, tags: Container[str]) -> Iterator[Record]:
    """The outermost elements with one of these tags."""
    # Editors change a file's encoding and leave its declaration, so that only settles between code pages.
    declared = _DECLARED.match(reading.head)
    if declared and not (reading.source.encoding or "utf" in f"{reading.encoding}{declared[1]}".lower()):
        reading.encoding = encodings.encoding_of(reading.path, declared[1])
    splitter = Splitter(reading, tags)
    for block in reading.blocks():
        yield from splitter.feed(block)
    yield from splitter.feed("", last=True)


def text_of(element: Element | None) -> str:
    return "" if element is None else clean("".join(element.itertext()))


class Splitter:
    def __init__(self, reading: Reading, tags: Container[str]) -> None:
        self._reading, self._tags = reading, tags
        self._contexts: list[dict[str, str]] = [{}]
        self._done: list[Record] = []
        self._builder: TreeBuilder | None = None
        self._depth = self._elements = self._characters = 0  # of the current record
        self._line, self._start, self._fed, self._blank_lines = 1, 0, 0, 0
        # expat opens no DTD or entity by itself, and it stops internal entities that expand without bound.
        parser = self._parser = expat.ParserCreate()
        parser.buffer_text = True
        parser.StartElementHandler, parser.EndElementHandler = self._open, self._close
        parser.CharacterDataHandler = self._text
        parser.SkippedEntityHandler = self._undeclared
        parser.ExternalEntityRefHandler = self._external

    def feed(self, block: str, last: bool = False) -> list[Record]:
        if not self._fed:  # XML allows no space before its declaration, but people leave some
            self._blank_lines += block.count("\n", 0, len(block) - len(block := block.lstrip()))
        self._fed += len(block.encode())
        try:
            self._parser.Parse(block, last)
        except expat.ExpatError as error:
            cause = "the file ends too early" if last else expat.ErrorString(error.code)
            raise self._reading.error(
                error.lineno + self._blank_lines,
                f"the XML is truncated or malformed at column {error.offset + 1} ({cause}). "
                "Mend it, or export it again.",
            ) from None
        if self._fed - self._start > limits.MAX_RECORD:
            raise limits.too_large(self._reading.path, self._line)
        done, self._done = self._done, []
        return done

    def _here(self) -> int:
        return self._parser.CurrentLineNumber + self._blank_lines

    def _open(self, name: str, attributes: dict[str, str]) -> None:
        tag = name.rpartition(":")[2]
        if self._depth + len(self._contexts) > limits.MAX_DEPTH:
            raise limits.too_deep(self._reading.path, self._here())
        if self._builder is None:
            self._line, self._start = self._here(), self._parser.CurrentByteIndex
            if tag not in self._tags:
                self._contexts.append(self._contexts[-1] | attributes if attributes else self._contexts[-1])
                return
            self._builder, self._elements, self._characters = TreeBuilder(), 0, 0
        self._builder.start(tag, attributes)
        self._depth += 1
        self._elements += 1
        if self._elements > limits.MAX_ELEMENTS:
            raise limits.too_large(self._reading.path, self._line, f"{limits.MAX_ELEMENTS:,} elements")

    def _close(self, name: str) -> None:
        if self._builder is None:
            self._contexts.pop()
            return
        element = self._builder.end(name.rpartition(":")[2])
        self._depth -= 1
        if not self._depth:
            self._done.append(Record(self._line, element, self._contexts[-1]))
            self._builder, self._start = None, self._parser.CurrentByteIndex

    def _text(self, text: str) -> None:
        if self._builder is not None:
            self._builder.data(text)
            self._characters += len(text)
            if self._characters > limits.MAX_RECORD:
                raise limits.too_large(self._reading.path, self._line)

    def _undeclared(self, name: str, is_parameter: bool) -> None:
        """An entity of a DTD that is not read. Most are the same as HTML's."""
        if f"{name};" in html5:
            self._text(html5[f"{name};"])
        elif not is_parameter:
            self._external()

    def _external(self, *_: str | None) -> int:
        if self._reading.passes == 1:
            self._reading.report.skip("entity from outside the file, which is never read", self._here())
        return 1
