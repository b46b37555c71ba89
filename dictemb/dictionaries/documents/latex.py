"""LaTeX as the one tree: the entries of `glossaries` and its kin, and sections, lists and tables."""

import re
from collections.abc import Iterator
from functools import cache
from pathlib import Path
from typing import Any

from pylatexenc import latex2text, latexwalker
from pylatexenc.latexwalker import (
    LatexCharsNode,
    LatexCommentNode,
    LatexEnvironmentNode,
    LatexGroupNode,
    LatexMacroNode,
    LatexMathNode,
)
from pylatexenc.macrospec import EnvironmentSpec, MacroSpec

from dictemb.dictionaries import limits
from dictemb.dictionaries.documents.tree import GLOSSARY, Block, Builder, Document

Nodes = list[Any]

# Each command that defines a term: its arguments, and what each one holds. `keys` is a list of key=value.
DEFINING = {
    **dict.fromkeys(("newglossaryentry", "provideglossaryentry", "DeclareAcronym"), "{id {keys"),
    **dict.fromkeys(("longnewglossaryentry", "longprovideglossaryentry"), "*star {id {keys {description"),
    **dict.fromkeys(("newacronym", "newabbreviation"), "[keys {id {short {long"),
    **dict.fromkeys(("acro", "acrodef", "newacro"), "{id [short {long"),
    "newdualentry": "[keys {id {short {long {description",
    "glsxtrnewsymbol": "[keys {id {name",
    "nomenclature": "[sort {name {description",
}
_HEADINGS = {"part": 1, "chapter": 1, "section": 2, "subsection": 3, "subsubsection": 4, "paragraph": 5}
_MARKS = {
    **dict.fromkeys(("textbf", "textsc"), "bold"),
    **dict.fromkeys(("emph", "textit", "underline", "textsl"), "italic"),
    **dict.fromkeys(("texttt", "lstinline", "url"), "code"),
}
_SWITCHES = {"bf": "bold", "bfseries": "bold", "it": "italic", "em": "italic", "itshape": "italic"}
_REFERRING = re.compile(
    r"(?i)c?gls(?:pl|text|name|first|entry(?:name|text|short|long|full)|xtr(?:short|long|full)(?:pl)?)?"
    r"|acr(?:short|long|full)(?:pl)?|ac[slf]?p?"
)
_REFERENCES = [
    *("gls", "glspl", "glstext", "glsname", "glsfirst", "acrshort", "acrlong", "acrfull", "acrshortpl"),
    *("acrlongpl", "ac", "acs", "acl", "acf", "acp", "glsentryname", "glsentrytext", "glsentryshort"),
    *("glsentrylong", "glsxtrshort", "glsxtrlong", "glsxtrfull"),
]
_SILENT = {
    **dict.fromkeys(("cite", "citep", "citet", "parencite", "autocite", "footcite", "textcite"), "*[[{"),
    **dict.fromkeys(("glsadd", "index", "footnote", "caption", "includegraphics", "usepackage"), "*[{"),
    **dict.fromkeys(("vspace", "hspace", "documentclass", "pagestyle", "thispagestyle", "cline"), "*[{"),
    **dict.fromkeys(("ref", "pageref", "rowcolor", "cellcolor", "color", "setglossarystyle"), "[{"),
    **dict.fromkeys(("setlength", "setcounter", "markboth", "setabbreviationstyle"), "[{{"),
    "addcontentsline": "{{{",
    "DefTblrTemplate": "{{{",
    "rowcolors": "[{{{",
}
_LAST_ARGUMENT = {"glslink": "[{{", "glsdisp": "[{{", "href": "{{", "textcolor": "[{{", "hyperref": "[{"}
_LAST_ARGUMENT |= {"multicolumn": "{{{", "multirow": "[{{{", "enquote": "{", "textquote": "{", "mbox": "{"}
_INCLUDES = ("input", "include", "loadglsentries")
_TABLES = {"tabular": "[{", "longtable": "[{", "supertabular": "{", "xtabular": "{", "longtabu": "{"}
_TABLES |= dict.fromkeys(("tabularx", "tabulary", "tabular*", "xltabular"), "{[{")
_TABLES |= dict.fromkeys(("tblr", "longtblr", "talltblr", "NiceTabular", "mpsupertabular", "tabu"), "[{")
_LISTS = ("itemize", "enumerate", "description", "labeling", "compactitem", "compactdesc", "acronym")
_UNSEEN = re.compile(r"comment|verbatim|lstlisting|minted|tikzpicture|figure\*?|thebibliography")
_FORMULA = re.compile(r"align|eqn|matrix|cases|array|split|document")  # whose `&` is no cell of a table
_KEYS = {"plural": "Plural", "symbol": "Symbol", "text": "Also known as", "parent": "Broader term"}
# A brace too few must cost one entry, and not all that follow it.
_NEXT_ENTRY = re.compile(rf"^(?=[ \t]*\\(?:{'|'.join(name for name in DEFINING if name != 'acro')})\b)", re.M)
_SWITCHED_OFF = re.compile(
    r"^[ \t]*\\(?:iffalse\b|begin\{comment\})(?s:.*?)(?:\\fi\b|\\end\{comment\}|\Z)", re.MULTILINE
)
_PLAIN_RUN = re.compile(r"[^\\{}$%]+")
_COMMENT = re.compile(r"\\.|%.*")


