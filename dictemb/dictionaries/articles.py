"""Senses from an article that was laid out for a screen, as offline dictionaries hold them."""

import html
import re

from dictemb.dictionaries.cleaning import clean, part_of_speech
from dictemb.dictionaries.entry import Sense
from dictemb.dictionaries.languages import code_for, short_code
from dictemb.dictionaries.markup import from_html
from dictemb.dictionaries.reading import Reading

PARTS_OF_SPEECH = ("noun", "verb", "adj", "adv")
LABELLED = {"syn": "synonyms", "ant": "antonyms"}

_LINE_TAG = re.compile(r"<(?=/?(?:br|p|div|li|ol|ul|tr|dd|dt|h\d|blockquote|def)\b)", re.IGNORECASE)
_LIST_TAG = re.compile(r"<(/?)(ol|ul|li)\b[^<>]*>", re.IGNORECASE)
_NUMBER = re.compile(r"^[ \t]*(?:([a-z]{1,4}) )?\(?(\d{1,3})[.):°](?:\s+|$)", re.MULTILINE)
_PRONUNCIATION = re.compile(r"\s*(?:/[^/\n]{1,100}/|\\[^\\\n]{1,100}\\|\[[^\[\]\n]{1,100}\]),?[ \t]*")
_POS = re.compile(r"\s*((?:n|v|vt|vi|adj|adv)\.)(?:,? ?(?:n|v|vt|vi|adj|adv|t|i|pl)\.)*\s+")
_LABEL_LINE = re.compile(
    r"\s*+(Synonyms?|Antonyms?|See(?: also)?|\w++(?=: \{[^{}]*\}\s*$)): (.+)", re.IGNORECASE
)
_PAIR = re.compile(r"([^\W\d_]+) ?(?:[-–→]|->| to ) ?([^\W\d_]+)")
_CODES = re.compile(r"(?<![a-zA-Z])([a-z]{2,3})-([a-z]{2,3})(?![a-zA-Z])")


def html_lines(text: str) -> str:
    """The text, with a line for each block, and with the items of ordered lists numbered."""
    lists: list[str] = []
    number = 0

    def numbered(tag: re.Match[str]) -> str:
        nonlocal number
        if (name := tag[2].lower()) != "li":
            lists.append(name) if not tag[1] else lists and lists.pop()
        elif not tag[1] and lists == ["ol"]:
            number += 1
            return f"\n{number}. "
        return "\n"

    return (
        from_html(_LINE_TAG.sub("\n<", _LIST_TAG.sub(numbered, text))) if "<" in text else html.unescape(text)
    )


def numbered_parts(text: str) -> list[tuple[str | None, str]]:
    """The senses, each with its part of speech if the text states one.

    A number opens a sense only where it goes on counting, or starts again under a new part of speech.
    """
    starts, last, pos = [], 0, None
    for match in _NUMBER.finditer(text):
        stated = known_pos(match[1]) if match[1] else None
        if int(match[2]) == (1 if stated else last + 1) and (stated or not match[1]):
            last, pos = int(match[2]), stated or pos
            starts.append((match.start(), match.end(), pos))
    ends = [start for start, _, _ in starts] + [len(text)]
    parts = [(pos, text[begin:end]) for (_, begin, pos), end in zip(starts, ends[1:], strict=True)]
    opening, pos = _without_grammar(text[: ends[0]], may_be_empty=bool(parts))
    parts[:1] = [(parts[0][0], f"{opening}\n{parts[0][1]}")] if parts else [(None, opening)]
    found: list[tuple[str | None, str]] = []
    for stated, part in parts:
        found.append((stated or pos, part))
        body, _, heading = part.rstrip().rpartition("\n")
        if body.strip() and len(parts) > 1 and (following := known_pos(heading)):  # it heads the next list
            found[-1], pos = (stated or pos, body), following
    return found


def plain_senses(reading: Reading, word: str, text: str) -> list[Sense]:
    first, _, rest = text.strip().partition("\n")
    if rest and clean(first) == clean(word):
        text = rest
    senses = []
    for pos, part in numbered_parts(text):
        definition, links = labelled_lines(part)
        senses.append(reading.sense(definition, pos=pos, **links))  # type: ignore[arg-type]
    return senses


def labelled_lines(text: str) -> tuple[str, dict[str, list[str]]]:
    """The text without lines such as `Synonyms: a, b`, and their words by the field that they fill."""
    kept = []
    links: dict[str, list[str]] = {}
    for line in text.split("\n"):
        if match := _LABEL_LINE.match(line):
            words = [word.strip(" {}.") for word in re.split("[,;]", match[2])]
            links.setdefault(LABELLED.get(match[1][:3].lower(), "references"), []).extend(words)
        else:
            kept.append(line)
    rest = "\n".join(kept)
    return rest if rest.strip() else text, links


def known_pos(label: str) -> str | None:
    pos = part_of_speech(label.strip()[:20])
    return pos if pos in PARTS_OF_SPEECH else None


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


def _without_grammar(opening: str, may_be_empty: bool) -> tuple[str, str | None]:
    """An article opens with the word's pronunciation and part of speech, which are no part of its meaning."""
    rest, pos = opening, None
    if (match := _PRONUNCIATION.match(rest)) and (
        match[0].lstrip()[0] != "[" or rest[match.end() :][:1] == "\n"
    ):
        rest = rest[match.end() :]
    first, _, others = rest.lstrip().partition("\n")
    if match := _POS.match(rest + " "):
        rest, pos = rest[match.end() :], known_pos(match[1])
    elif pos := known_pos(first):
        rest = others
    return (rest, pos) if rest.strip() or may_be_empty else (opening, None)
