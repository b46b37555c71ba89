"""The entries of a document, with an account of the text that is in none."""

from collections.abc import Iterator
from dataclasses import replace

from dictemb.dictionaries import limits
from dictemb.dictionaries.documents import labels, links
from dictemb.dictionaries.documents.bodies import Body
from dictemb.dictionaries.documents.choosing import chosen
from dictemb.dictionaries.documents.cutting import Cut, Term
from dictemb.dictionaries.documents.layouts import Layout, is_sound
from dictemb.dictionaries.documents.links import Targets
from dictemb.dictionaries.documents.outline import Section, sections_of
from dictemb.dictionaries.documents.tree import Block, Document, all_lines
from dictemb.dictionaries.entry import EVERY_PUBLICATION, Entry, Heading, Pronunciation, Sense, Variant
from dictemb.dictionaries.reading import Reading
from dictemb.dictionaries.tabular import cells, columns, marks


def entries_of(reading: Reading, document: Document) -> Iterator[Entry]:
    sections = sections_of(document.blocks)
    layout = chosen(reading, document, sections)
    for line, fault in document.faults:
        reading.report.skip(fault, reading.place(line))
    for line, _ in document.includes:
        reading.report.leave_out("file that is included, and is not opened", line)
    entries = _Entries(reading, document, layout).of(sections)
    if not is_withheld(document):
        yield from entries
        return
    reading.note("The front matter marks this page as not to be published, so every entry is withheld.")
    reading.report.withheld += [EVERY_PUBLICATION] * (EVERY_PUBLICATION not in reading.report.withheld)
    for entry in entries:
        heading = entry.senses[0].heading or Heading()
        heading = replace(heading, variants=entry.variants, withheld=(EVERY_PUBLICATION,))
        yield replace(entry, senses=tuple(replace(sense, heading=heading) for sense in entry.senses))


def is_withheld(document: Document) -> bool:
    """By its front matter, as in `draft: true` or `published: false`."""
    keys = {str(key): value for key, value in document.front_matter.items()}
    roles = columns.assign(keys, {})
    statuses = cells.texts([keys[key] for key in roles.get("status", ())])
    return any(map(marks.status_withholds, statuses)) or any(
        marks.withholds(role, keys[key]) for role in ("private", "publish") for key in roles.get(role, ())
    )


