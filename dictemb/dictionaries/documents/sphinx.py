"""Sphinx's roles and directives, which reST and MyST share."""

import re
from collections.abc import Iterator
from itertools import groupby
from textwrap import dedent

from dictemb.dictionaries.documents.tree import ANYWHERE

_PROSE_ROLES = {"abbr", "sub", "sup", "subscript", "superscript", "guilabel"}
_PROSE_ROLES |= {"menuselection", "title-reference", "index", "spellexception", ""}
_LINK_ROLES = {"ref", "doc", "numref", "any"}
_NO_PROSE = re.compile(
    r"code.*|sourcecode|.*include|highlight.*|raw|math|toctree|contents|index|meta|image|terminal|mermaid"
    r"|graphviz|doctest|test(?:code|setup|output|cleanup)|productionlist|parsed-literal|auto.*|eval-rst"
    r"|.*author|currentmodule|module|role|default-.*|tabularcolumns|sectnum|uml|.*-table|tikz|plot|todo"
    r"|ipython|jupyter-.*|prompt|bibliography|audit-event|availability|\w{0,2}|python|bash|rubric|title"
)
_TITLED = re.compile(r"(.*\S)\s*<([^<>]+)>", re.DOTALL)


def role(name: str, text: str) -> tuple[str, str, str]:
    """The kind of mark, if any, the text that is shown, and the target."""
    name = name.rpartition(":")[2].lower()
    titled = _TITLED.fullmatch(text) if len(text) < 1000 else None
    shown, target = titled.groups() if titled else (text, text)
    if name == "term":
        return "term", shown, " ".join(target.split())
    if name in _LINK_ROLES:
        return "link", shown, target if name == "doc" else ANYWHERE + target
    if name in ("pep", "rfc") and not titled:
        return "code", f"{name.upper()} {text}", ""
    if name in ("dfn", "emphasis", "strong"):
        return "bold" if name == "strong" else "italic", text, ""
    if name in _PROSE_ROLES:
        return "", shown, ""
    return "code", shown.rpartition(".")[2] if shown.startswith("~") else shown.lstrip("!"), ""


def indexed(lines: list[str]) -> list[str]:
    """The words that an `index` directive lists."""
    entries = (re.sub(r"^\s*\w+: ", "", line) for line in lines if not line.lstrip().startswith(":"))
    return [word for entry in entries for part in re.split("[;,]", entry) if (word := part.strip(" !"))]


def holds_prose(directive: str) -> bool:
    return not directive or not _NO_PROSE.fullmatch(directive.lower())


def glossary(lines: list[str]) -> Iterator[tuple[int, str, bool, list[str]]]:
    """Terms stand at the margin, and their definitions are indented.

    Yields an offset with a term and whether it joins the one before, or with the lines of a definition.
    """
    at = 0
    for is_margin, grouped in groupby(lines, lambda line: line[:1] > " "):
        group = list(grouped)
        if is_margin:
            terms = [(n, line) for n, line in enumerate(group) if not re.match(r"\.\. |% |\(.*\)=$", line)]
            for number, (offset, line) in enumerate(terms):
                yield at + offset, line.partition(" : ")[0], number > 0, []
        elif any(map(str.strip, group)):
            yield at, "", False, dedent("\n".join(group)).split("\n")
        at += len(group)
