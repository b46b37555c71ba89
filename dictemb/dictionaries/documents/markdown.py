"""Markdown and MyST as the one tree. Either may hold HTML, so they go by way of that."""

import re
from collections.abc import Iterator
from functools import cache
from html import escape
from itertools import groupby, zip_longest
from pathlib import Path
from textwrap import dedent
from typing import Any

from markdown_it import MarkdownIt
from markdown_it.token import Token
from mdit_py_plugins.colon_fence import colon_fence_plugin
from mdit_py_plugins.deflist import deflist_plugin
from mdit_py_plugins.myst_role import myst_role_plugin

from dictemb.dictionaries import limits
from dictemb.dictionaries.documents import front_matter, html, sphinx
from dictemb.dictionaries.documents.tree import Builder, Document

LONGEST_RUN = 5_000  # characters that are parsed together; the time for one run grows faster than its length
# What site generators add: {#id}, {: .class}, {% liquid %}, {{< hugo >}}, (label)= and footnote marks.
_DECORATION = re.compile(
    r"\{[#:.][^{}\n]*\}|\{%[^{}\n]*%\}|\{\{[<%][^{}\n]*\}\}|^\([\w:. -]+\)=$|\[\^[\w-]+\]|^\[![A-Za-z]+\]"
    r"|^(?:import .* from ['\"].*|(?:!!!|\?\?\?\+?) \w.*)$",
    re.MULTILINE,
)
_OWN_ID = re.compile(r"\{:? ?#([^\s{}]+)[^{}\n]*\}|^\(([\w:. -]+)\)=$", re.MULTILINE)
_HUGO_TERM = re.compile(r"\{\{[<%] ?glossary_tooltip([^{}\n]*)\}\}")
_HUGO_REF = re.compile(r"\{\{[<%] ?(?:rel)?ref \"([^\"{}\n]*)\" ?[>%]\}\}")
_WIKI_LINK = re.compile(r"(?<![!`\w])\[\[([^\[\]|\n`]++)(?:\|([^\[\]|\n]++))?\]\](?![(`])")
# CommonMark takes no bold that ends in a space or, before a letter, in punctuation. Authors mean it as bold.
_LOOSE_BOLD = re.compile(r"^\*\* ?([^\s*][^*\n]{0,200}?)(?: \*\*|(?<=[^\w\s])\*\*(?=\w))", re.MULTILINE)
_TIGHT_HEADING = re.compile(r"^(#{2,6})(?=[^\s#])", re.MULTILINE)
_HARD_SPACE = re.compile(r"^(#{1,6}|[-*])[\xa0\u3000]", re.MULTILINE)  # as some keyboards type it
_GRID_RULE = re.compile(r"(?:\+[-=:]++)++\+")
_RULE_CELL = re.compile(r" *:?-+:? *")
_PIPED_ROW = re.compile(r"\|[^|]*+\|.+|\|[-: ]+\|")
# Text that is indented is code to Markdown, but many write a definition so.
_PROSE = re.compile(r"(?=[^\W\d_a-z])(?:[^\n={}$#|\\]++\n++)++(?<=[.。]\n)")
_TAG = re.compile(r"<(/?)([\w:-]+)([^<>]*)>?")
_ALONE = {"br", "hr", "img", "wbr", "p", "li", "dt", "dd", "td", "tr"}  # need no closing tag
_OPTIONS = re.compile(r"\A(?:---\n(?:.*\n)*?---\n|(?: *:[\w-]+:.*\n)*)")
_ROLES = {"": "{}", "code": "<code>{}</code>", "bold": "<b>{}</b>", "italic": "<i>{}</i>"}
_ROLES |= {"link": '<a href="{1}">{0}</a>', "term": '<a data-term="{1}">{0}</a>'}
_CELL = re.compile(r"(?:(\*) +| +)- ?")


def parse(text: str, path: Path) -> Document:
    builder = Builder(path)
    text = front_matter.taken(text, builder)
    html.feed("".join(_Renderer(builder).blocks(text, 1)), builder, is_rendered=True)
    return builder.finished()


