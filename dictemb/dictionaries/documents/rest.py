"""reStructuredText as the one tree. docutils parses it, but runs no directive and no role."""

import csv
import re
from functools import cache
from pathlib import Path
from typing import Any

from docutils import frontend, nodes, utils
from docutils.parsers import rst
from docutils.parsers.rst import states
from docutils.statemachine import StringList

from dictemb.dictionaries import limits
from dictemb.dictionaries.documents import front_matter, sphinx
from dictemb.dictionaries.documents.tree import ANYWHERE, GLOSSARY, Block, Builder, Document

_MARKS = {"strong": "bold", "emphasis": "italic", "literal": "code", "title_reference": "italic"}
_UNSEEN = {
    *("comment", "system_message", "literal_block", "doctest_block", "substitution_definition", "label"),
    *("footnote_reference", "citation_reference", "footnote", "citation", "classifier", "option_group"),
}
_MARGIN = re.compile(r"\s*(?:[-*+|:#=]|\d+\.)?")
_OPTION = re.compile(r":[\w-]+:(?: |$)")
# Their text may start on the directive's own line. That of the others is a title or a signature.
_ADMONITIONS = {"note", "warning", "tip", "hint", "important", "caution", "attention", "danger", "seealso"}


def parse(text: str, path: Path) -> Document:
    builder = Builder(path)
    text = re.sub("[\v\f\x1c-\x1e\x85\u2028\u2029]", " ", front_matter.taken(text, builder))
    size, before = 0, ""
    for number, line in enumerate(text.split("\n"), 1):
        # A row, an item or a change of indentation starts another paragraph too.
        margin = _MARGIN.match(line)[0]  # type: ignore[index]
        size = len(line) + size * (margin == before and margin != line and not margin.strip())
        before = margin
        if size > limits.MAX_PARAGRAPH:
            raise limits.too_large(path, number, f"{limits.MAX_PARAGRAPH:,} characters in a paragraph")
    inliner = states.Inliner()
    inliner.interpreted = _role
    parser = rst.Parser(inliner=inliner)
    parser.state_classes = _states()
    tree = utils.new_document("", _settings())
    try:
        parser.parse(text, tree)
        _Walker(builder, tree).children(tree)
    except RecursionError:
        raise limits.too_deep(path, tree.current_line or 1, "about 100") from None
    return builder.finished()


@cache
def _settings() -> Any:
    settings = frontend.get_default_settings(rst.Parser)
    settings.report_level = settings.halt_level = 5
    settings.file_insertion_enabled = settings.raw_enabled = False
    settings.line_length_limit = limits.MAX_RECORD
    return settings


@cache
def _states() -> tuple[type, ...]:
    return tuple(type(state.__name__, (_Inert, state), {}) for state in states.state_classes)


def _role(source: str, text: str, name: str, line: int) -> tuple[list[nodes.Node], list[nodes.Node]]:
    kind, shown, target = sphinx.role(name, utils.unescape(text))
    return [nodes.inline(source, shown, mark=kind, target=target)], []


class _Inert(states.RSTState):
    """Takes every directive, known to docutils or not, for no more than the text that it holds."""

    nested_sm_cache: list[Any] = []  # noqa: RUF012

    def __init__(self, state_machine: Any, debug: bool = False) -> None:
        super().__init__(state_machine, debug)
        self.nested_sm_kwargs = {"state_classes": _states(), "initial_state": "Body"}

    def directive(self, match: re.Match[str], **presets: Any) -> tuple[list[nodes.Node], bool]:
        return self._held(match)

    def run_directive(self, directive: Any, match: re.Match[str], *_: Any) -> tuple[list[nodes.Node], bool]:
        return self._held(match)

    def unknown_directive(self, name: str) -> tuple[list[nodes.Node], bool]:
        return self._held(re.match(r".*?([\w.:+-]+?) ?::(?: +|$)", self.state_machine.line))

    def _held(self, match: Any) -> tuple[list[nodes.Node], bool]:
        machine: Any = self.state_machine
        node = nodes.container(directive=(name := match[1].lower()))
        node.line = machine.abs_line_number()
        lines, _, offset, ends_blank = machine.get_first_known_indented(match.end(), strip_top=False)
        node["argument"] = lines[0] if lines else ""
        if name in ("replace", "unicode"):
            return [nodes.Text(" ".join(lines) if name == "replace" else " ")], ends_blank
        if name == "index":
            node["indexed"] = sphinx.indexed([*lines])
        start = 0 if name in _ADMONITIONS else 1
        if name not in _ADMONITIONS and (name != "glossary" or _OPTION.match(next(iter(lines[1:]), ""))):
            start = next((at for at, line in enumerate(lines) if at and not line.strip()), len(lines))
        node["has_header"] = any(line.startswith(":header-rows:") for line in lines[:start])
        if name == "glossary":
            self._glossary(lines[start:], offset + start, node)
        elif name == "csv-table":
            header = [line[8:].strip() for line in lines[:start] if line.startswith(":header:")]
            node["rows"], node["first"] = [*header, *lines[start:]], offset + start + 1 - len(header)
            node["has_header"] |= bool(header)
        elif name == "list-table" or sphinx.holds_prose(name):
            self.nested_parse(lines[start:], offset + start, node)
        return [node], ends_blank

    def _glossary(self, lines: StringList, offset: int, parent: nodes.Element) -> None:
        lines = lines[:]
        lines.disconnect()
        lines.trim_left(min((len(line) - len(line.lstrip()) for line in lines if line.strip()), default=0))
        for at, term, joins, body in sphinx.glossary(list(lines)):
            node: nodes.Element
            if term:
                node = nodes.term(term, "", *self.inline_text(term, offset + at + 1)[0])
                node["style"], node["joins"], node.line = GLOSSARY, joins, offset + at + 1
            else:
                items = lines.items[at : at + len(body)]
                self.nested_parse(StringList(body, items=items), offset + at, node := nodes.definition())
            parent += node