def parse(text: str, path: Path) -> Document:
    builder = Builder(path)
    text = _SWITCHED_OFF.sub(lambda found: "\n" * found[0].count("\n"), text)
    for run in _PLAIN_RUN.finditer(text):  # pylatexenc's time for one grows with the square of its length
        if run.end() - run.start() > limits.MAX_PARAGRAPH:
            line = text.count("\n", 0, run.start()) + 1
            raise limits.too_large(path, line, f"{limits.MAX_PARAGRAPH:,} characters without a command")
    walker, line, parsed = _Walker(builder), 1, []
    try:
        for piece in _NEXT_ENTRY.split(text):
            bare = _COMMENT.sub("", piece)
            if _NEXT_ENTRY.match(piece) and bare.count("{") > bare.count("}"):
                builder.document.faults.append((line, "entry with a brace that is never closed"))
            else:
                source = latexwalker.LatexWalker(piece, _context(), tolerant_parsing=True)
                parsed.append((line, source, source.get_latex_nodes()[0]))
                walker.learn(parsed[-1][2])
            line += piece.count("\n")
        for walker.first, walker.source, nodes in parsed:
            walker.walk(nodes)
    except RecursionError:
        raise limits.too_deep(path, line, "about 100") from None
    except (latexwalker.LatexWalkerError, ValueError, IndexError, TypeError, AttributeError) as error:
        builder.document.faults.append((line, f"LaTeX that cannot be parsed ({type(error).__name__})"))
    return builder.finished()


@cache
def _context() -> Any:
    arguments = {name: "".join(part[0] for part in parts.split()) for name, parts in DEFINING.items()}
    arguments |= dict.fromkeys(_HEADINGS, "*[{") | dict.fromkeys((*_MARKS, *_INCLUDES, "label"), "{")
    arguments |= {form: "*[{" for name in _REFERENCES for form in (name, name.capitalize(), name.upper())}
    arguments |= _SILENT | _LAST_ARGUMENT | {"item": "[", "linebreak": ""}
    environments = _TABLES | dict.fromkeys(_LISTS, "[") | {"labeling": "[{", "multicols": "{"}
    context = latexwalker.get_default_latex_context_db()
    context.add_context_category(
        "glossaries",
        macros=[MacroSpec(name, spec) for name, spec in arguments.items()],
        environments=[EnvironmentSpec(name, spec) for name, spec in environments.items()],
        prepend=True,
    )
    return context


@cache
def _converter() -> Any:
    return latex2text.LatexNodes2Text()


def _arguments(node: Any) -> list[Nodes]:
    found = node.nodeargd.argnlist if node.nodeargd else []
    return [
        [] if each is None else each.nodelist if isinstance(each, LatexGroupNode) else [each]
        for each in found
    ]


def _verbatim(nodes: Nodes) -> str:
    return "".join(node.latex_verbatim() for node in nodes if not isinstance(node, LatexCommentNode)).strip()


def _keyed(nodes: Nodes) -> dict[str, Nodes]:
    values: dict[str, Nodes] = {}
    key, value = "", None
    for node in nodes:
        if not isinstance(node, LatexCharsNode):
            if value is not None:
                value.append(node)
            continue
        for piece in re.split("([,=])", node.chars):
            if piece == ",":
                key, value = "", None
            elif piece == "=" and value is None:
                value = values[key.strip()] = []
            elif value is None:
                key += piece
            elif piece:
                value.append(LatexCharsNode(piece, parsing_state=node.parsing_state, pos=node.pos, len=0))
    return values


def _fields(node: Any) -> dict[str, Nodes]:
    """What a defining command says, by the keys of `glossaries`."""
    names = (part[1:] for part in DEFINING[node.macroname].split())
    fields = {name: value for name, value in zip(names, _arguments(node), strict=False) if value}
    return _keyed(fields.pop("keys", [])) | fields


def _name(fields: dict[str, Nodes]) -> Nodes:
    return fields.get("short") or fields.get("name") or fields.get("text") or fields.get("id", [])


