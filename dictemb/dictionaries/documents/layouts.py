"""Each plausible way to read a document, and how much of the document it accounts for."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import cached_property
from itertools import pairwise
from statistics import median

from dictemb.dictionaries.documents import labels, openings
from dictemb.dictionaries.documents.cutting import Cut, Cutter, Marking, Term
from dictemb.dictionaries.documents.outline import Section
from dictemb.dictionaries.documents.tables import Judged
from dictemb.dictionaries.documents.tree import Block, Line, all_lines

LONG_ENTRY = 4000  # characters, beyond which an entry accounts for no more
STYLES_TRIED = 8
MORE_TERMS = 4  # that another layout must find, to be read after the first
# The name of each layout: what it is, how it marks a term, and how far it is trusted.
LAYOUTS = {
    "list": ("the definition lists and tables", Marking(), 1.1),
    "bold": ("the bold words that open a line", Marking(openings.marked("bold")), 1.0),
    "italic": ("the italic words that open a line", Marking(openings.marked("italic")), 0.85),
    "code": ("the code that opens a line", Marking(openings.marked("code")), 0.85),
    "links": ("the links that open a line", Marking(openings.marked("link")), 0.8),
    "quotes": ("the quoted words that open a line", Marking(openings.quoted), 0.91),
    **{
        name: (f"the words before {sign}", Marking(openings.separated(openings.SEPARATORS[name]), True), 0.9)
        for name, sign in {
            "dash": "a dash",
            "colon": "a colon",
            "equals": "an equals sign",
            "arrow": "an arrow",
            "tab": "a tab",
        }.items()
    },
    "lines": (
        "the words before any separator",
        Marking(openings.separated(openings.ANY_SEPARATOR), True),
        0.8,
    ),
    "script": ("the words before another script", Marking(openings.before_another_script, True), 0.7),
    "above": ("the short lines above a longer text", Marking(openings.alone, True, is_alone=True), 0.7),
}


@dataclass
class Layout:
    name: str
    what: str
    trust: float
    cuts: dict[Section, Cut]
    is_loose: bool = False
    tables: dict[int, Judged] = field(default_factory=dict)  # those that it reads, by their block's identity

    @cached_property
    def terms(self) -> list[Term]:
        return [term for cut in self.cuts.values() for term in cut.terms]

    @cached_property
    def sound(self) -> list[Term]:
        """The terms that look like entries."""
        return [term for term in self.terms if is_sound(term)]

    @cached_property
    def count(self) -> int:
        rows = sum(len(each.rows) for each in self.tables.values())
        return (
            len({term.name for term in self.sound}) + rows - len({id(t.table) for t in self.tables.values()})
        )

    @cached_property
    def share(self) -> float:
        """Of the document's text, how much is in sound entries."""
        total = sum(section.size for section in self.cuts)
        names = sum(len(term.name) for term in self.terms if term.block is None)
        return min(1, sum(map(self.accounted, self.cuts)) / max(total + names, 1))

    @property
    def score(self) -> float:
        """Headings account for everything below them, so the finer reading has to gain by its count."""
        return self.trust * self.share**2 * max(self.count, 0) ** 0.5

    def accounted(self, section: Section) -> float:
        cut = self.cuts[section]
        tables = sum(block.size for block in cut.outside if id(block) in self.tables)
        return tables + sum(self._credit(term) for term in cut.terms if is_sound(term) or term.is_listed)

    def count_in(self, section: Section) -> int:
        cut = self.cuts[section]
        rows = sum(len(self.tables[id(block)].rows) for block in cut.outside if id(block) in self.tables)
        return rows + sum(map(is_sound, cut.terms))

    def _credit(self, term: Term) -> float:
        if term.is_listed or term.block is None:
            unread = sum(block.size for block in term.body if len(block.rows) > 2 and not _has_fields(block))
            return sum(map(len, term.opened.names)) + (
                term.size if term.is_listed else min(term.size - unread, LONG_ENTRY)
            )
        # A paragraph that merely follows a term says little about whether the term is one.
        following = sum(block.size for block in term.body[1:] if block.depth <= term.block.depth)
        named = len(term.line.text) - len(term.opened.rest.text)
        return named + min(term.size - following * (0.7 if self.is_loose else 0.2), LONG_ENTRY)


