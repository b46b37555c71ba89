"""Text as every reader hands it on."""

import html
import re
import unicodedata
from collections.abc import Iterable
from functools import lru_cache

_POS_NAMES = {
    "noun": "n noun nom nome substantive substantivo sustantivo",
    "verb": "v vb verb verbe verbo vt vi",
    "adj": "adj adjective adjectif adjetivo adjectivo",
    "adv": "adv adverb adverbe adverbio advérbio",
}
_POS = {name: pos for pos, names in _POS_NAMES.items() for name in names.split()}
_INVISIBLE = "\ufeff\u200b\u200e\u200f\u2060 "
_BREAK = re.compile(r"</?(?:br|p|li|ul|ol|div) ?/?>", re.IGNORECASE)
_INLINE = re.compile(r"</?(?:sub|sup|math|chem|i|b|u|em|strong|small|span|code)>", re.IGNORECASE)
_ENTITY = re.compile(r"&#?\w{1,8};")


def clean(text: str) -> str:
    """One line, with single spaces, in NFC."""
    # Splitting is the slow part, and printable text holds no other white space than the space itself.
    text = text.strip() if text.isprintable() and "  " not in text else " ".join(text.split())
    return text if text.isascii() else unicodedata.normalize("NFC", text).strip(_INVISIBLE)


def distinct(texts: Iterable[str]) -> tuple[str, ...]:
    return tuple(dict.fromkeys(filter(None, map(clean, texts)))) if texts else ()


def without_html(text: str) -> str:
    """Drop the few tags and entities that leak from web pages. Other angle brackets are the author's own."""
    if "<" in text:
        text = _INLINE.sub("", _BREAK.sub(" ", text))
    return _ENTITY.sub(lambda match: html.unescape(match[0]), text) if "&" in text else text


@lru_cache(maxsize=1024)
def part_of_speech(label: str) -> str | None:
    label = clean(label)
    return _POS.get(label.lower().rstrip("."), label) or None


def looks_like_affix(word: str) -> bool:
    """Dictionaries mark affixes with a hyphen and clitics with an equals sign, on the side that attaches."""
    return bool(word.strip("-=")) and word.strip("-=") != word
