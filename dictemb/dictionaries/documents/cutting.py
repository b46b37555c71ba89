"""Cutting a section into terms, each with the text that follows it, by one way of marking them."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from itertools import groupby

from dictemb.dictionaries.documents import labels, openings
from dictemb.dictionaries.documents.openings import SENTENCE_END, Opened, Opening
from dictemb.dictionaries.documents.outline import Section
from dictemb.dictionaries.documents.tree import GLOSSARY, Block, Line, joined

_CARELESS = openings.separated(openings.CARELESS, 15)
WIDE = 55  # characters in a line that may have been wrapped


@dataclass(slots=True, eq=False)
class Term:
    line: Line  # where it is named
    opened: Opened
    block: Block | None = None  # that names it; None for a heading
    body: list[Block] = field(default_factory=list)
    floor: int = 0
    group: str | None = None  # a category that is marked as the terms are
    parent: str | None = None

    @property
    def name(self) -> str:
        return self.opened.names[0]

    @property
    def is_listed(self) -> bool:
        return self.block is not None and self.block.kind == "term"

    @property
    def size(self) -> int:
        return sum(block.size for block in self.body)


@dataclass
class Cut:
    terms: list[Term] = field(default_factory=list)
    outside: list[Block] = field(default_factory=list)  # text that is in no entry, and tables
    lead: int = 0  # how many of those stand before the first term


@dataclass(frozen=True)
class Marking:
    """One way to mark terms. Those of a definition list count in every one."""

    opening: Opening | None = None
    is_loose: bool = False  # ordinary prose may look the same
    style: str = ""  # of whole paragraphs that name a term
    is_alone: bool = False  # a term has a line to itself, and nothing else marks it


class Cutter:
    """It first looks at the whole document, to tell labels from terms and learn what is usual."""

    def __init__(self, sections: list[Section], marking: Marking) -> None:
        self._marking = marking
        self._opened: dict[int, Opened] = {}  # by the line's identity
        shapes = Counter[tuple[int, str]]()
        for block in (block for section in sections for block in section.blocks if block.kind == "text"):
            for at, line in enumerate(block.lines[:1] if marking.is_alone else block.lines):
                if opened := self._opening(block, at, line):
                    self._opened[id(line)] = opened
        self._drop_labels([line for each in sections for block in each.blocks for line in block.lines])
        found = self._opened.values()
        if 2 * sum(each.is_set_off for each in found) >= max(len(found), 3):
            self._opened = {key: each for key, each in self._opened.items() if each.is_set_off}
        for block in (block for section in sections for block in section.blocks if block.kind == "text"):
            shapes[block.depth, block.opens] += sum(id(line) in self._opened for line in block.lines)
        self._usual = max(shapes, key=lambda shape: shapes[shape] / (1 + shape[0]), default=(0, ""))
        self._is_inline = 2 * sum(bool(each.rest.text) for each in self._opened.values()) > len(self._opened)

    @property
    def finds_any(self) -> bool:
        return bool(self._opened)

    def cut(self, section: Section) -> Cut:
        cut, group = Cut(), None
        current: Term | None = None
        above: list[Term] = []  # the terms of the list items around the current one
        for whole in section.blocks:
            for term, block in self._pieces(whole, current):
                if (
                    term
                    and term.is_listed
                    and block.joins
                    and current
                    and not current.body
                    and not _is_letter(current)
                ):
                    current.opened.names += term.opened.names
                    current.line = replace(current.line, anchors=current.line.anchors + term.line.anchors)
                    continue
                if term:
                    if current and self._is_group(current, block):
                        cut.terms.pop()
                        group = None if _is_letter(current) else current.name
                    above = [each for each in above if each.block and each.block.depth < block.depth]
                    term.group, term.parent = group, above[-1].name if above and above[-1].body else None
                    cut.lead = cut.lead if cut.terms else len(cut.outside)
                    cut.terms.append(current := term)
                    above.append(term)
                    term.body += [block] if block.size and not term.is_listed else []
                    continue
                if current and (block.kind == "stray" or not self._belongs(current, block)):
                    current = None
                if current:
                    current.body.append(block)
                elif block.kind != "rule":
                    cut.outside.append(block)
        cut.lead = cut.lead if cut.terms else len(cut.outside)
        return cut

    def _opening(self, block: Block, at: int, line: Line) -> Opened | None:
        marking = self._marking
        if marking.style and block.style == marking.style and not at and openings.is_name(line.text):
            return openings.named(line.text, line.part(len(line.text)))
        return marking.opening(line) if marking.opening else None

    def _drop_labels(self, lines: list[Line]) -> None:
        """A label comes again and again, with terms between. Homographs follow each other."""
        names = {key: each.names[0].casefold() for key, each in self._opened.items()}
        runs, counts = Counter(name for name, _ in groupby(names.values())), Counter(names.values())
        opening = [line for line in lines if id(line) in names]
        roles = {id(line): found[0] for line in opening if (found := labels.labelled(line))}
        looks = Counter(map(_look, opening))
        is_word_list = self._is_word_list = 10 * len(names) > 7 * len(lines) > 40
        often = max(3, len(names) / 50)

        def is_label(line: Line) -> bool:
            name, role = names[id(line)], roles.get(id(line))
            if runs[name] >= often or counts[name] >= max(often, 8) * (1 + 3 * is_word_list):
                return True
            # `Example` may be a term, if it comes once and looks as the others do.
            is_odd = 2 * looks[_look(line)] < len(names) or 2 * len(roles) > len(names)
            is_never_term = name.startswith("see ") or (role == "remark" and not is_word_list)
            return bool(role) and (counts[name] > 1 or is_odd or is_never_term)

        for line in filter(is_label, opening):
            del self._opened[id(line)]

    def _is_group(self, term: Term, following: Block) -> bool:
        """A term without text, above others, is their category or their letter."""
        if term.body or term.is_listed or term.block is None:
            return not term.body and _is_letter(term)
        is_apart = self._is_inline and term.line.text.rstrip(":：") == term.name and not term.block.opens
        return is_apart or following.depth > term.block.depth or _is_letter(term)

    def _belongs(self, term: Term, block: Block) -> bool:
        assert term.block is not None
        depth = term.block.depth
        if block.kind == "rule":
            return not term.body
        if term.is_listed or block.depth != depth:
            return block.depth > depth or (not term.body and block.depth == depth and not block.opens)
        if block.opens == "item" and block.line != term.block.line:
            return False
        if self._marking.is_loose and term.body and block.kind == "text" and self._is_inline:
            return (
                block.text.endswith((*SENTENCE_END, ":")) or block.size > WIDE or bool(block.lines[0].links)
            )
        return True

    def _pieces(self, block: Block, current: Term | None) -> Iterator[tuple[Term | None, Block]]:
        """Terms may follow each other with no empty line between them."""
        is_inside = bool(current and current.block and block.depth > current.block.depth)
        if block.kind == "term" and not (is_inside and current and current.is_listed and current.body):
            line = joined(block.lines)
            yield Term(line, openings.named(line.text, line), block, floor=block.floor), block
            return
        if block.kind != "text" or (is_inside and current and self._is_detail(current)):
            yield None, block
            return
        term, piece = None, replace(block, lines=[])
        is_dense = 10 * sum(map(self._may_open, block.lines)) >= 6 * len(block.lines)
        for at, line in enumerate(block.lines):
            opened = self._opened.get(id(line))
            if not at:
                opened = self._first(block, current, opened)
            elif not (term or is_dense or not self._marking.is_loose) or not self._starts_anew(
                block.lines[at - 1], line, opened, term, is_dense
            ):
                opened = None
            elif not opened and not (opened := _CARELESS(line)):
                yield from [(term, piece)] if term or piece.lines else ()
                yield None, replace(block, kind="stray", line=line.number, lines=[line])
                term, piece = None, replace(block, lines=[], opens="")
                continue
            if opened:
                yield from [(term, piece)] if term or piece.lines else ()
                piece = replace(block, line=line.number, lines=[opened.rest] if opened.rest.text else [])
                term = Term(line, replace(opened, names=[*opened.names]), piece, floor=block.floor)
            else:
                piece.line = piece.line if term or piece.lines else line.number
                piece.lines.append(line)
        yield from [(term, piece)] if term or piece.lines else ()

    def _may_open(self, line: Line) -> bool:
        return id(line) in self._opened or (
            self._marking.is_loose and self._is_inline and bool(_CARELESS(line))
        )

    def _is_detail(self, term: Term) -> bool:
        """Whether a list below this term is a part of its definition, however its items look."""
        assert term.block is not None
        if term.is_listed:
            return True
        is_usual = term.block.depth == self._usual[0] and not (
            self._is_word_list and term.opened.rest.text and self._marking.is_loose
        )
        if not term.body:
            return is_usual and (self._marking.is_loose or not self._is_inline)
        return is_usual and (
            self._marking.is_loose or not term.block.depth or term.body[0].text.endswith(":")
        )

    def _first(self, block: Block, current: Term | None, opened: Opened | None) -> Opened | None:
        """What a paragraph's first line opens. An item without its mark may still read as others do."""
        line = block.lines[0]
        if self._marking.is_alone:
            return opened if block.depth <= self._usual[0] else None
        if (
            opened
            or not self._is_inline
            or (block.depth, block.opens) != self._usual
            or labels.labelled(line)
        ):
            return opened
        is_short = self._marking.is_loose and len(block.lines) > 1 and len(line.text) < WIDE
        if (
            block.opens == "item"
            or is_short
            or (self._marking.is_loose and self._is_word_list)
            or (self._marking.is_loose and openings.length(line.text) < 8)
        ):
            found = _CARELESS(line)
            if found and found.rest.text and openings.is_name(found.names[0], 6) and (current or is_short):
                return found
        return None

    def _starts_anew(
        self, before: Line, line: Line, opened: Opened | None, term: Term | None, is_dense: bool
    ) -> bool:
        """Whether a line is not just the rest of the one before it."""
        is_ended = not before.is_wrapped or before.text.endswith(SENTENCE_END)
        if opened and not self._marking.is_loose:
            return (is_ended and (bool(term) or opened.is_set_off)) or (
                opened.is_set_off and bool(opened.rest.text)
            )
        may_run_on = not is_ended and len(before.text) > WIDE
        is_waiting = bool(term and term.line is before and not term.opened.rest.text)
        if is_waiting and not self._is_inline:
            return bool(opened and not opened.rest.text)
        if opened:
            is_recased = line.text[0].islower() and bool(term and term.name[0].isupper())
            return (is_dense and not (may_run_on and is_recased)) or (
                (is_ended or len(before.text) < WIDE)
                and not is_recased
                and bool(term and term.opened.rest.text)
            )
        is_entry_like = is_dense and self._marking.is_loose and self._is_inline and not labels.labelled(line)
        return is_entry_like and not (
            may_run_on
            or is_waiting
            or (line.text.endswith(SENTENCE_END) and not (self._is_word_list and _CARELESS(line)))
        )


def _is_letter(term: Term) -> bool:
    return (
        bool(labels.LETTER.fullmatch(term.name))
        and term.line.text[0] in f"#{term.name[0].upper()}"
        and not (term.block and term.block.style == GLOSSARY)
    )


def _look(line: Line) -> str:
    return line.marks[0].kind if line.marks and not line.marks[0].start else ""