def is_sound(term: Term) -> bool:
    """It has a name, and text that is no list of other things."""
    if not term.size or "{{" in term.name or not (term.is_listed or openings.is_name(term.name)):
        return False
    if term.is_listed:
        return True
    lines = [*all_lines(block for block in term.body if block.kind != "label")]
    is_prose = len(lines) == 1 or (
        lines and len(term.body) < 3 and lines[-1].text.endswith(openings.SENTENCE_END)
    )
    if labels.LETTER.fullmatch(term.name) and not term.opened.rest.text and not is_prose:
        return False
    items = [line for line in lines if openings.length(line.text) < 5]
    is_list = (
        len(items) > 3 and 10 * len(items) >= 9 * len(lines) and not any(b.kind == "label" for b in term.body)
    )
    return not is_list or bool(term.opened.rest.text) or any(block.rows for block in term.body)


class Layouts:
    def __init__(self, sections: list[Section], tables: dict[int, Judged]) -> None:
        self._sections = [section for section in sections if not section.is_furniture]
        self._tables = tables

    def plausible(self) -> list[Layout]:
        """The best first."""
        found = [layout for way in self._ways() if (layout := self.marked(*way))]
        firm = [each for each in found if each.trust >= 0.85 and not each.name.startswith(".")]
        inner = max(firm, key=lambda each: each.score)
        found += filter(None, [self.headings(inner)])
        found.sort(key=lambda each: -each.score)
        if not found[0].name.startswith("h"):
            self._fill(found[0], firm)
        return found

    def marked(self, name: str, what: str, marking: Marking, trust: float) -> Layout | None:
        cutter = Cutter(self._sections, marking)
        if name != "list" and not cutter.finds_any:
            return None
        cuts = {section: cutter.cut(section) for section in self._sections}
        return self._finished(Layout(name, what, trust, cuts, marking.is_loose))

    def headings(self, inner: Layout, levels: set[int] | None = None) -> Layout | None:
        """`inner` is the best reading of the text below the headings, which makes some of them categories."""
        if not (levels := levels or self._levels(inner)):
            return None
        cuts, names = {}, dict[Section, str]()
        for section in self._sections:
            if self._is_term(section, levels, inner):
                opened = openings.named(section.title, section.heading.part(len(section.title)))
                body, after = _up_to_a_rule(section.blocks)
                parent = names.get(section.parent) if section.parent else None
                cuts[section] = Cut(
                    [Term(section.heading, opened, None, body, section.floor, None, parent)], after
                )
                names[section] = opened.names[0]
            elif inner.count_in(section) > 1 and 2 * inner.accounted(section) >= section.size:
                cuts[section] = inner.cuts[section]
            else:
                cuts[section] = Cut([], section.blocks, len(section.blocks))
        listed = " and ".join(map(str, sorted(levels)))
        name = "headings" if len(levels) > 1 else f"h{listed}"
        return self._finished(Layout(name, f"the headings of level {listed}", 1.0, cuts))

    def _ways(self) -> Iterator[tuple[str, str, Marking, float]]:
        yield from ((name, *way) for name, way in LAYOUTS.items())
        styles = Counter[str]()
        for block in (
            block for section in self._sections for block in section.blocks if block.kind == "text"
        ):
            styles[block.style] += openings.is_name(block.lines[0].text)
            styles.update({mark.kind for line in block.lines for mark in line.marks if not mark.start})
        own = [style for style, count in styles.most_common() if count > 1 and style not in _NO_STYLES]
        for style in own[:STYLES_TRIED]:
            yield "." + style.lstrip("."), *styled(style)

    def _levels(self, inner: Layout) -> set[int]:
        """Those whose headings mostly have text of their own, and no terms below them."""
        defined, holding = Counter[int](), Counter[int]()
        for section in (each for each in self._sections if each.may_be_term):
            count = inner.count_in(section)
            if count > 7 or (count > 1 and 2 * inner.accounted(section) >= section.size):
                holding[section.level] += 1
            elif section.has_children:
                holding[section.level] += 1 if not _has_prose(section) or section.is_letter else 0.5  # type: ignore[assignment]
            elif _has_prose(section) and not (count and section.is_letter):
                defined[section.level] += 1
        return {level for level, count in defined.items() if count > holding[level]}

    def _is_term(self, section: Section, levels: set[int], inner: Layout) -> bool:
        if section.level not in levels or not section.may_be_term or not section.title:
            return False
        count, cut = inner.count_in(section), inner.cuts[section]
        if count > (not section.is_letter) and 2 * inner.accounted(section) >= section.size:
            is_named = any(self._tables[id(b)].table.is_named for b in cut.outside if id(b) in inner.tables)
            has_lead = any(block.lines for block in cut.outside[: cut.lead])
            return has_lead and not is_named and not section.is_letter
        if not section.size:
            return not (section.has_children or section.is_letter)
        is_below_term = section.parent and section.parent.level in levels and section.parent.may_be_term
        return not (section.is_letter and section.has_children) and (not is_below_term or _has_prose(section))

    def _finished(self, layout: Layout) -> Layout:
        for cut in layout.cuts.values():
            for term in cut.terms:
                if term.block and not term.is_listed:  # A named table ends an entry. Others are a part of it.
                    ends = (at for at, block in enumerate(term.body) if self._is_own_table(block))
                    _end_at(term, cut, next(ends, None))
        _keep_within_elements(layout)
        _drop_closing_words(layout)
        _drop_preamble(layout)
        outside = {id(block) for cut in layout.cuts.values() for block in cut.outside if block.rows}
        tables = {key: each for key, each in self._tables.items() if key in outside and each.holds_terms}
        has_others = any(each.table.is_named for each in tables.values()) or len(layout.sound) > 1
        layout.tables = {key: each for key, each in tables.items() if each.is_firm or not has_others}
        return layout

    def _is_own_table(self, block: Block) -> bool:
        judged = self._tables.get(id(block))
        return bool(judged and judged.holds_terms and (judged.table.is_named or len(judged.rows) > 15))

    def _fill(self, layout: Layout, others: list[Layout]) -> None:
        """A section may have a layout of its own, as a list of acronyms often has."""
        for section in self._sections:
            if not layout.count_in(section) and section.size:
                best = max(others, key=lambda each: each.accounted(section) * each.trust)
                terms = best.cuts[section].terms
                is_links = any(link.start == 0 for term in terms for link in term.line.links[:1])
                if len(terms) > 2 and not is_links and best.accounted(section) >= 0.85 * section.size:
                    layout.cuts[section] = best.cuts[section]
            elif layout.cuts[section].terms:
                _read_on(layout.cuts[section])
        for name in ("terms", "sound", "count", "share"):
            vars(layout).pop(name, None)


