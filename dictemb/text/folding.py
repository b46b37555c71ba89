"""Ever looser spellings, under which what people type meets what dictionaries print.

Each step takes the result of the one before: `fold`, `plain`, `unaccented`, `bare`.
The static site repeats them in JavaScript.
"""

import re
from unicodedata import category, normalize

from dictemb.dictionaries.languages import short_code

_DOTLESS_I_LANGUAGES = ("tr", "az")
APOSTROPHES = "'’‘`´ʼʻʽʹʾʿ′׳ꞌ"
# Keyboards differ in these. The last three are Persian's kaf and yeh, and the alef of careful Arabic.
_KEYS = str.maketrans(dict.fromkeys(APOSTROPHES, "'") | {"״": '"', "ک": "ك", "ی": "ي", "ٱ": "ا"})
_STRESS = re.compile("([аеиоуыэюяєіъѣ]\u0308?)[\u0300\u0301]")
# The vowel points of Hebrew, Arabic and Syriac, and Arabic's stretching stroke.
_POINTS = re.compile(
    "[\u0591-\u05bd\u05bf\u05c1\u05c2\u05c4\u05c5\u05c7"
    "\u0610-\u061a\u0640\u064b-\u0652\u0656-\u065f\u0670\u06d6-\u06ed\u0730-\u074a]"
)
_INVISIBLE = re.compile("[\u200b-\u200f\u202a-\u202e\u2060\u2066-\u2069\ufeff]")
# Of Latin and Greek letters, and the hamza. The marks of Cyrillic й, of Hindi and of kana make other letters.
_ACCENTS = re.compile("(?<=[a-z\u00df-\u02af\u0370-\u03ff])[\u0300-\u036f]+|[\u0653-\u0655]")
_LETTERS = str.maketrans(
    {"ø": "o", "ł": "l", "đ": "d", "ħ": "h", "ı": "i", "æ": "ae", "œ": "oe", "ى": "ي", "ة": "ه"}
)
_ASCII_GAPS = re.compile(r"[^a-z0-9#$+<=>^|~]")


def fold(text: str, language: str | None = None) -> str:
    """The spelling under which words are matched: NFC, without case."""
    if language and short_code(language) in _DOTLESS_I_LANGUAGES:
        text = normalize("NFC", text).replace("I", "ı").replace("İ", "i")
    if text.isascii():
        return text.lower()
    return normalize("NFC", normalize("NFD", text).casefold()).replace("\u00ad", "")


def unpointed(key: str) -> str:
    """Without the vowel points and stress marks that dictionaries print and ordinary writing leaves out."""
    if key.isascii():
        return key
    return normalize("NFC", _POINTS.sub("", _STRESS.sub(r"\1", normalize("NFD", key))))


def plain(key: str) -> str:
    """Unpointed, with one apostrophe, one width of letter, and е for ё."""
    if key.isascii():
        return key
    return unpointed(normalize("NFKC", _INVISIBLE.sub("", key).translate(_KEYS)).lower()).replace("ё", "е")


def unaccented(key: str) -> str:
    if key.isascii():
        return key
    return normalize("NFC", _ACCENTS.sub("", normalize("NFD", plain(key)))).translate(_LETTERS)


def squeezed(key: str) -> str:
    """Without spaces and punctuation. Symbols stay, since C, C++ and C# are three words."""
    if key.isalnum():
        return key
    if key.isascii():
        return _ASCII_GAPS.sub("", key)
    return "".join(letter for letter in key if category(letter)[0] not in "PZ" or letter == "#")


def bare(key: str) -> str:
    return squeezed(unaccented(key))