@cache
def _parsers() -> tuple[MarkdownIt, MarkdownIt]:
    outer = MarkdownIt("commonmark", {"maxNesting": limits.MAX_DEPTH + 1}).enable("table")
    outer.disable(["inline", "text_join"]).use(deflist_plugin).use(colon_fence_plugin)
    return outer, MarkdownIt("commonmark").enable("strikethrough").use(myst_role_plugin)


def _at(line: int) -> str:
    return f"<!--{html.LINE}{line}-->"


class _Renderer:
    def __init__(self, builder: Builder) -> None:
        self._builder = builder
        self._outer, self._inner = _parsers()
        self._links: dict[str, Any] = {}

    def blocks(self, text: str, first: int, nesting: int = 0) -> Iterator[str]:
        if "\n## " not in text and "\n### " not in text and "```" not in text:
            text = _TIGHT_HEADING.sub(r"\1 ", text)  # as GitHub allowed until 2017
        text = _HARD_SPACE.sub(r"\1 ", text)
        line, parent = first, ""
        for token in self._outer.parse(text, self._links):
            line = first + token.map[0] if token.map else line
            if token.level + nesting >= limits.MAX_DEPTH:
                raise limits.too_deep(self._builder.path, line)
            if token.type == "inline":
                yield from self._paragraph(token.content, line, parent)
            elif token.type in ("fence", "colon_fence"):
                yield from self._fence(token, line, nesting + token.level + 10)
            elif token.type == "html_block":
                yield _at(line) + token.content
            elif token.type == "code_block" and _PROSE.fullmatch(token.content):
                yield f"<dd>{_at(line)}{''.join(self._paragraph(token.content.strip(), line, 'dd'))}</dd>"
            elif token.type == "hr" or token.nesting == 1:
                yield f"{_at(line)}<{token.tag}>"
            elif token.nesting == -1:
                yield f"</{token.tag}>"
            parent = token.tag

    def _paragraph(self, text: str, line: int, parent: str) -> Iterator[str]:
        lines = text.split("\n")
        if parent == "p" and len(lines) > 1 and all(_PIPED_ROW.fullmatch(each.strip()) for each in lines):
            cells = [[*re.split(r"(?<!\\)\|", each.strip().strip("|"))] for each in lines]
            # A table that lacks its rule, or whose rule has too few cells.
            rows = [row for row in enumerate(cells, line) if not all(map(_RULE_CELL.fullmatch, row[1]))]
            yield from self._table(rows, "td")
            return
        if parent == "p" and len(lines) > 2 and _GRID_RULE.fullmatch(lines[0].strip()):
            yield from self._table(_grid_rows(lines, line), "th" if "+=" in text or "+:=" in text else "td")
            return
        run, size = list[str](), 0
        for number, each in enumerate(lines, line):
            if len(each) > limits.MAX_PARAGRAPH:
                limit = f"{limits.MAX_PARAGRAPH:,} characters in a paragraph"
                raise limits.too_large(self._builder.path, number, limit)
            if size > LONGEST_RUN:
                yield self._inline("\n".join(run)) + "\n"
                run, size = [], 0
            run.append(each)
            size += len(each)
        yield self._inline("\n".join(run))

    def _inline(self, text: str) -> str:
        parts = [f'<a id="{escape(one or other)}"></a>' for one, other in _OWN_ID.findall(text)]
        text = _HUGO_REF.sub(r"\1", _HUGO_TERM.sub(_tooltip, text))
        text = _WIKI_LINK.sub(lambda link: _term(link[1], link[2] or link[1]), _DECORATION.sub("", text))
        text = _LOOSE_BOLD.sub(r"<b>\1</b> ", text)
        tokens = self._inner.parseInline(text, self._links)[0].children or []
        closed = {name.lower() for slash, name, _ in _TAG.findall(text) if slash}
        for token in tokens:
            if token.type == "html_inline":
                parts.append(token.content if _is_html(token.content, closed) else escape(token.content))
            elif token.type == "myst_role":
                kind, shown, target = sphinx.role(token.meta["name"], token.content)
                parts.append(_ROLES[kind].format(escape(shown), escape(target)))
            elif token.type == "link_open":
                parts.append(f'<a href="{escape(str(token.attrs["href"]))}">')
            elif token.type == "code_inline":
                parts.append(f"<code>{escape(token.content)}</code>")
            elif token.type.endswith("break"):
                parts.append("<br>\n" if token.type == "hardbreak" else "\n")
            elif token.nesting:
                parts.append(f"<{'/' * (token.nesting < 0)}{token.tag}>")
            elif token.type != "image":
                parts.append(escape(token.content))
        return "".join(parts)

    def _fence(self, token: Token, line: int, nesting: int) -> Iterator[str]:
        """No directive is run. One that holds prose gives that, and the others give nothing."""
        name, argument = re.findall(r"\{?([\w:-]*)\}?(.*)", token.info.strip())[0]
        if token.type == "fence" and not token.info.startswith("{"):
            return
        options = re.match(_OPTIONS, token.content)[0]  # type: ignore[index]
        text, first = token.content[len(options) :], line + 1 + options.count("\n")
        if name == "glossary":
            yield "<dl data-glossary>"
            for at, term, joins, body in sphinx.glossary(dedent(text).split("\n")):
                if term:
                    yield f"{_at(first + at)}<dt {'data-apart' * (not joins)}>{self._inline(term)}</dt>"
                else:
                    yield from ("<dd>", *self.blocks("\n".join(body), first + at, nesting), "</dd>")
            yield "</dl>"
        elif name == "list-table":
            yield from self._table(
                _listed_rows(dedent(text), first), "th" if "header-rows" in options else "td"
            )
        elif name == "index":
            self._builder.document.indexed += sphinx.indexed([argument, *text.split("\n")])
        elif name == "include":
            self._builder.document.includes.append((line, argument.strip()))
        elif sphinx.holds_prose(name):
            yield from self.blocks(text, first, nesting)

    def _table(self, rows: list[tuple[int, list[str]]], first_cells: str) -> Iterator[str]:
        yield "<table>"
        for at, (line, cells) in enumerate(rows):
            tag = "td" if at else first_cells
            yield f"{_at(line)}<tr>"
            for cell in cells:
                yield from (f"<{tag}>", *self._paragraph(cell.strip(), line, tag), f"</{tag}>")
            yield "</tr>"
        yield "</table>"