def _read_on(cut: Cut) -> None:
    """An author may change to another layout after the last term, with no heading to say so."""
    last = cut.terms[-1].line.number
    rest = Section(
        Line(last, ""), blocks=[block for block in cut.outside if block.line > last and block.lines]
    )
    if sum(len(block.lines) for block in rest.blocks) < MORE_TERMS:
        return
    layouts = Layouts([rest], {})
    found = (layouts.marked(name, *way) for name, way in LAYOUTS.items() if name != "links")
    best = max(filter(None, found), key=lambda each: each.score)
    if best.count >= MORE_TERMS and best.share >= 0.85:
        taken = set(map(id, rest.blocks))
        cut.outside = [block for block in cut.outside if id(block) not in taken] + best.cuts[rest].outside
        cut.terms += best.terms


_NO_STYLES = {"", "bold", "italic", "code", "link", "term"}


def styled(style: str) -> tuple[str, Marking, float]:
    """For an HTML class, or a paragraph's style in Word."""
    is_named = any(word in style.lower() for word in ("term", "word", "title", "name"))
    marking = Marking(openings.marked(style), style=style)
    return f"the parts with the style {style.lstrip('.')!r}", marking, 0.98 if is_named else 0.88


def _up_to_a_rule(blocks: list[Block]) -> tuple[list[Block], list[Block]]:
    """One or two lines after a last rule, such as the date of the last change, are no part of the entry."""
    rules = [at for at, block in enumerate(blocks) if block.kind == "rule" and at]
    end = rules[-1] if rules and len(blocks) - rules[-1] < 5 else len(blocks)
    return [block for block in blocks[:end] if block.kind != "rule"], blocks[end + 1 :]