def _is_macro(node: Any, *names: str) -> bool:
    return isinstance(node, LatexMacroNode) and node.macroname in names


def _is_next_cell(node: Any) -> bool:
    return getattr(node, "specials_chars", "") == "&"


def _is_blank(node: Any) -> bool:
    return isinstance(node, LatexCommentNode) or (isinstance(node, LatexCharsNode) and node.chars.isspace())


class _Walker:
    def __init__(self, builder: Builder) -> None:
        self.first, self.source = 1, latexwalker.LatexWalker("")
        self._builder = builder
        self._named: dict[str, dict[str, Nodes]] = {}  # each entry's fields, by its id
        self._macros: dict[str, Nodes] = {}  # the document's own, if they take no argument
        self._is_expanding = False

    def learn(self, nodes: Nodes) -> None:
        for node in nodes:
            if isinstance(node, LatexEnvironmentNode):
                self.learn(node.nodelist)
            elif _is_macro(node, *DEFINING):
                fields = _fields(node)
                self._named[_verbatim(fields.get("id", []))] = fields
            elif _is_macro(node, "newcommand") and len(parts := _arguments(node)) == 5 and not parts[2]:
                self._macros[_verbatim(parts[1]).lstrip("\\")] = parts[4]

    def walk(self, nodes: Nodes) -> None:
        builder, switched = self._builder, 0
        for node in self._with_own_rows(nodes):
            if isinstance(node, list):
                self._rows([[[cell] for cell in cells] for cells in node])
                continue
            if not self._is_expanding and node.len:
                builder.line = self.first + self.source.pos_to_lineno_colno(node.pos)[0] - 1
            if isinstance(node, LatexCharsNode):
                for at, paragraph in enumerate(re.split(r"(?<=\n)[ \t]*(?=\n)", node.chars)):
                    if at:
                        builder.begin()
                    builder.write(paragraph.replace("\t", " "), lines_count=False)
            elif isinstance(node, LatexGroupNode):
                self.walk(node.nodelist)
            elif isinstance(node, LatexEnvironmentNode):
                self._environment(node)
            elif _is_macro(node, *_SWITCHES):
                builder.mark(_SWITCHES[node.macroname])
                switched += 1
            elif isinstance(node, LatexMacroNode):
                self._macro(node)
            elif isinstance(node, LatexMathNode):
                builder.marked(" ".join(self._converted(node).split()), "code")
            elif isinstance(node, LatexCommentNode):
                builder.wrap()
            else:
                builder.write(self._converted(node), lines_count=False)
        for _ in range(switched):
            builder.unmark()

    def _with_own_rows(self, nodes: Nodes) -> Iterator[Any]:
        """An author's own command, as in `\\entry{kiln}{an oven}`, is a row. A run of them is a list."""
        rows: list[Nodes] = []
        at = 0
        while at < len(nodes):
            node, end = nodes[at], at + 1
            is_own = isinstance(node, LatexMacroNode) and not self._builder.depth and not _arguments(node)
            cells = []
            while (
                is_own
                and end < len(nodes)
                and (isinstance(nodes[end], LatexGroupNode) or _is_blank(nodes[end]))
            ):
                cells += [nodes[end]] * isinstance(nodes[end], LatexGroupNode)
                end += 1
            if len(cells) > 1 and node.macroname.isalpha() and node.macroname not in _SWITCHES:
                rows.append(cells)
                at = end
                continue
            yield from [rows] * bool(rows)
            yield node
            rows, at = [], at + 1
        yield from [rows] * bool(rows)

    def _converted(self, node: Any) -> str:
        try:
            return str(_converter().nodelist_to_text([node]))
        except (ValueError, IndexError, TypeError, AttributeError, KeyError):  # it lacks an argument
            return ""

    def _expand(self, nodes: Nodes, fallback: str) -> None:
        """Only one level deep and only short text, so that nothing can grow without bound."""
        if self._is_expanding or sum(node.len or len(getattr(node, "chars", "")) for node in nodes) > 200:
            self._builder.write(fallback)
            return
        self._is_expanding = True
        self.walk(nodes)
        self._is_expanding = False

    def _macro(self, node: Any) -> None:
        builder, name = self._builder, node.macroname
        *others, last = _arguments(node) or [[]]
        if name in DEFINING:
            self._entry(_fields(node))
        elif name in _HEADINGS:
            builder.begin("heading", level=_HEADINGS[name])
            self.walk(last)
            builder.begin()
        elif name in _MARKS or name in ("glslink", "glsdisp", "hyperref"):
            target = _verbatim(others[-1]) if others else ""
            builder.mark(_MARKS.get(name, "link"), f"#{target}" * bool(target))
            self.walk(last)
            builder.unmark()
        elif _REFERRING.fullmatch(name) and last:
            self._refer(_verbatim(last), name)
        elif name in ("\\", "newline"):
            builder.end_line()
        elif name == "par":
            builder.begin()
        elif name == "label":
            builder.anchor(_verbatim(last))
        elif name in _INCLUDES:
            builder.document.includes.append((builder.line, _verbatim(last)))
        elif name in _LAST_ARGUMENT:
            self.walk(last)
        elif name in self._macros:
            self._expand(self._macros[name], name)
            builder.write(" " * bool(node.macro_post_space))
        elif name not in _SILENT and not name.endswith(("newcommand", "newenvironment")):
            text = self._converted(node) or " " * (name in ("linebreak", "quad", "hfill"))
            builder.write(text + " " * bool(node.macro_post_space and len(text) > 1), lines_count=False)

    def _refer(self, label: str, command: str = "") -> None:
        fields = self._named.get(label, {})
        is_plural = command.lower().endswith(("pl", "acp"))
        own = fields.get("long") if re.search("long|acl", command.lower()) else fields.get("text")
        self._builder.mark("term" if fields else "italic", f"#{label}")
        if fields:
            self._expand((is_plural and fields.get("plural")) or own or _name(fields), label)
        self._builder.write(("" if fields else label) + "s" * (is_plural and "plural" not in fields))
        self._builder.unmark()

    def _entry(self, fields: dict[str, Nodes]) -> None:
        builder, line = self._builder, self._builder.line
        builder.begin("term", style=GLOSSARY)
        builder.anchor(_verbatim(fields.get("id", [])))
        self._is_expanding, was_expanding = True, self._is_expanding
        self.walk(_name(fields))
        self._is_expanding, builder.line = was_expanding, line
        builder.enter("definition")
        self.walk(fields.get("description") or fields.get("long", []))
        extras = {label: fields[key] for key, label in _KEYS.items() if key in fields}
        if "description" in fields and "long" in fields:
            extras["Also called"] = fields["long"]
        for label, nodes in extras.items():
            builder.begin("label")
            builder.write(label)
            builder.begin()
            self._refer(self._text(nodes)) if label == _KEYS["parent"] else self.walk(nodes)
        if see := self._text(fields.get("see") or fields.get("seealso", [])):
            builder.begin("label")
            builder.write("See also")
            builder.begin()
            for label in re.sub(r"\[[^\[\]]*\]|[{}]", "", see).split(","):
                self._refer(label.strip())
                builder.end_line()
        builder.leave()

    def _text(self, nodes: Nodes) -> str:
        return "".join(getattr(node, "chars", None) or _verbatim([node]) for node in nodes).strip(" \n{}")

    def _environment(self, node: Any) -> None:
        builder, name = self._builder, node.environmentname
        builder.begin()
        if name in _TABLES:
            self._table(node.nodelist)
        elif name in _LISTS or any(_is_macro(child, "item") for child in node.nodelist):
            for item, nodes in _split(node.nodelist, lambda child: _is_macro(child, "item")):
                label = next(iter(_arguments(item)), []) if item else []
                if is_term := any(map(str.isalpha, _verbatim(label).replace("\\bullet", ""))):
                    builder.begin("term")
                    self.walk(label)
                if item:
                    builder.enter("definition" if is_term else "item")
                self.walk(nodes)
                if item:
                    builder.leave()
        elif _UNSEEN.fullmatch(name):
            pass
        elif sum(map(_is_next_cell, node.nodelist)) > 2 and not _FORMULA.search(name):  # a table of its own
            self._table(node.nodelist)
        else:
            self.walk(node.nodelist)
        builder.begin()

    def _table(self, nodes: Nodes) -> None:
        lines = (row for _, row in _split(nodes, lambda node: _is_macro(node, "\\", "tabularnewline")))
        self._rows([[cell for _, cell in _split(row, _is_next_cell)] for row in lines])

    def _rows(self, table: list[list[Nodes]]) -> None:
        builder, rows = self._builder, []
        outside = builder.divert([])
        for row in table:
            cells: list[list[Block]] = []
            for cell in row:
                cells.append([])
                builder.divert(cells[-1])
                self.walk(cell)
            builder.begin()
            if any(cells):
                rows.append((next(cell[0].line for cell in cells if cell), cells))
        builder.divert(outside)
        builder.table(rows, None)


def _split(nodes: Nodes, is_divider: Any) -> Iterator[tuple[Any, Nodes]]:
    """Each run of nodes, with the divider before it."""
    divider, run = None, list[Any]()
    for node in nodes:
        if is_divider(node):
            yield divider, run
            divider, run = node, []
        else:
            run.append(node)
    yield divider, run