def _listed_rows(text: str, first: int) -> list[tuple[int, list[str]]]:
    rows: list[tuple[int, list[list[str]]]] = []
    for number, line in enumerate(text.split("\n"), first):
        if (cell := _CELL.match(line)) and cell.end() < 6 and (rows or cell[1]):
            rows += [(number, [])] if cell[1] else []
            rows[-1][1].append([line[cell.end() :]])
        elif rows:
            rows[-1][1][-1].append(line)
    return [(number, ["\n".join(cell) for cell in cells]) for number, cells in rows]


def _grid_rows(lines: list[str], first: int) -> list[tuple[int, list[str]]]:
    """Of Pandoc's grid table."""
    rows = []
    for is_rule, group in groupby(enumerate(lines, first), lambda each: each[1].lstrip().startswith("+")):
        numbers, texts = zip(*group, strict=True)
        if not is_rule:
            columns = zip_longest(*(text.strip().strip("|").split("|") for text in texts), fillvalue="")
            rows.append((numbers[0], [" ".join(column) for column in columns]))
    return rows


def _is_html(tag: str, closed: set[str]) -> bool:
    """`<name>` stands for a value, and is shown."""
    if not (found := _TAG.match(tag)):
        return True
    name = found[2].lower()
    return name in closed or name in _ALONE or "=" in found[3] or found[3].endswith("/")


def _term(target: str, shown: str) -> str:
    return _ROLES["term"].format(shown, escape(target))


def _tooltip(shortcode: re.Match[str]) -> str:
    values = dict(re.findall(r'\b(text|term_id)="([^"]*)"', shortcode[1]))
    return _term(values.get("term_id", ""), values.get("text") or values.get("term_id", ""))
