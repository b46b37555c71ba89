"""The best reading of a document, or a refusal that shows what was found."""

import re

from dictemb.dictionaries.documents import labels, openings
from dictemb.dictionaries.documents.cutting import Marking
from dictemb.dictionaries.documents.layouts import LAYOUTS, Layout, Layouts, styled
from dictemb.dictionaries.documents.outline import Section
from dictemb.dictionaries.documents.tables import Judged, judged_tables
from dictemb.dictionaries.documents.tree import GLOSSARY, Document
from dictemb.dictionaries.reading import Reading
from dictemb.dictionaries.source import option
from dictemb.errors import DictembError

ENOUGH = 0.45  # of the text, for a reading to be believed
_HEADINGS = re.compile(r"headings|h([1-9])")


def chosen(reading: Reading, document: Document, sections: list[Section]) -> Layout:
    tables = judged_tables(reading, sections)
    if asked := _asked(reading, sections, tables):
        return asked
    if any(block.style == GLOSSARY for section in sections for block in section.blocks):
        for section in sections:
            section.is_furniture = all(block.style != GLOSSARY for block in section.blocks)
        return _named("list", Layouts(sections, {}))
    found = Layouts(sections, tables).plausible()
    best = _within_a_longer_text(reading, sections, tables, found[0]) or found[0]
    if doubt := _doubt(best, document, reading.report.format == "text"):
        raise _refusal(reading, document, doubt, found, tables)
    if any(term.block is None or not term.is_listed for term in best.terms):
        reading.note(f"The terms are {best.what}. For another reading, set {option('layout', 'NAME')}.")
    return best


def _asked(reading: Reading, sections: list[Section], tables: dict[int, Judged]) -> Layout | None:
    source, layouts = reading.source, Layouts(sections, tables)
    if source.layout:
        return _named(source.layout, layouts)
    if source.separator:
        sign = re.escape("\t" if source.separator.lower() == "tab" else source.separator)
        marking = Marking(openings.separated(sign, 30), is_loose=True)
        return layouts.marked("list", "the words before the separator", marking, 1)
    if source.columns and tables:
        if not any(each.holds_terms for each in tables.values()):
            list(max(tables.values(), key=lambda each: len(each.rows)).entries([]))  # which says why
        return _named("list", layouts)
    return None


def _named(name: str, layouts: Layouts) -> Layout:
    nothing = Layout(name, name, 0, {})
    if found := _HEADINGS.fullmatch(name):
        levels = {int(found[1])} if found[1] else set(range(1, 10))
        return layouts.headings(_named("list", layouts), levels) or nothing
    if name.startswith("."):
        return layouts.marked(name, *styled(name)) or layouts.marked(name, *styled(name[1:])) or nothing
    if name not in LAYOUTS:
        raise DictembError(
            f"The layout {name!r} is not known. The layouts are headings, h1 to h6, {', '.join(LAYOUTS)}, "
            "and an HTML class or a Word style after a dot, as in .term."
        )
    return layouts.marked(name, *LAYOUTS[name]) or nothing


def _within_a_longer_text(
    reading: Reading, sections: list[Section], tables: dict[int, Judged], whole: Layout
) -> Layout | None:
    """The section `Glossary` of a report, whose other sections are no entries."""
    titles = [section for section in sections if labels.GLOSSARY_TITLE.search(section.title)]
    if not titles or titles[0] is sections[1] or labels.GLOSSARY_TITLE.search(reading.path.name):
        return None
    own = {section for section in titles if openings.length(section.title) < 5}
    inside = [section for section in sections if section.is_within(own)]
    best = Layouts(inside, tables).plausible()[0]
    others = sum(whole.count_in(each) for each in whole.cuts if each not in best.cuts)
    is_alike = whole.name == best.name and whole.share >= ENOUGH
    if is_alike or best.count < max(3, others / 2) or best.share < ENOUGH:
        return None
    reading.note(
        f"Only the section {titles[0].title!r} is read. For the rest, set {option('layout', whole.name)}."
    )
    return best


def _doubt(layout: Layout, document: Document, is_plain: bool) -> str | None:
    is_stated = layout.name == "list" and (
        any(each.table.is_named for each in layout.tables.values()) or layout.count > 9
    )
    if layout.count < 1:
        return "no terms with definitions were found"
    if is_stated and layout.share >= ENOUGH / 3:
        return None
    if layout.share < ENOUGH:
        return f"the best reading makes entries of only {layout.share:.0%} of the text"
    if layout.name != "list" and 2 * len(layout.sound) < len(layout.terms) and layout.is_loose:
        return "most of the lines that could be terms have no definition"
    largest = max(layout.terms, key=lambda term: term.size, default=None)
    if largest and not largest.is_listed and 2 * largest.size > sum(each.size for each in layout.cuts):
        lines = sum(len(block.lines) + len(block.rows) for block in largest.body)
        if lines > (2 if layout.count == 1 else 12):
            return f"one entry, {largest.name[:40]!r}, would hold most of the text"
    if layout.name != "list" and layout.count < 2 and (layout.share < 0.9 or layout.is_loose or is_plain):
        return "only one term was found"
    if document.has_scripts and layout.name != "list" and layout.count < 6 and layout.share < 0.9:
        return "only a few terms were found"
    return None


def _refusal(
    reading: Reading, document: Document, doubt: str, found: list[Layout], tables: dict[int, Judged]
) -> DictembError:
    unread = [each for each in tables.values() if not each.table.is_glossary]
    largest = max(unread, key=lambda each: len(each.table.rows), default=None)
    if largest and len(largest.table.rows) > found[0].count and len(largest.rows[0][1]) > 1:
        list(largest.entries([]))  # It refuses with its columns, and the option that names them.
    lines = [f"this does not read as a glossary: {doubt}."]
    distinct: dict[tuple[str, ...], Layout] = {}
    for layout in (each for each in found if each.sound):
        distinct.setdefault(tuple(term.name for term in layout.sound), layout)
    for layout in [*distinct.values()][:3]:
        terms = ", ".join(f"{term.name[:40]!r} (line {term.line.number})" for term in layout.sound[:3])
        lines.append(
            f"Taking {layout.what} as terms gives {layout.count:,}, with {layout.share:.0%} of the text: "
            f"{terms}. To read it so, set {option('layout', layout.name)}."
        )
    if len(lines) == 1:
        texts = [line for block in document.blocks if block.kind == "text" for line in block.lines]
        lines += [f"Line {line.number} is {line.text[:60]!r}." for line in texts[len(texts) // 2 :][:2]]
        lines.append(
            "Write each entry as `term - definition`, or as a heading with its text. "
            f"If another sign follows each term, set {option('separator', 'SIGN')}."
        )
    lines += [f"Line {line}: {fault}." for line, fault in document.faults[:3]]
    if document.includes:
        names = ", ".join(name[:60] for _, name in document.includes[:5])
        lines.append(f"It includes other files ({names}), which are not opened. Name the one with the terms.")
    if reading.report.format == "html":
        lines.append("If this web page was meant to be a download, fetch the raw file.")
    if document.has_scripts:
        lines.append(
            "If a script fills the page with its terms, name the file that the script takes them from."
        )
    return reading.error(None, "\n".join(lines))
