"""Plain text as the one tree: its paragraphs, with their bullets and indentation."""

import re
from pathlib import Path

from dictemb.dictionaries import limits
from dictemb.dictionaries.documents import front_matter, labels
from dictemb.dictionaries.documents.tree import Builder, Document

_BULLET = re.compile(r"(?:[-*+•·●▪]|\d{1,5}[.)]) +")
_RULE = re.compile(r"([-=_*~#+])\1{2,}")
_HEADING = re.compile(r"(#{1,6}|={1,6}|-{3,6}) +(.*?[^\s=#-])[ =#-]*|\[([^\[\]]{1,60})\]")


def parse(text: str, path: Path) -> Document:
    builder = Builder(path)
    lines = front_matter.taken(text, builder).split("\n")
    indents: list[int] = []  # of the levels that are open
    has_begun = False
    for builder.line, raw in enumerate(lines, 1):
        line = raw.strip()
        above = lines[builder.line - 2].strip() if builder.line > 1 else ""
        below = lines[builder.line].strip() if builder.line < len(lines) else ""
        if not line or _RULE.fullmatch(line):
            builder.begin()
            continue
        if not has_begun and _is_title(line):
            line = f"# {line.rstrip(':：')}"
        has_begun = True
        heading = _HEADING.fullmatch(line) if len(line) < 200 else None
        is_underlined = _RULE.fullmatch(below) and abs(len(below) - len(line)) < 5 and not above.strip("=-*")
        bullet = None if heading or is_underlined else _BULLET.match(line)
        indent = len(raw.expandtabs()) - len(raw.expandtabs().lstrip()) + (bullet.end() if bullet else 0)
        while indents and (indent < indents[-1] - 1 or (bullet and indent <= indents[-1] + 1)):
            indents.pop()
            builder.leave()
        if heading or is_underlined:
            builder.begin("heading", level=len(heading[1] or "##") if heading else 1 + (below[0] != "="))
            builder.write(heading[2] or heading[3] if heading else line)
            builder.begin()
            continue
        if indent > (indents[-1] if indents else 0) + 1 and len(indents) < limits.MAX_DEPTH // 10:
            indents.append(indent)
            builder.enter("item" if bullet else "")
        builder.write(re.sub(r" {3,}", "\t", line[bullet.end() if bullet else 0 :]))
        builder.end_line(is_wrapped=True)
    return builder.finished()


def _is_title(line: str) -> bool:
    """Such as `Glossary:` or `Glossary of terms`, with nothing to mark it as one."""
    is_bare = re.fullmatch(r"\w+(?: \w+){0,3}[:：]?", line[:200])
    return bool(is_bare and labels.GLOSSARY_TITLE.search(line))
