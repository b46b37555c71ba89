"""HTML as the one tree, without scripts, code listings and a site's menus."""

import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from pathlib import Path

from lxml import etree

from dictemb.dictionaries import limits
from dictemb.dictionaries.documents import front_matter
from dictemb.dictionaries.documents.tree import GLOSSARY, Block, Builder, Document, Kind

_UNSEEN = {
    *("title", "script", "style", "template", "noscript", "svg", "iframe", "object", "canvas", "dialog"),
    *("nav", "footer", "select", "textarea", "pre", "rt", "rp", "annotation", "del", "audio", "video"),
}
_UNSEEN_ROLES = {"navigation", "contentinfo", "search", "banner", "complementary", "doc-footnote"}
_UNSEEN_CLASSES = re.compile(
    r"(?:site-|page-|main-|top-?|side-?)?(?:nav|navbar|navigation|menu|footer)|sidebar|sphinxsidebar|toc"
    r"|breadcrumbs?|navheader|navfooter|headerlink|mw-editsection|sr-only|visually-hidden|skip-link"
    r"|material-(?:icons|symbols).*|footnotes?|footnote-reference|admonition-title"
)
_BLOCKS = {
    *("p", "div", "section", "article", "main", "header", "aside", "ul", "ol", "dl", "center", "figure"),
    *("figcaption", "caption", "address", "form", "fieldset", "legend", "details", "blockquote", "button"),
    *("td", "th", "tr", "body"),
}
_MARKS = {
    **dict.fromkeys(("b", "strong", "dfn"), "bold"),
    **dict.fromkeys(("i", "em", "u", "cite", "var"), "italic"),
    **dict.fromkeys(("code", "tt", "kbd", "samp"), "code"),
}
TAGS = {
    *_UNSEEN,
    *_BLOCKS,
    *_MARKS,
    *("a", "abbr", "acronym", "big", "br", "dd", "dt", "font", "hr", "img", "ins", "li", "mark", "q", "s"),
    *("small", "span", "sub", "summary", "sup", "table", "tbody", "thead", "ruby", "wbr"),
    *(f"h{level}" for level in range(1, 7)),
}
LINE = "dictemb-line:"  # in a comment, it gives the line of the source that the HTML was made from
_BOLD_STYLE = re.compile(r"font-weight\s*:\s*(?:bold|[6-9]00)")
_BOLD_RULE = re.compile(r"\.([\w-]++)\s*+\{[^{}]*?font-weight\s*:\s*(?:bold|[6-9]00)")
_FOLD = re.compile(r"accordion|collaps|term")
_BADGE = re.compile(r"badge|pill|chip|(?<![a-z])(?:tag|cat|category|icon|num|number)(?![a-z])")
_TEMPLATE = re.compile(r"\{%[^{}\n]*%\}|<\?(?:[^?]|\?(?!>)){0,2000}+\?>")
WIDEST = 50  # columns that one cell may span


@dataclass
class _Table:
    outside: list[Block]
    rows: list[tuple[int, list[list[Block]]]] = field(default_factory=list)
    spans: dict[int, tuple[int, list[Block]]] = field(default_factory=dict)  # by column: rows left, and cell
    stray: list[Block] = field(default_factory=list)
    has_header: bool | None = None


def parse(text: str, path: Path) -> Document:
    builder = Builder(path)
    text = front_matter.taken(text, builder)
    feed(_TEMPLATE.sub(lambda found: "\n" * found[0].count("\n"), text), builder)
    return builder.finished()


def feed(text: str, builder: Builder, is_rendered: bool = False) -> None:
    """`is_rendered` says that the HTML was made from Markdown."""
    target = _Target(builder, is_rendered)
    parser = etree.HTMLParser(target=target, no_network=True, huge_tree=True)
    # libxml2 counts lines only up to 65,535, so it is given one at a time.
    for target.fed, line in enumerate(text.replace("\0", " ").split("\n"), 1):
        parser.feed(line + "\n")
    parser.close()


