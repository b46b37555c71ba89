"""Markdown glossaries: tables, definition lists, bold terms, headings, and lines of `term: definition`."""

import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import takewhile
from typing import Any

from dictemb.dictionaries import limits
from dictemb.dictionaries.entry import Entry, Sense
from dictemb.dictionaries.io.markdown_blocks import Block, Document
from dictemb.dictionaries.io.markdown_terms import LABELS, Term, labelled, marked_terms, plain_terms
from dictemb.dictionaries.reading import Reading
from dictemb.dictionaries.tabular import table
from dictemb.dictionaries.tabular.records import RecordReader

ASSUMED_NAMES = ["word", "definition"]  # for a table of two columns that have other names
_TITLE = re.compile(r"(?i)gloss[aá]|glosario|terminolog|vocabulary|^(?:key |common )?(?:terms|definitions)\b")
_FURNITURE = re.compile(
    r"(?i)(?:table of )?contents|see also|references|further reading|introduction|overview|contributing"
    r"|how to (?:use|contribute).*|related (?:documents|documentation|resources|pages)|next steps"
)
_LETTER = re.compile(r"\W*(?:\w|\w ?[-–] ?\w|numbers|symbols)?\W*", re.IGNORECASE)
_NUMBERING = re.compile(r"\d{1,3}(?:\.\d{1,3})*\. +")

Table = tuple[RecordReader, table.Header, list[table.Row]]


@dataclass(slots=True)
class Section:
    title: str
    line: int
    level: int
    parent: "Section | None" = None
    is_furniture: bool = False  # the title, or a section such as `Contents`
    blocks: list[Block] = field(default_factory=list)
    has_children: bool = False
    terms: list[Term] = field(default_factory=list)
    tables: list[Table] = field(default_factory=list)

    @property
    def count(self) -> int:
        return len(self.terms) + sum(len(rows) - 1 for _, _, rows in self.tables)

    @property
    def holds_terms(self) -> bool:
        """One bold word may open a heading's own definition."""
        return (
            self.count > 1 or bool(self.tables) or (self.count == 1 and not self.may_be_term(letters=False))
        )

    @property
    def has_text(self) -> bool:
        return any(block.text for block in self.blocks)

    def may_be_term(self, letters: bool = True) -> bool:
        return bool(self.level and not self.is_furniture and (letters or not _LETTER.fullmatch(self.title)))


def read_markdown(reading: Reading) -> Iterator[Entry]:
    document = Document(reading)
    sections = _sections(document)
    unfit = _find_tables(reading, document, sections)
    _find_terms(sections)
    levels = _levels_of_terms(sections)
    if unfit and not levels and not any(section.count for section in sections):
        yield from table.read_rows(*unfit[0])  # to say which columns it has
    if levels:
        reading.note(f"The headings of level {' and '.join(map(str, sorted(levels)))} are read as terms.")
    own = {id(each) for each in sections if _is_term(each, levels)}
    groups = {id(each): _category(each if id(each) not in own else each.parent, own) for each in sections}
    has_groups = len({groups[id(each)] for each in sections if id(each) in own or each.count}) > 1
    for section in sections:
        tags = [name] if (name := groups[id(section)]) and has_groups else []
        if id(section) in own:
            section.terms, section.tables = [Term(section.line, [section.title], section.blocks)], []
        for term in section.terms:
            words = (
                term.words if id(section) in own else [document.plain(term.line, w)[0] for w in term.words]
            )
            senses, forms = _senses(reading, document, term, tags)
            yield from reading.entry(term.line, words[0], senses, words[1:] + forms)
        for reader, header, rows in section.tables:
            if header.names is ASSUMED_NAMES:
                reading.note("A table of two columns is read as terms and definitions, whatever their names.")
            reader.groups = tags
            yield from table.read_rows(reader, header, rows)
        used = {block.line for term in section.terms for block in term.body if block.kind != "table"}
        used |= {term.line for term in section.terms} | {rows[0][0] for _, _, rows in section.tables}
        for block in section.blocks:
            if block.line not in used and (block.rows or block.text):
                what = "table without terms and definitions" if block.rows else "text outside any entry"
                reading.report.skip(what, block.line)


def _sections(document: Document) -> list[Section]:
    """A subheading such as `Example`, or one that comes again and again, belongs to the term above it."""
    headings = [block for block in document.blocks if block.kind == "heading"]
    titles = {
        id(block): _NUMBERING.sub("", document.plain(block.line, block.text)[0], 1) for block in headings
    }
    counts = Counter(titles.values())
    sections = [last := Section("", 1, 0)]
    for block in document.blocks:
        if block.kind != "heading":
            last.blocks.append(block)
            continue
        title = titles[id(block)].rstrip(":")
        count = counts[titles[id(block)]]
        is_label = count > 2 or (
            title.lower() in LABELS and (count > 1 or (last.level > 1 and last.has_text))
        )
        is_below = block.depth > last.level and last.may_be_term(letters=False)
        if is_label and is_below and not _LETTER.fullmatch(title):
            last.blocks.append(Block("label", block.line, title))
            continue
        while last.parent and last.level >= block.depth:
            last = last.parent
        last.has_children = True
        is_title = len(sections) == 1 and bool(_TITLE.search(title))
        sections.append(last := Section(title, block.line, block.depth, last, is_title))
    # Among the terms, `References` is one of them.
    for run in (sections[1:], sections[:0:-1]):
        for section in takewhile(lambda each: each.level == 1 or _FURNITURE.fullmatch(each.title), run):
            section.is_furniture |= bool(_FURNITURE.fullmatch(section.title))
    return sections


