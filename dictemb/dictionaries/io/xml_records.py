"""The records of an XML file, one small tree at a time. Nothing outside the file is ever read."""

import re
from collections import defaultdict
from collections.abc import Container, Iterator
from contextlib import suppress
from functools import lru_cache
from html.entities import html5
from itertools import chain
from typing import NamedTuple

from lxml import etree

from dictemb.dictionaries import limits
from dictemb.dictionaries.cleaning import clean
from dictemb.dictionaries.io import encodings
from dictemb.dictionaries.reading import Reading

Element = etree._Element

XML_LANG, XML_ID = (f"{{http://www.w3.org/XML/1998/namespace}}{name}" for name in ("lang", "id"))
_DECLARED = re.compile(r"""\s*<\?xml[^>]*encoding=["']([\w.-]+)""")


class Record(NamedTuple):
    line: int
    element: Element  # its tags have no prefix or namespace
    context: dict[str, str]  # the attributes of its ancestors


def xml_records(reading: Reading, tags: Container[str]) -> Iterator[Record]:
    """The outermost elements with one of these tags."""
    contexts: list[dict[str, str]] = [{}]
    line, depth, elements, size = 1, 0, 0, 0  # of the current record
    for characters, blank_lines, events in _parsed(reading):
        size += characters
        for event, node in events:
            if event == "start":
                if len(contexts) + depth > limits.MAX_DEPTH:
                    raise limits.too_deep(reading.path, node.sourceline + blank_lines)
                if depth:
                    depth, elements = depth + 1, elements + 1
                    continue
                line, elements, size = node.sourceline + blank_lines, 0, 0
                while (finished := node.getprevious()) is not None and len(contexts) > 1:
                    node.getparent().remove(finished)
                if _local(node.tag) in tags:
                    depth = 1
                else:
                    contexts.append(contexts[-1] | dict(node.attrib) if node.attrib else contexts[-1])
            elif depth > 1:
                depth -= 1
            elif depth:
                depth = elements = size = 0
                yield Record(line, _plain(reading, line, node), contexts[-1])
            else:
                contexts.pop()
        if elements >= limits.MAX_ELEMENTS:
            raise limits.too_large(reading.path, line, f"{limits.MAX_ELEMENTS:,} elements")
        if size > limits.MAX_RECORD:
            raise limits.too_large(reading.path, line)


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


def attribute(element: Element, name: str) -> str | None:
    """The attribute with this name, whatever its prefix."""
    return next((value for key, value in element.items() if _local(key) == name), None)


def _parsed(reading: Reading) -> Iterator[tuple[int, int, Iterator[tuple[str, Element]]]]:
    """For each block of the text: its size, the blank lines that the parser was not given, and its events."""
    # Editors change a file's encoding and leave its declaration, so that only settles between code pages.
    declared = _DECLARED.match(reading.head)
    if declared and not (reading.source.encoding or "utf" in f"{reading.encoding}{declared[1]}".lower()):
        reading.encoding = encodings.encoding_of(reading.path, declared[1])
    # `recover` lets a repeated id or an undeclared prefix pass; worse faults are refused below.
    # `collect_ids=False` would do for the ids, but it makes libxml2 open the DTD.
    parser = etree.XMLPullParser(
        ("start", "end"),
        resolve_entities=False,
        recover=True,
        huge_tree=True,
        remove_comments=True,
        remove_pis=True,
    )
    blank_lines = None
    for block in chain(reading.blocks(), [""]):
        last = not block
        if blank_lines is None:  # XML allows no space before its declaration, but people leave some
            blank_lines = block.count("\n", 0, len(block) - len(block := block.lstrip()))
        with suppress(etree.XMLSyntaxError):
            parser.close() if last else parser.feed(block)
        fault = next(iter(parser.feed_error_log.filter_from_fatals()), None)
        if fault and "depth" in fault.message:
            raise limits.too_deep(reading.path, fault.line + blank_lines)
        if fault:
            cause = "the file ends too early" if last else fault.message.strip()[:100]
            raise reading.error(
                fault.line + blank_lines,
                f"the XML is truncated or malformed at column {fault.column} ({cause}). "
                "Mend it, or export it again.",
            )
        yield len(block), blank_lines, parser.read_events()


def _plain(reading: Reading, line: int, record: Element) -> Element:
    """Without namespaces, and with text in place of entities."""
    has_entities = False
    for node in record.iter():
        tag = node.tag
        if tag is etree.Entity:
            has_entities = True
            # The entities of a DTD that is not read are mostly those of HTML.
            text = etree.tostring(node, method="text", encoding=str, with_tail=False)
            text = text or html5.get(f"{node.name};", "")
            if not text and reading.passes == 1:
                reading.report.skip("entity from outside the file, which is never read", line)
            node.tail = text + (node.tail or "")
        elif (local := _local(tag)) != tag:
            node.tag = local
    if has_entities:
        etree.strip_elements(record, etree.Entity, with_tail=False)
    return record


@lru_cache(maxsize=1024)
def _local(name: str) -> str:
    local = re.split("[}:]", name)[-1]
    return local if local[:1].isalpha() else "_"
