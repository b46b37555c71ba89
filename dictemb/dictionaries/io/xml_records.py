"""The records of an XML file, one small tree at a time. Nothing outside the file is ever read."""

import re
from collections import defaultdict
from collections.abc import Container, Generator, Iterator, Mapping
from contextlib import suppress
from functools import lru_cache
from html.entities import html5
from itertools import chain
from typing import Any, NamedTuple

from lxml import etree
from lxml.etree import _Element as Element

from dictemb.dictionaries import limits
from dictemb.dictionaries.cleaning import clean
from dictemb.dictionaries.io import encodings
from dictemb.dictionaries.reading import Reading
from dictemb.dictionaries.report import Report
from dictemb.errors import DictembError

XML_LANG, XML_ID = (f"{{http://www.w3.org/XML/1998/namespace}}{name}" for name in ("lang", "id"))
PROLOGUE = 4096  # characters that are searched for the root
_DECLARED = re.compile(r"""\s*<\?xml[^>]*encoding=["']([\w.-]+)""")
_DEFAULT_NAMESPACE = re.compile(r"""(<[\w:.-]+\s(?:[^<>]*?\s)?)xmlns=(?:"[^"<]*"|'[^'<]*')""")
_PREFIXED = re.compile(r"<[\w.-]++:")
_ENTITY = re.compile("&(?!#|amp;|lt;|gt;|quot;|apos;)")
_TOO_DEEP = etree.XPath("/*" * (limits.MAX_DEPTH + 1))
_ELEMENTS = etree.XPath("count(descendant-or-self::*)")


class Record(NamedTuple):
    line: int
    element: Element  # its tags have no prefix or namespace
    context: dict[str, str]  # the attributes of its ancestors

    def line_of(self, node: Element) -> int:
        """Of one of its elements."""
        return self.line + (node.sourceline or 0) - (self.element.sourceline or 0)


def xml_records(reading: Reading, tags: Container[str]) -> Iterator[Record]:
    """The outermost elements with one of these tags."""
    document = Document(reading)
    unfinished, size = None, 0  # the element that is being parsed, and its characters so far

    def finished(node: Element, context: dict[str, str], is_open: bool) -> Generator[Record, None, Element]:
        """Takes the records out of the tree, and returns where the parser is."""
        if _local(node.tag) in tags:
            if not is_open:
                yield Record(document.line(node), document.plain(node), context)
            return node
        context, last = context | dict(node.attrib), node
        for child in node.iterchildren(etree.Element):
            last = yield from finished(child, context, is_open and child.getnext() is None)
        del node[:-1]
        return last

    for root, characters in document.growing():
        if deepest := _TOO_DEEP(root):
            raise limits.too_deep(reading.path, document.line(deepest[0]))
        last = yield from finished(root, {}, is_open=characters > 0)
        unfinished, size = last, size + characters if last is unfinished else 0
        if _ELEMENTS(last) > limits.MAX_ELEMENTS:
            raise limits.too_large(reading.path, document.line(last), f"{limits.MAX_ELEMENTS:,} elements")
        if size > limits.MAX_RECORD:
            raise limits.too_large(reading.path, document.line(last))


def text_of(element: Element | None) -> str:
    if element is None:
        return ""
    return clean("".join(element.itertext()) if len(element) else element.text or "")


def children(element: Element) -> defaultdict[str, list[Element]]:
    """By tag. One walk is much quicker than a `find` for each."""
    found = defaultdict(list)
    for child in element:
        found[child.tag].append(child)
    return found


def list_unkept(report: Report, parent: Element, kept: Mapping[str, Container[str]]) -> None:
    """`kept` has the children that are read, for each tag whose children matter."""
    allowed = kept[parent.tag]
    for child in parent:
        if child.tag not in allowed:
            report.not_kept(f"{parent.tag}/{child.tag}")
        elif child.tag in kept:
            list_unkept(report, child, kept)


def attribute(element: Element, name: str) -> str | None:
    """The attribute with this name, whatever its prefix."""
    for key, value in element.items():
        if key.endswith(name) and _local(key) == name:
            return value
    return None


