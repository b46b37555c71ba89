"""Text as every reader hands it on."""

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
_DOTTED = re.compile(r"(?<![\w.])\w++(?:\.\w++)++(?!\.)")


def clean(text: str) -> str:
    """One line, with single spaces, in NFC."""
    # Splitting is the slow part, and printable text holds no other white space than the space itself.
    text = text.strip() if text.isprintable() and "  " not in text else " ".join(text.split())
    return text if text.isascii() else unicodedata.normalize("NFC", text).strip(_INVISIBLE)


def distinct(texts: Iterable[str]) -> tuple[str, ...]:
    return tuple(dict.fromkeys(filter(None, map(clean, texts))))


def gloss_text(gloss: str) -> str:
    """For interlinear text a gloss is made one word, as in `clay.pot` and `clay_pot`. `1SG.OBL` stays."""
    gloss = gloss.replace("_", " ")
    if "." not in gloss:
        return gloss
    return _DOTTED.sub(lambda word: word[0].replace(".", " " if word[0] != word[0].upper() else "."), gloss)


@lru_cache(maxsize=1024)
def part_of_speech(label: str) -> str | None:
    label = clean(label)
    return _POS.get(label.lower().rstrip("."), label) or None


def looks_like_affix(word: str) -> bool:
    """Dictionaries mark affixes with a hyphen and clitics with an equals sign, on the side that attaches."""
    return bool(word.strip("-=")) and word.strip("-=") != word