class _Target:
    """What lxml calls. It closes every element that it opens."""

    def __init__(self, builder: Builder, is_rendered: bool) -> None:
        self.fed = 1
        self._builder, self._is_rendered = builder, is_rendered
        self._closers: list[tuple[str, list[Callable[[], object]]]] = []
        self._tables: list[_Table] = []
        self._unseen = self._titled = self._glossaries = 0  # how many such elements are open
        self._styles, self._last_block = [""], ""
        self._css: list[str] = []
        self._bold_classes: set[str] = set()
        self._main: list[Block] = []

    def start(self, tag: str, attributes: Mapping[str, str]) -> None:
        builder = self._builder
        if not self._is_rendered:
            builder.line = self.fed
        closers: list[Callable[[], object]] = []
        self._closers.append((tag, closers))
        if len(self._closers) > limits.MAX_DEPTH and tag not in ("font", "a", "span"):
            raise limits.too_deep(builder.path, builder.line)
        classes = attributes.get("class", "").split()
        if tag == "script":
            builder.document.has_scripts = True
        if self._unseen or self._is_unseen(tag, attributes, classes):
            self._count("_unseen", closers)
            return
        for name in filter(None, (attributes.get("id"), attributes.get("name") if tag == "a" else None)):
            builder.anchor(name)
        style = f".{classes[0]}" if classes else ""
        if tag == "br":
            builder.end_line()
        elif tag == "hr":
            builder.add("rule", builder.line)
        elif self._titled or not self._open_block(tag, attributes, style, closers):
            self._open_marks(tag, attributes, classes, closers)

    def end(self, tag: str) -> None:
        if self._closers:
            for close in reversed(self._closers.pop()[1]):
                close()
        self._builder.floor = min(self._builder.floor, len(self._closers)) or len(self._closers)
        if tag == "style":
            self._bold_classes.update(_BOLD_RULE.findall("".join(self._css)))
            self._css = []

    def data(self, text: str) -> None:
        if not self._unseen:
            self._builder.write(text if self._is_rendered else text.replace("\t", " "), self._is_rendered)
        elif self._closers[-1][0] == "style":
            self._css.append(text)
        else:
            self._builder.line += text.count("\n")

    def comment(self, text: str) -> None:
        if self._is_rendered and text.startswith(LINE) and text[len(LINE) :][:9].isdecimal():
            self._builder.line = int(text[len(LINE) :][:9])
        else:
            self._builder.line += text.count("\n")

    def close(self) -> None:
        while self._closers:
            self.end("")
        blocks = self._builder.finished().blocks
        if 2 * sum(block.size for block in self._main) > sum(block.size for block in blocks):
            blocks[:] = self._main

    def _is_unseen(self, tag: str, attributes: Mapping[str, str], classes: list[str]) -> bool:
        if tag == "button":  # one that unfolds a definition holds its term
            return not (self._titled or "aria-expanded" in attributes or _FOLD.search(" ".join(classes)))
        if tag in ("html", "body", "main"):
            return False
        return (
            tag in _UNSEEN
            or attributes.get("role") in _UNSEEN_ROLES
            or (
                any(_UNSEEN_CLASSES.fullmatch(name.lower()) for name in (*classes, attributes.get("id", "")))
                and tag not in ("dt", "dfn", "section", "h1", "h2", "h3", "h4")
                and (tag != "a" or bool(classes))
            )
            or bool(self._titled and tag in ("span", "small") and _BADGE.search(" ".join(classes)))
        )

    def _count(self, name: str, closers: list[Callable[[], object]]) -> None:
        setattr(self, name, getattr(self, name) + 1)
        closers.append(lambda: setattr(self, name, getattr(self, name) - 1))

    def _open_block(
        self, tag: str, attributes: Mapping[str, str], style: str, closers: list[Callable[[], object]]
    ) -> bool:
        builder = self._builder
        if re.fullmatch(r"h[1-6]|dt|summary", tag):
            kind: Kind = "heading" if tag[0] == "h" else "term"
            builder.begin()
            joins = tag == "dt" and self._last_block == "dt" and "data-apart" not in attributes
            level = int(tag[1]) if kind == "heading" else 0
            builder.begin(kind, level=level, joins=joins, style=GLOSSARY if self._glossaries else style)
            self._count("_titled", closers)
            closers.append(builder.begin)
            if tag == "summary" and len(self._closers) > 1:
                closers.append(self._unfold)
                closers.reverse()
        elif tag in ("li", "dd"):
            builder.enter("item" if tag == "li" else "definition")
            builder.begin(style=style)
            closers.append(builder.leave)
        elif tag == "table":
            self._tables.append(table := _Table([]))
            table.outside = builder.divert(table.stray)
            closers.append(self._close_table)
        elif tag in ("tr", "td", "th") and self._tables:
            self._open_cell(tag, attributes, closers)
        elif tag in _BLOCKS:
            self._styles.append(style or (self._styles[-1] if tag == "p" else ""))
            builder.begin(style=self._styles[-1])
            closers += [lambda: builder.begin(style=self._styles[-1]), self._styles.pop]
            if tag == "dl" and "data-glossary" in attributes:
                self._count("_glossaries", closers)
            if tag == "main" or attributes.get("role") == "main":
                blocks, first = builder.blocks, len(builder.blocks)
                closers.insert(0, lambda: self._main.extend(blocks[first:] if not self._main else ()))
            if _BOLD_STYLE.search(attributes.get("style", "")):
                builder.mark("bold")
                closers.append(builder.unmark)
        else:
            return False
        self._last_block = tag
        return True

    def _unfold(self) -> None:
        """What follows a <summary> is its definition."""
        if self._closers:
            self._builder.enter("definition")
            self._closers[-1][1].append(self._builder.leave)

    def _open_marks(
        self, tag: str, attributes: Mapping[str, str], classes: list[str], closers: list[Callable[[], object]]
    ) -> None:
        marks = [(_MARKS[tag], "")] if tag in _MARKS else []
        if _BOLD_STYLE.search(attributes.get("style", "")) or not self._bold_classes.isdisjoint(classes):
            marks.append(("bold", ""))
        if "data-term" in attributes and self._is_rendered:
            marks.append(("term", attributes["data-term"]))
        elif tag == "a" and "href" in attributes:
            marks.append(("link", attributes["href"]))
        if classes:
            marks.append((f".{classes[0]}", ""))
        if tag in _BLOCKS:
            self._builder.write(" ")
        for kind, target in marks:
            self._builder.mark(kind, target)
            closers.append(self._builder.unmark)

    def _open_cell(
        self, tag: str, attributes: Mapping[str, str], closers: list[Callable[[], object]]
    ) -> None:
        builder, table = self._builder, self._tables[-1]
        if tag == "tr" or not table.rows:
            table.rows.append((builder.line, []))
        cells = table.rows[-1][1]
        while (spanning := table.spans.get(len(cells))) and spanning[0]:
            table.spans[len(cells)] = spanning[0] - 1, spanning[1]
            cells.append(spanning[1])
        if tag == "tr":
            return
        if len(table.rows) == 1:
            table.has_header = (tag == "th" and (table.has_header or not cells)) or None
        cell: list[Block] = []
        table.spans[len(cells)] = _span(attributes.get("rowspan")) - 1, cell
        cells += [cell, *([] for _ in range(_span(attributes.get("colspan")) - 1))]
        builder.divert(cell)
        closers.append(lambda: builder.divert(table.stray))

    def _close_table(self) -> None:
        builder, table = self._builder, self._tables.pop()
        builder.divert(table.outside)
        builder.blocks += table.stray
        cells = list({id(cell): cell for _, row in table.rows for cell in row if cell}.values())
        # Older pages are laid out in a table, and some give each entry a table of its own.
        is_layout = len(table.rows) < 2 or all(sum(map(bool, row)) < 2 for _, row in table.rows)
        if is_layout or any(len(cell) > 12 or any(block.kind != "text" for block in cell) for cell in cells):
            sizes = [sum(block.size for block in cell) for cell in cells]
            if is_layout or 3 * max(sizes) > sum(sizes):
                builder.blocks += [block for cell in cells for block in cell]
                return
        builder.table(table.rows, table.has_header)


def _span(value: str | None) -> int:
    return max(1, min(int(value[:4]), WIDEST)) if value and value[:4].isdecimal() else 1