class Document:
    def __init__(self, reading: Reading) -> None:
        # Editors change a file's encoding and leave its declaration, so that only settles between code pages.
        declared = _DECLARED.match(reading.head)
        if declared and not (reading.source.encoding or "utf" in f"{reading.encoding}{declared[1]}".lower()):
            reading.encoding = encodings.encoding_of(reading.path, declared[1])
        self._reading, self._blank_lines = reading, 0
        self._has_namespaces = self._has_entities = False

    def growing(self) -> Iterator[tuple[Element, int]]:
        """The root after each block of text, with that block's size. The last is empty."""
        blocks = self._reading.blocks()
        start = next(blocks, "")
        # XML allows no space before its declaration, but people leave some.
        self._blank_lines = start.count("\n", 0, len(start) - len(start.lstrip()))
        # Renaming each element takes longer than parsing it, and most files have just this one namespace.
        start = start.lstrip() or " "
        start = _DEFAULT_NAMESPACE.sub(r"\1", start[:PROLOGUE], 1) + start[PROLOGUE:]
        parser = _parser(_root_tag(start))
        root, tail = None, ""
        for block in chain([start], blocks, [""]):
            self._has_namespaces = self._has_namespaces or bool(
                "xmlns=" in tail + block or _PREFIXED.search(tail + block)
            )
            self._has_entities = self._has_entities or bool(_ENTITY.search(block))
            with suppress(etree.XMLSyntaxError):
                parser.feed(block) if block else parser.close()
            for fault in parser.feed_error_log.filter_from_fatals():
                raise self._malformed(
                    fault, fault.message.strip()[:100] if block else "the file ends too early"
                )
            for _, node in parser.read_events():
                root = node if root is None else root
            tail = (tail + block[-100:])[-100:]
            if root is not None:
                yield root, len(block)

    def line(self, node: Element) -> int:
        return (node.sourceline or 1) + self._blank_lines

    def plain(self, record: Element) -> Element:
        """Without namespaces, and with text in place of entities."""
        if self._has_entities and (entities := list(record.iter(etree.Entity))):
            for node in entities:
                # The entities of a DTD that is not read are mostly those of HTML.
                try:
                    text = etree.tostring(node, method="text", encoding=str, with_tail=False)
                except etree.SerialisationError:  # what lxml's Windows build makes of no text
                    text = ""
                text = text or html5.get(f"{node.name};", "")
                if not text and self._reading.passes == 1:
                    self._reading.report.skip(
                        "entity from outside the file, which is never read", self.line(record)
                    )
                node.tail = text + (node.tail or "")
            etree.strip_elements(record, etree.Entity, with_tail=False)
        for node in record.iter() if self._has_namespaces else ():
            node.tag = _local(node.tag)
        return record

    def _malformed(self, fault: Any, cause: str) -> DictembError:
        line = fault.line + self._blank_lines
        if "depth" in fault.message:
            return limits.too_deep(self._reading.path, line)
        return self._reading.error(
            line,
            f"the XML is truncated or malformed at column {fault.column} ({cause}). "
            "Mend it, or export it again.",
        )


def _parser(tag: str | None) -> etree.XMLPullParser:
    # `recover` lets a repeated id or an undeclared prefix pass; worse faults are in its log.
    # `collect_ids=False` would do for the ids, but it makes libxml2 open the DTD.
    return etree.XMLPullParser(
        ["start"],
        tag=tag,
        resolve_entities=False,
        recover=True,
        huge_tree=True,
        remove_comments=True,
        remove_pis=True,
    )


def _root_tag(start: str) -> str | None:
    """So that only the root makes an event."""
    parser = _parser(None)
    with suppress(etree.XMLSyntaxError):
        parser.feed(start[:PROLOGUE])
    return next((node.tag for _, node in parser.read_events()), None)


@lru_cache(maxsize=1024)
def _local(name: str) -> str:
    local = re.split("[}:]", name)[-1]
    return local if local[:1].isalpha() else "_"