class _Walker:
    def __init__(self, builder: Builder, tree: nodes.document) -> None:
        self._builder, self._tree, self._level = builder, tree, 0

    def children(self, parent: nodes.Element) -> None:
        for node in parent.children:
            if isinstance(node, nodes.Element):
                self._element(node)
            else:
                self._builder.write(node.astext())

    def _element(self, node: nodes.Element) -> None:
        builder, tag = self._builder, node.tagname
        if tag in _UNSEEN:
            return
        if isinstance(node, nodes.Inline) and isinstance(node.parent, nodes.TextElement):
            self._inline(node)
            return
        builder.line = node.line or builder.line
        if tag == "target":
            for name in node["names"]:
                builder.anchor(name)
        elif tag == "title":
            builder.line = max(1, builder.line - 1)  # docutils gives the line of its underline
            self._block(node, "heading", level=self._level)
        elif tag in ("term", "field_name"):
            builder.line = node.line if "style" in node else node.parent.line or builder.line
            self._block(node, "term", style=node.get("style", ""), joins=node.get("joins", False))
        elif tag == "paragraph":
            self._block(node, "text")
        elif tag == "line":
            self.children(node)
            builder.end_line()
        elif tag in ("list_item", "definition", "field_body", "block_quote"):
            builder.enter({"list_item": "item", "block_quote": ""}.get(tag, "definition"))
            self.children(node)
            builder.leave()
        elif tag == "transition":
            builder.add("rule", builder.line)
        elif tag == "tgroup":
            rows = [row for part in node.children for row in part.children if isinstance(row, nodes.row)]
            self._table(
                [row.children for row in rows], any(isinstance(n, nodes.thead) for n in node.children)
            )
        elif tag == "container":
            self._directive(node)
        elif tag == "field_list" and not builder.blocks and self._is_metadata(node):
            builder.document.front_matter |= {each[0].astext(): each[1].astext() for each in node.children}
        else:
            self._level += tag == "section"
            self.children(node)
            self._level -= tag == "section"
            builder.begin()

    def _is_metadata(self, fields: nodes.Element) -> bool:
        return len(fields) < 10 and fields.parent is self._tree and fields is not self._tree[-1]

    def _block(self, node: nodes.Element, kind: Any, **details: Any) -> None:
        self._builder.begin(kind, **details)
        self.children(node)
        self._builder.begin()

    def _inline(self, node: nodes.Element) -> None:
        kind, target = _MARKS.get(node.tagname) or node.get("mark"), node.get("target", "")
        if node.tagname == "reference":
            kind, target = "link", node.get("refuri") or ANYWHERE + node.get("refname", "")
        elif node.tagname == "substitution_reference" and (
            defined := self._tree.substitution_defs.get(node["refname"])
        ):
            self._builder.write(defined.astext()[:200])
            return
        if kind:
            self._builder.mark(kind, target)
        self.children(node)
        if kind:
            self._builder.unmark()

    def _directive(self, node: nodes.Element) -> None:
        builder, name = self._builder, node["directive"]
        if name == "list-table":
            items = [item for each in node.children for item in each.children]
            rows = [item[0].children for item in items if isinstance(item, nodes.Element) and len(item)]
            self._table(rows, node["has_header"])
        elif name == "csv-table":
            self._csv(node)
        elif name == "index":
            builder.document.indexed += node["indexed"]
        elif name == "include":
            builder.document.includes.append((builder.line, node["argument"]))
        elif name in ("seealso", "rubric"):
            builder.begin(*("label",) if name == "seealso" else ("heading",), level=self._level + 1)
            builder.write("See also" if name == "seealso" else node["argument"])
            builder.begin()
            self.children(node)
        elif not name.startswith(("version", "deprecated")):
            self.children(node)

    def _csv(self, node: nodes.Element) -> None:
        reader = csv.reader((f"{line}\n" for line in node["rows"]), skipinitialspace=True)
        rows, line = [], node["first"]
        try:
            for cells in reader:
                rows.append([nodes.entry("", nodes.paragraph("", cell)) for cell in cells])
                for cell in rows[-1]:
                    cell[0].line = line
                line = node["first"] + reader.line_num
        except csv.Error:
            self._builder.document.faults.append((line, "row of a table that is not valid CSV"))
        self._table(rows, node["has_header"])

    def _table(self, rows: list[Any], has_header: bool) -> None:
        builder, found = self._builder, []
        outside = builder.divert([])
        for row in rows:
            cells: list[list[Block]] = []
            for cell in row:
                cells.append([])
                builder.divert(cells[-1])
                self.children(cell)
            builder.begin()
            found.append((next((cell[0].line for cell in cells if cell), builder.line), cells))
        builder.divert(outside)
        builder.table(found, has_header or None)
