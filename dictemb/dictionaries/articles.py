"""Senses from an article that was laid out for a screen, as offline dictionaries hold them."""

import html
import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from typing import Any

from dictemb.dictionaries.cleaning import clean, distinct
from dictemb.dictionaries.entry import Entry, Heading, Media, Note, Pronunciation, Variant
from dictemb.dictionaries.grammar import USAGE, known_pos, pos_of_line
from dictemb.dictionaries.languages import code_for, short_code
from dictemb.dictionaries.markup import from_html, without_html
from dictemb.dictionaries.reading import Reading

LABELLED = {"syn": "synonyms", "ant": "antonyms", "usa": "labels", "not": "notes"}

_LINE_TAG = re.compile(r"<(?=/?(?:br|p|div|li|ol|ul|tr|dd|dt|h\d|blockquote|def)\b)", re.IGNORECASE)
_LIST_TAG = re.compile(r"<(/?)(ol|ul|li)\b[^<>]*>", re.IGNORECASE)
_NEXT_ITEM = "\ufdd0"  # stands for a moment between the items of an inner list
_ITEM_GAP = re.compile(rf"(?<!\s)\s*+{_NEXT_ITEM}\s*")
# PyGlossary sets grammar in green. Remarks on usage stand bare, between that and the meaning.
_GREEN = r"""<font (?:class="grammar" )?color="green">[^<>]*</font>"""
_GRAMMAR = re.compile(rf"(?:<div>|<br>\s*){_GREEN}(?:, {_GREEN})*(?:</div>|<br>)")
_REMARKS = re.compile(
    r"(?:(?<=</div>)|(?<=<li>))([^<>]++|<ol>(?:<li>[^<>]*</li>)++</ol>)(?=<ol>|<div>(?!\w+: ))"
)
_NUMBER = re.compile(r"^[ \t]*(?:([a-z]{1,4}) )?\(?(\d{1,3})[.):°](?:\s+|$)", re.MULTILINE)
_PRONUNCIATION = re.compile(
    r"\s*+(?:/([^/\n]{1,100})/|\\([^\\\n]{1,100})\\|\[([^\[\]\n]{1,100})\])(?:[,;]|(?!\S))[ \t]*"
)
_PHONETIC = re.compile("[\u0250-\u02ffæðŋθ]")
_POS = re.compile(r"\s*((?:n|v|vt|vi|adj|adv)\.)(?:,? ?(?:n|v|vt|vi|adj|adv|t|i|pl|m|f)\.)*\s+")
_LABEL_LINE = re.compile(
    r"\s*+(Synonyms?|Antonyms?|See(?: also)?|Related|Usage|Note|\w++(?=: \{[^{}]*\}\s*$)): (.+)",
    re.IGNORECASE,
)
_PAIR = re.compile(r"([^\W\d_]+) ?(?:[-–→]|->| to ) ?([^\W\d_]+)")
_CODES = re.compile(r"(?<![a-zA-Z])([a-z]{2,3})-([a-z]{2,3})(?![a-zA-Z])")


@dataclass(slots=True)
class Meaning:
    text: str
    pos: str | None = None
    parts: defaultdict[str, list[Any]] = field(
        default_factory=lambda: defaultdict(list)
    )  # of `Reading.sense`


@dataclass(slots=True)
class Article:
    meanings: list[Meaning] = field(default_factory=list)
    pronunciations: list[str] = field(default_factory=list)
    sounds: list[str] = field(default_factory=list)
    variants: list[Variant] = field(default_factory=list)
    notes: list[Note] = field(default_factory=list)
    is_wrapped: bool = False  # then a remark may run on into the next line, and stays in the text

    def read(self, word: str, text: str) -> list[Meaning]:
        """Adds the meanings in a text that may hold HTML, and may open with the headword."""
        return self.read_html(word, text) if without_html(text) != text else self.read_lines(word, text)

    def read_html(self, word: str, text: str) -> list[Meaning]:
        if (grammar := _GRAMMAR.search(text)) and pos_of_line(_bracketed(grammar)):
            text = _GRAMMAR.sub(lambda match: f"<br>{_bracketed(match)}<br>", _REMARKS.sub(_as_notes, text))
        return self.read_lines(word, html_lines(text))

    def read_lines(self, word: str, text: str, pos: str | None = None) -> list[Meaning]:
        first, _, rest = text.strip().partition("\n")
        opening, *parts = _numbered(rest if rest and clean(first) == clean(word) else text)
        opening.text, spoken = without_pronunciation(opening.text, may_be_empty=bool(parts))
        self.pronunciations += spoken
        _take_grammar(opening, may_be_empty=bool(parts))
        pos, following = opening.pos or pos, None
        for part in parts:
            _take_grammar(part)
            part.pos = pos = part.pos or following or pos
            body, _, heading = part.text.rstrip().rpartition("\n")
            # A last line of grammar heads the next list.
            if following := pos_of_line(heading) if body.strip() and part is not parts[-1] else None:
                part.text = body
        if parts:
            parts[0].text = f"{opening.text}\n{parts[0].text}"
        else:
            parts = [Meaning(opening.text, pos)]
        for part in parts:
            _take_labelled_lines(part, self.is_wrapped)
        self.meanings += parts
        return parts

    def entry(self, reading: Reading, line: int | None, word: str, forms: Iterable[str]) -> Iterator[Entry]:
        senses = []
        for each in self.meanings:
            notes = tuple(each.parts.pop("notes", ()))
            senses.append(reading.sense(each.text, pos=each.pos, notes=notes, **each.parts))
        spoken = [*map(Pronunciation, distinct(self.pronunciations))]
        spoken += [Pronunciation(sounds=tuple(map(Media, self.sounds)))] * bool(self.sounds)
        heading = Heading(tuple(spoken), tuple(self.variants), notes=tuple(self.notes))
        return reading.entry(line, word, senses, forms, heading=heading)