def _has_fields(table: Block) -> bool:
    return any(labels.role_of(cells[0].text) == "definition" for _, cells in table.rows)


def _has_prose(section: Section) -> bool:
    """A table of fields counts, and a list of links does not."""
    lines = [line for block in section.blocks if block.kind != "label" for line in block.lines]
    linked = sum(mark.end - mark.start for line in lines for mark in line.links)
    return any(map(_has_fields, section.blocks)) or 10 * linked < 9 * sum(len(line.text) for line in lines)


def _drop_closing_words(layout: Layout) -> None:
    """Where no other entry runs on into a second paragraph, what follows the last is no part of it."""
    others, last = layout.terms[:-1], next(reversed(layout.terms), None)
    if last and last.block and len(others) > 3 and all(len(term.body) == 1 for term in others) and last.body:
        cut = next(cut for cut in layout.cuts.values() if last in cut.terms[-1:])
        ends = (at for at, block in enumerate(last.body) if at and block.depth <= last.block.depth)
        _end_at(last, cut, None if last.body[0].text.endswith(":") else next(ends, None))


def _drop_preamble(layout: Layout) -> None:
    """Lines such as `Version: 2` below the title are no entries, where the others stand under headings."""
    opening = [section for section in layout.cuts if section.is_title or not section.level]
    count = sum(len(layout.cuts[section].terms) for section in opening)
    if 0 < count < 7 and len(layout.terms) > 3 * count:
        for section in opening:
            if all(
                term.size < 60
                or (not term.is_listed and term.opened.rest.text and len(term.opened.rest.text) < 60)
                for term in layout.cuts[section].terms
            ):
                layout.cuts[section] = Cut([], section.blocks, len(section.blocks))
    vars(layout).pop("terms", None)


def _end_at(term: Term, cut: Cut, at: int | None) -> None:
    if at is not None:
        cut.outside += term.body[at:]
        term.body = term.body[:at]


def _keep_within_elements(layout: Layout) -> None:
    """An entry ends with the element that holds it, or with the one that holds them all."""
    terms = [term for term in layout.terms if not term.is_listed]
    if len(terms) < 3:
        return

    def later(term: Term) -> list[Block]:
        return [block for block in term.body if block is not term.block and block.line > 0]

    between = median(min([other.floor, *(b.floor for b in later(one))]) for one, other in pairwise(terms))
    firsts = [blocks[0].floor for term in terms if (blocks := later(term))]
    has_own = 2 * len(firsts) > len(terms) and median(firsts) > between
    for cut in layout.cuts.values():
        for term in (term for term in cut.terms if not term.is_listed):
            ends = (at for at, b in enumerate(term.body) if at and b.floor < between + has_own * 0.5)
            _end_at(term, cut, next(ends, None))
