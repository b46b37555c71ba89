"""A document's sections, without its contents lists and indexes."""

import re
from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from itertools import pairwise, takewhile
from statistics import median

from dictemb.dictionaries.documents import labels
from dictemb.dictionaries.documents.openings import is_name, unprefixed
from dictemb.dictionaries.documents.tree import GLOSSARY, Block, Line, all_lines, joined

DEEPEST = 9  # of the levels of headings
_NUMBERING = re.compile(r"(?:\d{1,3}|[A-Z](?=\.\d))(?:\.\d{1,3})*\.?\s+")


@dataclass(slots=True, eq=False)
class Section:
    heading: Line
    level: int = 0  # that of the text before any heading
    floor: int = 0
    parent: "Section | None" = None
    blocks: list[Block] = field(default_factory=list)
    has_children: bool = False
    is_title: bool = False
    is_furniture: bool = False  # such as `Contents`

    @property
    def title(self) -> str:
        return self.heading.text

    @property
    def is_letter(self) -> bool:
        return bool(labels.LETTER.fullmatch(self.title))

    @property
    def may_be_term(self) -> bool:
        return bool(self.level) and not self.is_title and not self.is_furniture

    @property
    def size(self) -> int:
        return sum(block.size for block in self.blocks)

    def is_within(self, others: "set[Section]") -> bool:
        return self in others or bool(self.parent and self.parent.is_within(others))


def sections_of(blocks: list[Block]) -> list[Section]:
    """A subheading such as `Example`, or one that comes again and again, belongs to the term above it."""
    blocks = _with_groups_as_headings([block for block in blocks if not _is_index(block)])
    blocks = _without_bare_headings(blocks)
    titles = _titles(block for block in blocks if block.kind == "heading")
    counts = Counter(line.text.casefold() for line in titles.values())
    levels = Counter(block.level for block in blocks if block.kind == "heading")
    slipped = _slipped(blocks, titles)
    sections = [last := Section(Line(1, ""))]
    for block in blocks:
        if block.kind != "heading":
            last.blocks.append(block)
            continue
        heading = titles[id(block)]
        count = counts[heading.text.casefold()]
        # The first heading is a title, unless it has peers.
        is_under_term = last.blocks and (len(sections) > 2 or levels[last.level] > 1)
        is_label = count > 2 or (labels.role_of(heading.text) and (count > 1 or is_under_term))
        level = block.level + 1 if id(block) in slipped else block.level
        if is_label and 0 < last.level < level and _may_have_labels(last, heading):
            last.blocks.append(replace(block, kind="label", lines=[heading]))
            continue
        while last.parent and last.level >= block.level:
            last = last.parent
        last.has_children = True
        sections.append(last := Section(heading, block.level, block.floor, last))
    _find_furniture(sections)
    return sections


def _slipped(blocks: list[Block], titles: dict[int, Line]) -> set[int]:
    """Labels that open a list, and stand at a higher level than they mostly do: a `#` was left out."""
    levels: dict[str, list[int]] = {}
    for block in blocks:
        if block.kind == "heading" and labels.role_of(titles[id(block)].text):
            levels.setdefault(titles[id(block)].text.casefold(), []).append(block.level)
    usual = {title: median(own) for title, own in levels.items()}
    return {
        id(block)
        for block, following in pairwise(blocks)
        if block.kind == "heading"
        and following.opens == "item"
        and block.level < usual.get(titles[id(block)].text.casefold(), 0)
    }


def _may_have_labels(section: Section, label: Line) -> bool:
    is_title = section.level == 1 and labels.GLOSSARY_TITLE.search(section.title)
    return not (is_title or (section.is_letter and not section.blocks) or labels.LETTER.fullmatch(label.text))


def _titles(headings: Iterable[Block]) -> dict[int, Line]:
    titles = {id(block): unprefixed(joined(block.lines)) for block in headings}
    numbers = {key: found for key, line in titles.items() if (found := _NUMBERING.match(line.text))}
    if 2 * len(numbers) > len(titles):  # or else `802.11 frame` is a term
        titles |= {key: titles[key].part(found.end()) for key, found in numbers.items()}
    return {key: line.part(0, len(line.text.rstrip(" :：¶🔗")) or None) for key, line in titles.items()}


