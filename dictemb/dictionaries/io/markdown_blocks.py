"""A Markdown document as a flat list of headings, paragraphs and tables."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import groupby
from textwrap import dedent
from typing import Any

from markdown_it import MarkdownIt
from mdit_py_plugins.deflist import deflist_plugin
from mdit_py_plugins.front_matter import front_matter_plugin

from dictemb.dictionaries import limits
from dictemb.dictionaries.markup import from_html, without_html
from dictemb.dictionaries.reading import Reading

MAX_PARAGRAPH = 50_000  # characters; the time to parse one grows faster than its length

# Anchors, and what site generators add: {#id}, {: .class}, {% liquid %}, {{< hugo >}}, (label)= and :::note.
# Last, the links back to the top of the page.
_DECORATION = re.compile(
    r"<(a|span|div) (?:id|name)=[^<>]*?(?:/>|>\s*</\1>)|\{[#:][^{}\n]*\}|\{%[^{}\n]*%\}|\{\{[<%][^{}\n]*\}\}"
    r"|^\([\w:-]+\)=$|^:::.*|\{\w+\}(?=`)"
    r"|\[[^\[\]]*+\]\(#(?:top|(?:table-of-)?contents|toc|glossary)?\)(?=\W*$)",
    re.MULTILINE,
)
_HUGO_TERM = re.compile(r'\{\{[<%] ?\w+ [^{}\n]*?text="([^"{}]*)"[^{}\n]*\}\}')
_WIKI_LINK = re.compile(r"\[\[(?:[^\[\]|]*+\|)?([^\[\]|]++)\]\]")
_HTML_PART = re.compile(r"<(dt|dd|summary|h[1-6])\b[^<>]*>", re.IGNORECASE)
_HTML_ROW, _HTML_CELL = (re.compile(rf"<{tag}\b[^<>]*>", re.IGNORECASE) for tag in ("tr", "t[dh]"))
_COLON_FENCE = re.compile(r"^(:{3,})(\{glossary\}.*\n(?:(?!:::).*\n)*+)\1$", re.MULTILINE)
_CONTAINERS = ("list_item", "dd")


@dataclass(slots=True)
class Block:
    kind: str  # heading, text, term (of a definition list), table or rule
    line: int
    text: str = ""  # still in Markdown
    depth: int = 0  # a heading's level, or the number of list items and definitions around a text
    opens: str = ""  # `list_item` or `dd`, if it is the first in one
    rows: list[tuple[int, list[str]]] = field(default_factory=list)


class Document:
    def __init__(self, reading: Reading) -> None:
        self._reading = reading
        options = {"maxNesting": limits.MAX_DEPTH + 1}
        self._outer = MarkdownIt("commonmark", options).enable("table").disable(["inline", "text_join"])
        self._outer.use(deflist_plugin).use(front_matter_plugin)
        self._inner = MarkdownIt("commonmark").enable("strikethrough")
        self._links: dict[str, Any] = {}
        text = _COLON_FENCE.sub(r"~~~~~~\2~~~~~~", "".join(reading.lines()))
        start = text.lstrip("\n")  # front matter counts only on the first line
        self.blocks = list(self._blocks(start, len(text) - len(start)))

    def plain(self, line: int, text: str, code_mark: str = "") -> tuple[str, list[str]]:
        """The text as it is shown, and the words in it that link to a place on this page."""
        if len(text) > MAX_PARAGRAPH:
            raise limits.too_large(self._reading.path, line, f"{MAX_PARAGRAPH:,} characters in a paragraph")
        tokens = self._inner.parseInline(_WIKI_LINK.sub(r"\1", text), self._links)[0].children or []
        tags = "".join(token.content for token in tokens if token.type == "html_inline")
        left = without_html(tags)  # such as <name>, which stands for a value and is no HTML
        parts: list[str] = []
        linked, start = [], None
        for token in tokens:
            if token.type == "link_open":
                start = len(parts) if str(token.attrs["href"]).startswith("#") else None
            elif token.type == "link_close" and start is not None:
                linked.append("".join(parts[start:]))
            elif token.type == "html_inline":
                is_text = (
                    token.content in left
                    and not token.content.startswith(("<!", "</"))
                    and "=" not in token.content
                )
                parts.append(token.content if is_text else from_html(token.content))
            elif token.type == "code_inline":
                parts.append(code_mark + token.content + code_mark)
            elif token.type != "image":
                parts.append(" " if token.type.endswith("break") else token.content)
        return "".join(parts).strip(), linked

    def _blocks(self, text: str, above: int) -> Iterator[Block]:
        depth, opens, parent = 0, "", None
        table = Block("table", 0)
        for token in self._outer.parse(text, self._links):
            line = above + token.map[0] + 1 if token.map else 0
            name, _, side = token.type.rpartition("_")
            if token.level >= limits.MAX_DEPTH:
                raise limits.too_deep(self._reading.path, line)
            if name in _CONTAINERS:
                depth, opens = (depth + 1, name) if side == "open" else (depth - 1, "")
            elif token.type == "table_open":
                yield (table := Block("table", line, depth=depth))
            elif token.type == "tr_open":
                table.rows.append((line, []))
            elif token.type == "inline" and parent:
                content = _DECORATION.sub("", _HUGO_TERM.sub(r"\1", token.content)).strip()
                if parent.tag in ("th", "td"):
                    table.rows[-1][1].append(content)
                elif parent.type == "heading_open":
                    yield Block("heading", line, content, int(parent.tag[1]))
                elif content:
                    yield Block("term" if parent.tag == "dt" else "text", line, content, depth, opens)
                    opens = ""
            elif token.type == "hr":
                yield Block("rule", line)
            elif token.type == "html_block" and _HTML_ROW.search(token.content):
                yield _html_table(line, token.content)
            elif token.type == "html_block":
                yield from _html_blocks(line, token.content, depth)
            elif token.type == "fence" and token.info.startswith("{glossary}"):
                yield from _directive_blocks(line + 1, token.content)
            parent = token


def _html_blocks(line: int, text: str, depth: int) -> Iterator[Block]:
    before, *parts = _HTML_PART.split(text)
    for tag, part in [("", before), *zip(map(str.lower, parts[::2]), parts[1::2], strict=True)]:
        own, _, after = part.partition(f"</{tag}>") if tag else ("", "", part)
        if shown := _escaped(own):
            if tag == "dd":
                yield Block("text", line, shown, depth + 1, tag)
            elif tag.startswith("h"):
                yield Block("heading", line, shown, int(tag[1]))
            else:
                yield Block("term", line, shown, depth)
        if shown := _escaped(after):
            yield Block("text", line, shown, depth)
        line += part.count("\n")


def _html_table(line: int, text: str) -> Block:
    table = Block("table", line)
    for row in _HTML_ROW.split(text):
        if cells := _HTML_CELL.split(row)[1:]:
            table.rows.append((line, [*map(_escaped, cells)]))
        line += row.count("\n")
    return table


def _escaped(text: str) -> str:
    """HTML as Markdown."""
    return from_html(text).strip().replace("<", "&lt;")


def _directive_blocks(line: int, text: str) -> Iterator[Block]:
    """Sphinx's glossary, in MyST: terms at the margin, each with its definition indented below it."""
    for is_term, group in groupby(dedent(_DECORATION.sub("", text)).split("\n"), lambda each: each[:1] > " "):
        lines = [each.strip() for each in group]
        if is_term:
            yield from (Block("term", line, each.partition(" : ")[0]) for each in lines if each[0] != ":")
        elif any(lines):
            yield Block("text", line, "\n".join(lines).strip(), 1)
        line += len(lines)