def html_lines(text: str) -> str:
    """The text, with a line for each block, and with the items of ordered lists numbered."""
    if "<" not in text:
        return html.unescape(text)
    lists: list[list[Any]] = []  # the tag of each that is open, and its items so far
    number = 0

    def numbered(tag: re.Match[str]) -> str:
        nonlocal number
        if (name := tag[2].lower()) != "li":
            lists.append([name, 0]) if not tag[1] else lists and lists.pop()
        elif not tag[1] and lists:
            lists[-1][1] += 1
            if len(lists) == 1 and lists[0][0] == "ol":
                number += 1
                return f"\n{number}. "
            if len(lists) > 1 and lists[-1][0] == "ol" and lists[-1][1] > 1:
                return _NEXT_ITEM
        return "\n"

    return _ITEM_GAP.sub("; ", from_html(_LINE_TAG.sub("\n<", _LIST_TAG.sub(numbered, text))))


def _bracketed(grammar: re.Match[str]) -> str:
    return f"({from_html(grammar[0]).strip()})"


def _as_notes(remarks: re.Match[str]) -> str:
    texts = (from_html(each).strip() for each in remarks[1].split("</li>"))
    return "".join(f"<br>Note: {html.escape(text)}<br>" for text in texts if text)


def _numbered(text: str) -> list[Meaning]:
    """What stands before the first number, and then the senses.

    A number opens a sense only where it goes on counting, or starts again under a new part of speech.
    """
    parts, last, at = [Meaning("")], 0, 0
    for match in _NUMBER.finditer(text):
        stated, number = known_pos(match[1]) if match[1] else None, int(match[2])
        above = text[max(at, match.start() - 300) : match.start()].rstrip().rpartition("\n")[2]
        is_next = number == (1 if stated else last + 1) or (number == 1 and pos_of_line(above))
        if is_next and (stated or not match[1]):
            parts[-1].text = text[at : match.start()]
            parts.append(Meaning("", stated))
            last, at = number, match.end()
    parts[-1].text = text[at:]
    return parts


def without_pronunciation(text: str, may_be_empty: bool = False) -> tuple[str, list[str]]:
    """Square brackets also hold labels, so they count only alone on a line, or with phonetic letters."""
    at, spoken = 0, []
    while (match := _PRONUNCIATION.match(text, at)) and (
        not match[3] or text[match.end() : match.end() + 1] == "\n" or _PHONETIC.search(match[3])
    ):
        at = match.end()
        spoken.append(match[1] or match[2] or match[3])
    return (text[at:], spoken) if may_be_empty or text[at:].strip() else (text, [])


def _take_grammar(part: Meaning, may_be_empty: bool = False) -> None:
    """A word for "noun" has that as its meaning, so the last line is never taken for grammar."""
    if (match := _POS.match(f"{part.text} ")) and (may_be_empty or part.text[match.end() :].strip()):
        part.text, part.pos = part.text[match.end() :], part.pos or known_pos(match[1])
        return
    lines = [line for line in part.text.split("\n") if line.strip()]
    taken = 0
    while taken < len(lines) - (not may_be_empty) and (pos := pos_of_line(lines[taken])):
        part.pos, taken = part.pos or pos, taken + 1
    if taken:
        part.text = "\n".join(lines[taken:])


def _take_labelled_lines(part: Meaning, is_wrapped: bool) -> None:
    """Such as `Synonyms: a, b`. If there is no other line, they are the meaning too."""
    kept = []
    for line in part.text.split("\n") if ": " in part.text else ():
        match = _LABEL_LINE.match(line)
        role = match and LABELLED.get(match[1][:3].lower(), "references")
        if not match or (role in ("notes", "labels") and is_wrapped):
            kept.append(line)
        elif role in ("notes", "labels") and _is_label(match[2].strip(), role):
            part.parts["labels"].append(match[2])
        elif role in ("notes", "labels"):
            part.parts["notes"].append(Note(match[1].lower(), clean(match[2])))
        else:
            words = re.findall(r"\{([^{}]*)\}", match[2]) or re.split("[,;|]", match[2])
            part.parts[str(role)] += [linked_word(word.strip(" .")) for word in words]
    if "".join(kept).strip():
        part.text = "\n".join(kept)


def _is_label(remark: str, role: str) -> bool:
    return bool(USAGE.fullmatch(remark)) or (role == "labels" and remark.count(" ") < 3)


def linked_word(link: str) -> str:
    """What derives from JMdict writes a link as `kanji・reading・sense number`."""
    return link if re.fullmatch("[\u30a0-\u30ff]+", link) else link.partition("・")[0]


def languages_named(title: str, name: str = "") -> tuple[str | None, str | None]:
    """From a title such as `Khasi-English Dictionary`, or a FreeDict name such as `freedict-kha-eng`."""
    if "freedict" in f"{title}{name}".lower() and (
        codes := _CODES.search(name) or _CODES.search(title[:200])
    ):
        return short_code(codes[1]), short_code(codes[2])
    for pair in _PAIR.finditer(title[:200]):
        # Some language has nearly every short word for a name, so one of the two must be a major one.
        first, second = code_for(pair[1]), code_for(pair[2])
        if first and second and min(len(first), len(second)) == 2:
            return first, second
    return None, None


def numbered_parts(text: str) -> list[tuple[str | None, str]]:
    """The senses of a plain text, each with its part of speech if the text states one."""
    return [(each.pos, each.text) for each in Article().read_lines("", text)]
