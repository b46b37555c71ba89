"""The terms that a Markdown text marks in its paragraphs and lists, each with the text that follows it."""

import re
from collections import Counter
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field, replace

from dictemb.dictionaries.articles import known_pos
from dictemb.dictionaries.io.markdown_blocks import Block

_LABELS = {
    "definition": "definition|definitions|description|meaning",
    "examples": "example|examples|usage example",
    "references": "see|see also|related|related terms|related concepts",
    "synonyms": "synonym|synonyms|avoid",
    "antonyms": "antonym|antonyms|opposite",
    "forms": "also known as|also called|aka|a.k.a.|alias|aliases|abbreviation|acronym|short form",
    "tags": "tags|category|categories|domain",
}
LABELS = {name: role for role, names in _LABELS.items() for name in names.split("|")}

_LABEL = re.compile(
    rf"(?i)[*_]{{0,3}}({'|'.join(map(re.escape, LABELS))})(?:[*_]{{0,3}} ?:|:)[*_]{{0,3}}(?:\s+|$)"
)
_TARGET = r"(?:\]\([^()]*+(?:\([^()]*+\)[^()]*+)?\)|\]\[[^\[\]]*+\]|\])?"
_BOLD = re.compile(
    rf"(?:<a [^<>]*>)?\[?(?:(\*\*\*?|__)(\S.{{0,300}}?)\1|<(b|strong)>(.{{1,300}}?)</\3>){_TARGET}(?:</a>)?"
)
_SEPARATOR = re.compile(r"\s*(?:[:：]|[–—]|(?:-{1,3}|=|→|&[mn]dash;)(?=\s)|\.\s|\\?$|<br ?/?>)\s*")
_ANOTHER = re.compile(r"(?:,| ?/| or) ?")
_REMARK = re.compile(r" ?[*_]?\(([^()]{1,100})\)[*_]?")
_PLAIN = re.compile(
    r"(`[^`]{1,80}`|\[[^\[\]]{1,80}\]\([^()]*\)|[^\s:.!?][^:!?]{0,60}?)(?: ?: |： ?| [-–—]{1,2} |—)(?=.)"
)
_SENTENCE_END = (".", "!", "?", ")", "\\", "  ", ">", "。")
LONGEST = 12  # words in a term; bold text that is longer is a sentence


@dataclass(slots=True)
class Term:
    line: int
    words: list[str]  # still in Markdown; the headword first
    body: list[Block] = field(default_factory=list)
    pos: str | None = None
    is_set_off: bool = True  # from its definition, as by a colon


Opening = Callable[[int, str], tuple[Term, str] | None]  # the term that a line opens with, and its other text


def labelled(text: str) -> Iterator[tuple[str | None, str]]:
    """A paragraph's pieces. One that opens with a label such as `See also:` comes with that label's role."""
    role, lines = None, list[str]()
    for line in text.split("\n"):
        if label := _LABEL.match(line.lstrip()):
            yield from [(role, "\n".join(lines))] if lines else ()
            role, lines, line = LABELS.get(label[1].lower()), [], line.lstrip()[label.end() :]
        lines.append(line)
    yield role, "\n".join(lines)


def marked_terms(bodies: list[list[Block]]) -> list[list[Term]]:
    """For each section, its bold terms and those of its definition lists."""
    first = [term for body in bodies for term in _terms(body, _bold)]
    counts = Counter(term.words[0].lower() for term in first)
    mostly_set_off = 2 * sum(term.is_set_off for term in first) >= max(len(first), 3)

    def opening(line: int, text: str) -> tuple[Term, str] | None:
        if (found := _bold(line, text)) is None or (mostly_set_off and not found[0].is_set_off):
            return None
        return None if _is_label(found[0], counts) else found

    return [_terms(body, opening) for body in bodies]


def plain_terms(bodies: list[list[Block]]) -> list[list[Term]]:
    """For each section, its lines of the form `term: definition` or `term - definition`."""
    counts = Counter(term.words[0].lower() for body in bodies for term in _terms(body, _plain))

    def opening(line: int, text: str) -> tuple[Term, str] | None:
        return found if (found := _plain(line, text)) and not _is_label(found[0], counts) else None

    return [_terms(body, opening) for body in bodies]


def _is_label(term: Term, counts: Counter[str]) -> bool:
    """`Example` may be a term, but not if it comes twice."""
    word = term.words[0].lower()
    return word == "see also" or counts[word] > (1 if word in LABELS or word in ("note", "source") else 4)


def _terms(blocks: list[Block], opening: Opening) -> list[Term]:
    terms: list[Term] = []
    current, depth, is_listed = None, 0, False
    for block in blocks:
        if block.kind == "term":
            word = bold[2] or bold[4] if (bold := _BOLD.fullmatch(block.text)) else block.text
            if current and is_listed and not current.body:
                current.words.append(word.rstrip(":"))
            else:
                terms.append(current := Term(block.line, [word.rstrip(":")]))
            depth, is_listed = block.depth + 1, True
            continue
        is_next_item = block.opens == "list_item" and block.depth == depth and not is_listed
        if block.kind == "rule" or (current and current.body and block.depth < depth) or is_next_item:
            current = None
        if current and (is_listed or block.kind != "text"):
            current.body.append(block)
        elif block.kind == "text":
            for term, piece in _split(block, opening):
                if term:
                    terms.append(current := term)
                    depth, is_listed = block.depth, False
                if current:
                    current.body.append(piece)
    return terms


def _split(block: Block, opening: Opening) -> Iterator[tuple[Term | None, Block]]:
    """Terms may follow each other with no empty line between them."""
    term, start, lines = None, block.line, list[str]()
    previous = "."
    for number, line in enumerate(block.text.split("\n"), block.line):
        found = opening(number, line.strip()) if term or number == block.line else None
        is_bold = found and found[0].is_set_off and found[1] and line.lstrip().startswith(("*", "_"))
        if found and (
            is_bold or previous.endswith(_SENTENCE_END) or (len(lines) == 1 and lines[0] and found[1])
        ):
            yield from [(term, replace(block, line=start, text="\n".join(lines)))] if lines else ()
            term, start, lines = found[0], number, [found[1]]
        else:
            lines.append(line)
        previous = line
    yield term, replace(block, line=start, text="\n".join(lines))


def _bold(line: int, text: str) -> tuple[Term, str] | None:
    term, at = Term(line, []), 0
    while bold := _BOLD.match(
        text, another.end() if term.words and (another := _ANOTHER.match(text, at)) else at
    ):
        term.words.append((bold[2] or bold[4]).strip())
        at = bold.end()
    if not term.words or len(term.words[0].split()) > LONGEST:
        return None
    kept = ""
    if (remark := _REMARK.match(text, at)) and _SEPARATOR.match(text, remark.end()):
        name, at = remark[1].strip("*_`"), remark.end()
        term.pos = known_pos(name)
        if not term.pos and " " not in name and not name.islower():
            term.words.append(name)
        elif not term.pos:
            kept = f"({remark[1]}) "
    bare = [re.sub(r" ?[:：]$| [-–—]$|(?<=[a-z]{3})\.$", "", word) for word in term.words]
    separator = _SEPARATOR.match(text, at)
    term.is_set_off, term.words = bool(separator) or bare != term.words, bare
    return term, kept + text[separator.end() if separator else at :].lstrip()


def _plain(line: int, text: str) -> tuple[Term, str] | None:
    match = _PLAIN.match(text)
    return (Term(line, [match[1]]), text[match.end() :]) if match and len(match[1].split()) <= 6 else None