def _find_tables(reading: Reading, document: Document, sections: list[Section]) -> list[Table]:
    """Gives each section its tables of terms, and returns the others."""
    found = []
    for section in sections:
        for block in section.blocks:
            if block.rows:
                rows = [
                    (at, [document.plain(at, cell, "`")[0] for cell in cells]) for at, cells in block.rows
                ]
                rows[0] = rows[0][0], [cell.strip("`") for cell in rows[0][1]]
                reader = RecordReader(reading)
                found.append(
                    (section, (reader, table.find_header(reader, rows[: table.ROWS_SEARCHED]), rows))
                )
    is_named = any(header.is_complete for _, (_, header, _) in found) or reading.source.columns
    unfit = []
    for section, (reader, header, rows) in found:
        if header.is_complete and header.line in (0, rows[0][0]):
            section.tables.append((reader, header._replace(line=rows[0][0]), rows))
        elif len(rows[0][1]) == 2 and (not is_named or reader.roles(rows[0][1]).keys() & {"word", "forms"}):
            section.tables.append(
                (reader, table.Header((table.COMPLETE, 0, 2), rows[0][0], ASSUMED_NAMES), rows)
            )
        else:
            unfit.append((reader, header, rows))
    return unfit


def _find_terms(sections: list[Section]) -> None:
    bodies = [
        [] if section.is_furniture and _FURNITURE.fullmatch(section.title) else section.blocks
        for section in sections
    ]
    found = marked_terms(bodies)
    bare = plain_terms(bodies)
    # Ordinary prose has colons too, so unmarked terms count only where they are the rule.
    count, paragraphs = (
        sum(map(len, bare)),
        sum(not block.depth or bool(block.opens) for body in bodies for block in body),
    )
    if count > sum(map(len, found)) and 2 * count >= paragraphs and count >= 2 * sum(map(bool, bare)) - 1 > 0:
        found = bare
    for section, terms in zip(sections, found, strict=True):
        section.terms = terms


def _levels_of_terms(sections: list[Section]) -> set[int]:
    """Those whose headings mostly have text of their own, and are not few beside the marked terms."""
    defined, holding = Counter[int](), Counter[int]()
    for section in sections:
        if section.holds_terms or section.has_children:
            holding[section.level] += 1
        elif section.has_text and section.may_be_term():
            defined[section.level] += 1
    marked = sum(section.count for section in sections)
    levels = {
        level for level, count in defined.items() if count > holding[level] and (count > 1 or not marked)
    }
    return levels if 3 * sum(defined[level] for level in levels) >= marked else set()


def _is_term(section: Section, levels: set[int]) -> bool:
    if section.level not in levels or not section.may_be_term():
        return False
    if section.holds_terms:  # unless its own text comes first
        first = next(block for block in section.blocks if block.text or block.rows)
        is_prose = not first.rows and first.line not in {term.line for term in section.terms}
        is_named = any(header.names is not ASSUMED_NAMES for _, header, _ in section.tables)
        return is_prose and not is_named and section.may_be_term(letters=False)
    return section.has_text or not (section.has_children or _LETTER.fullmatch(section.title))


def _category(section: Section | None, terms: set[int]) -> str | None:
    while section and (
        id(section) in terms or _TITLE.search(section.title) or not section.may_be_term(letters=False)
    ):
        section = section.parent
    return section.title[: limits.MAX_HEADWORD] if section else None


def _senses(
    reading: Reading, document: Document, term: Term, tags: list[str]
) -> tuple[list[Sense], list[str]]:
    """A term has one sense, unless a definition list gives it several. Returns its other names too."""
    parts: list[dict[str, Any]] = [{"definition": []}]
    role = "definition"
    for block in term.body:
        if block.kind == "label":
            role = LABELS.get(block.text.lower(), "definition")
            continue
        if block.opens == "dd" and block.depth == term.body[0].depth and parts[-1]["definition"]:
            parts.append({"definition": []})
        for stated, piece in labelled(block.text):
            role = stated if stated and not piece.strip() else role
            text, linked = document.plain(block.line, piece)
            own = stated or role
            items = (
                [text]
                if own in ("definition", "examples")
                else [w.strip(" .") for w in re.split("[,;]", text)]
            )
            parts[-1].setdefault(own, []).extend(linked or items if own == "references" else items)
            parts[-1].setdefault("references", []).extend(linked)
    forms = [form for part in parts for form in part.pop("forms", ()) if len(form) < 100]
    senses = [
        reading.sense(
            " ".join(part.pop("definition")), tags=tags + part.pop("tags", []), pos=term.pos, **part
        )
        for part in parts
    ]
    return senses, forms