class _Entries:
    def __init__(self, reading: Reading, document: Document, layout: Layout) -> None:
        self._reading, self._layout = reading, layout
        self._targets = Targets()
        for term in layout.terms:
            self._targets.add(term.name, [*term.opened.names, *term.line.anchors, term.line.text[:200]])
        self._has_letters = sum(bool(labels.LETTER.fullmatch(term.name)) for term in layout.terms) > 1
        lines = [*all_lines(document.blocks)]
        self._targets.others |= {links.key(anchor) for line in lines for anchor in line.anchors}
        self._targets.others |= {
            links.key(block.text) for block in document.blocks if block.kind == "heading"
        }
        # Where terms are linked, plain words under `See also` name something else.
        self._links_terms = any(self._targets.of(line, link) for line in lines for link in line.links)

    def of(self, sections: list[Section]) -> Iterator[Entry]:
        layout = self._layout
        groups = {section: self._group(section) for section in layout.cuts}
        used = {term.group for term in layout.terms} - {None} | {
            group for section, group in groups.items() if layout.count_in(section)
        }
        for section in sections:
            if (cut := layout.cuts.get(section)) is None:
                self._account(Cut([], section.blocks, len(section.blocks)), is_wanted=False)
                continue
            tags = [name] if (name := groups[section]) and len(used) > 1 else []
            tables = [block for block in cut.outside if id(block) in layout.tables]
            parts: list[tuple[int, Term | Block]] = [(term.line.number, term) for term in cut.terms]
            for _, part in sorted(
                [*parts, *((block.line, block) for block in tables)], key=lambda each: each[0]
            ):
                if isinstance(part, Term):
                    yield from self._entry(part, [part.group] if part.group and len(used) > 1 else tags)
                else:
                    yield from layout.tables[id(part)].entries(tags)
            self._account(cut)

    def _group(self, section: Section | None) -> str | None:
        """The nearest heading above that is a category."""
        while section:
            cut = self._layout.cuts.get(section)
            is_term = cut and cut.terms and cut.terms[0].block is None
            is_title = labels.GLOSSARY_TITLE.match(section.title) and len(section.title.split()) < 2
            if section.may_be_term and not (is_term or is_title or section.is_letter):
                return section.title[: limits.MAX_HEADWORD]
            section = section.parent
        return None

    def _account(self, cut: Cut, is_wanted: bool = True) -> None:
        """An introduction is rightly no entry. A line amid the entries should have been one."""
        report, first = self._reading.report, cut.terms[0] if cut.terms else None
        for block in cut.outside:
            if id(block) in self._layout.tables or not block.size:
                continue
            is_amid = first and first.line.number < block.line < cut.terms[-1].line.number
            is_alike = first and first.block and block.opens and block.opens == first.block.opens
            if block.rows and is_wanted:
                report.skip("table without terms and definitions", self._reading.place(block.line))
            elif block.kind == "stray" or is_alike or (is_amid and self._layout.is_loose):
                report.skip("line that is not a term with its definition", self._reading.place(block.line))
            else:
                report.leave_out("text outside any entry", block.line)

    def _entry(self, term: Term, tags: list[str]) -> Iterator[Entry]:
        reading = self._reading
        is_letter = labels.LETTER.fullmatch(term.name) and (self._has_letters or not term.name.isalnum())
        is_furniture = is_letter or labels.FURNITURE.fullmatch(term.name)
        bodies = [Body(blocks, self._targets) for blocks in _senses(term)]
        if is_furniture and not term.is_listed and not term.opened.rest.text and _is_index(term):
            reading.report.leave_out("text outside any entry", term.line.number)
            return
        for block in term.body:
            if block.rows and not any(labels.role_of(cells[0].text) for _, cells in block.rows):
                reading.report.leave_out("table within a definition", block.line)
        variants = [
            Variant(word, status="deprecated") for body in bodies for word in body.words["discouraged"]
        ]
        said = (Pronunciation(term.opened.pronunciation),) * bool(term.opened.pronunciation)
        forms = [*term.opened.names[1:], *(form for body in bodies for form in body.words["forms"])]
        senses = [self._sense(term, body, tags) for body in bodies]
        heading = Heading(said, tuple(variants), parent=term.parent)
        yield from reading.entry(term.line.number, term.name, senses, forms, heading=heading)

    def _sense(self, term: Term, body: Body, tags: list[str]) -> Sense:
        words = body.words
        references = words["references"] + words["unlinked"] * (not self._links_terms)
        return self._reading.sense(
            body.definition,
            examples=body.examples,
            tags=tags + words["tags"],
            pos=term.opened.pos,
            references=[word for word in references if word != term.name],
            synonyms=words["synonyms"],
            antonyms=words["antonyms"],
            hypernyms=words["hypernyms"],
            notes=body.notes,
            status=next(filter(None, map(marks.status, words["status"])), None),
            withheld=(EVERY_PUBLICATION,) * any(map(marks.status_withholds, words["status"])),
        )


def _is_index(term: Term) -> bool:
    lines = [*all_lines(term.body)]
    return not is_sound(term) or all(line.links and line.links[0].start < 3 for line in lines)


def _senses(term: Term) -> list[list[Block]]:
    """A term has one, unless a definition list gives it several."""
    senses: list[list[Block]] = [[]]
    for block in term.body:
        is_next = term.is_listed and block.opens == "definition" and block.depth == term.body[0].depth
        is_plain = block.lines and not labels.labelled(block.lines[0])
        if is_next and is_plain and senses[-1] and block.style == senses[-1][0].style:
            senses += [[]] * (not labels.labelled(next(all_lines(senses[-1]), block.lines[0])))
        senses[-1].append(block)
    return senses