def _find_furniture(sections: list[Section]) -> None:
    if len(sections) > 1:
        first, *others = sections[1:]
        is_above_all = others and 10 * sum(each.level <= first.level for each in others) < len(others)
        first.is_title = bool(
            labels.GLOSSARY_TITLE.search(first.title) or (first.level == 1 and is_above_all)
        )

    def is_named_so(section: Section) -> bool:
        return bool(labels.FURNITURE.fullmatch(section.title))

    # Among the terms, `References` is one of them.
    for run in (sections[1:], sections[:0:-1]):
        for section in takewhile(lambda each: each.is_title or is_named_so(each), run):
            section.is_furniture = is_named_so(section)
    for section in sections:
        lines = [line for line in all_lines(section.blocks) if not labels.LETTER.fullmatch(line.text)]
        pointing = sum(map(_points_within, lines))
        if pointing > 1 and 10 * pointing >= 9 * len(lines) and all(b.kind == "text" for b in section.blocks):
            section.is_furniture |= is_named_so(section) or (pointing > 5 and not _explains(lines))


def _explains(lines: list[Line]) -> bool:
    return 2 * sum(line.links[0].end for line in lines if line.links) < sum(len(line.text) for line in lines)


def _points_within(line: Line) -> bool:
    """Whether it opens with a link to another place on the page."""
    link = next(iter(unprefixed(line).links), None)
    return bool(
        link and not link.start and link.target.startswith("#") and link.target[1:] not in line.anchors
    )


def _is_index(block: Block) -> bool:
    """A row of letters, or a table that holds next to nothing but links within the page."""
    lines = [*all_lines([block])]
    links = [
        line.text[mark.start : mark.end] for line in lines for mark in line.links if mark.target[:1] == "#"
    ]
    if block.kind not in ("table", "text") or len(links) < 2:
        return False
    if block.kind == "text":
        return all(len(text) < 4 for text in links) and block.size < 12 * len(links) + 40 and len(links) > 3
    words = [line for line in lines if not labels.LETTER.fullmatch(line.text)]
    return 10 * sum(map(_letters, links)) >= 8 * sum(_letters(line.text) for line in words)


def _letters(text: str) -> int:
    return sum(map(str.isalnum, text))


def _with_groups_as_headings(blocks: list[Block]) -> list[Block]:
    """A term of a list or a fold may hold nothing but other terms, as a letter or a category does."""
    if all(block.kind != "term" for block in blocks):
        return blocks
    names = [_opening_name(block) for block in blocks]
    counts, found = Counter(names), [*blocks]
    for at, block in enumerate(blocks):
        if block.kind == "term" and block.style != GLOSSARY:
            near = range(at + 1, min(at + 21, len(blocks)))
            end = next((n for n in near if blocks[n].depth <= block.depth), near.stop)
            is_own = [
                bool(names[n] and counts[names[n]] == 1) or len(blocks[n].rows) > 3
                for n in range(at + 1, end)
            ]
            is_letter = labels.LETTER.fullmatch(block.text)
            if is_own[:1] == [True] and (sum(is_own) > 1 or is_letter or blocks[at + 1].rows):
                found[at] = replace(block, kind="heading", level=DEEPEST)
    return found


def _opening_name(block: Block) -> str:
    line = block.lines[0] if block.lines else Line(0, "")
    bold = next((mark for mark in line.marks if mark.kind == "bold" and not mark.start), None)
    name = line.text if block.kind == "term" else line.text[: bold.end] if bold else ""
    return "" if labels.role_of(name) else name


def _without_bare_headings(blocks: list[Block]) -> list[Block]:
    """Where the headings of a level have nothing below them, each is a line that may hold an entry."""
    bare, counts = Counter[int](), Counter[int]()
    for block, following in zip(blocks, [*blocks[1:], None], strict=False):
        if block.kind == "heading" and not labels.LETTER.fullmatch(block.text):
            counts[block.level] += 1
            is_bare = not following or (following.kind == "heading" and following.level <= block.level)
            bare[block.level] += is_bare or not is_name(block.text)
    levels = {level for level, count in counts.items() if count > 2 and 10 * bare[level] >= 9 * count}
    return [
        replace(block, kind="text") if block.kind == "heading" and block.level in levels else block
        for block in blocks
    ]
