"""Unicode-correct tokens, in which a dictionary's own headwords are recognised however they are written."""

import re
from collections.abc import Iterable
from functools import cache, lru_cache
from typing import cast
from unicodedata import normalize

from dictemb.dictionaries.languages import short_code
from dictemb.text.folding import APOSTROPHES, fold, plain, unaccented
from dictemb.text.names import has_names, names

# Scripts written without spaces. Their unit is one character with its marks, and the dictionary's
# headwords then join units into words, just as they join words into phrases.
_UNSPACED = r"[\p{Han}\p{Hiragana}\p{Katakana}\p{Thai}\p{Lao}\p{Khmer}\p{Myanmar}ー]"
_JOINERS = "\u200c\u200d"
_SPACED = rf"[[\p{{L}}\p{{M}}\p{{N}}]--{_UNSPACED}]+"
_UNIT = rf"[{_UNSPACED}&&[\p{{L}}\p{{N}}]]\p{{M}}*|{_SPACED}(?:[{_JOINERS}]{_SPACED})*"
# Text without these has no marks, so the standard library's quicker patterns give the same units.
_COMPLEX = re.compile("[^\0-\u02ff\u2010-\u2027\u2190-\u21ff]")
_LEADS, _TRAILS = ".#@$'’‘", "+#$*'’"  # as in `.NET`, `C++` and `ba'`
# No phrase runs across these. Hebrew has a quotation mark inside its abbreviations.
_CLAUSE_END = re.compile(r"([,;:!?()\[\]“”«»、。，；：！？（）\n]|\.\s|\"(?![א-ת])|(?<![א-ת])\")")
# After a leading vowel of Thai or Lao, before a trailing vowel or a silent letter, and before a small kana.
_INSIDE = re.compile("[เ-ไເ-ໄั] | [ะาำๅະາຳぁぃぅぇぉゃゅょァィゥェォャュョー]| .์")
_APOSTROPHE = re.compile(f"[{APOSTROPHES}]")
# Running text drops the accents of these languages. In others, an accent tells words apart.
_OPTIONAL_ACCENTS = ("en", "la")
_SPECIAL_TOKENS = ("UNK", "SEP", "MASK")
_plain, _unaccented = lru_cache(1 << 16)(plain), lru_cache(1 << 16)(unaccented)
MAX_PHRASE_UNITS = 12
MAX_UNSPACED_UNITS = 32


def primary(language: str | None) -> str:
    """The language of a code such as `pt-BR`, or `und` if it is unknown."""
    return short_code(language)


def split(text: str, language: str | None) -> list[str]:
    """The tokens of a `Tokenizer` that has no headwords."""
    return _units(fold(text, language))


def spans(text: str) -> list[tuple[int, int]]:
    """Where each unit of `split` starts and ends, in a text that is not folded."""
    return [found.span() for found in _pattern(_has_marks(text), False).finditer(text)]


class Tokenizer:
    """Splits text into folded tokens and drops punctuation.

    Where one of `headwords` or another name of it occurs, the longest such becomes `token(headword)`.
    An exact spelling beats a loose one, and a headword beats another's alias.
    """

    def __init__(self, language: str | None = None, headwords: Iterable[str] = ()) -> None:
        self.language = language
        self.loose = _unaccented if primary(language) in _OPTIONAL_ACCENTS else _plain
        self._tokens: dict[str, str] = {}  # by their units, with spaces between
        self._longest: dict[str, int] = {}  # by the loose first unit
        self._cased: dict[str, str] = {}  # the headwords that only their capitals tell from another
        self._symbolic: set[str] = set()
        keys: dict[str, str] = {}
        for word in headwords:
            if (first := keys.setdefault(key := fold(word, language), word)) != word:
                if word == key:
                    keys[key], word = word, first
                if (word := normalize("NFC", word)) != key and word not in _SPECIAL_TOKENS:
                    self._cased[word] = key
        self._rivals = set(self._cased.values())
        self._link(keys)

    def __call__(self, text: str) -> list[str]:
        if not self._tokens:
            return split(text, self.language)
        tokens: list[str] = []
        parts = _CLAUSE_END.split(text)
        for at in range(0, len(parts), 2):
            units = self._units(fold(parts[at], self.language))
            found = self._join(units)
            if not self._rivals.isdisjoint(found) and not parts[at].islower():
                found = self._join(
                    units, self._written(parts[at], units, not at or parts[at - 1] not in ",(")
                )
            tokens += found
        return tokens

    def __contains__(self, word: str) -> bool:
        return word in self._tokens

    def token(self, headword: str) -> str:
        """It is folded, but for the `US` of a dictionary that also has `us`."""
        word = normalize("NFC", headword)
        return word if word in self._cased else fold(word, self.language)

    def linked(self, word: str) -> str:
        """The token of the headword that a folded word spells, or else the word."""
        return self._tokens.get(word) or self._tokens.get(self.loose(word), word)

    def differences(self, other: "Tokenizer") -> set[str]:
        """The folded spellings that the two may read as different tokens."""
        spellings = {spelling for spelling, _ in self._tokens.items() ^ other._tokens.items()}
        return spellings | {key for _, key in self._cased.items() ^ other._cased.items()}

    def tables(self) -> dict[str, object]:
        """For the static site's twin of this class."""
        accents, symbolic = self.loose is _plain, sorted(self._symbolic)
        return {"tokens": self._tokens, "longest": self._longest, "symbolic": symbolic, "accents": accents}

    def _link(self, keys: dict[str, str]) -> None:
        simple = [key for key in keys if key.isascii() and key.isalnum()]
        self._tokens.update(zip(simple, simple, strict=True))
        others = [key for key in keys if key not in self._tokens]
        spellings = [(key, key) for key in others if not names(key).sure]
        for key in filter(has_names, others):
            # `IT` must not claim every "it".
            sure = (name for name in names(keys[key]).sure if len(name) > 2 or not name.isascii())
            spellings += [(fold(name, self.language), key) for name in sure]
        variants = [
            (_APOSTROPHE.sub(mark, spelling), key)
            for spelling, key in spellings
            if _APOSTROPHE.search(spelling)
            for mark in "'ʼ"  # The second is a letter, so it does not split the word.
        ]
        self._symbolic = {
            self.loose(spelling)
            for spelling, _ in spellings + variants
            if (spelling[:1] in _LEADS or spelling[-1:] in _TRAILS) and _units(spelling, True) == [spelling]
        }
        split = [
            (units, key)
            for spelling, key in spellings + variants
            # An affix such as `-ing` is not the word "ing".
            if len(units := self._units(spelling)) > 1 or units == [spelling]
        ]
        for units, key in split:
            self._add(units, key)
        for units, key in split:
            if not all(map(str.isascii, units)):
                self._add(list(map(self.loose, units)), key)

    def _add(self, units: list[str], key: str) -> None:
        if len(units) <= (MAX_PHRASE_UNITS if " " in key else MAX_UNSPACED_UNITS):
            self._tokens.setdefault(" ".join(units), key)
            first = units[0] if units[0].isascii() else self.loose(units[0])
            if len(units) > self._longest.get(first, 0):
                self._longest[first] = len(units)

    def _units(self, folded: str) -> list[str]:
        if not self._symbolic:
            return _units(folded)
        return [unit if unit.isalnum() else self._trimmed(unit) for unit in _units(folded, True)]

    def _trimmed(self, unit: str) -> str:
        kept = (unit, unit.lstrip(_LEADS), unit.rstrip(_TRAILS))
        return next((each for each in kept if self.loose(each) in self._symbolic), kept[1].rstrip(_TRAILS))

    def _written(self, clause: str, units: list[str], opens: bool) -> list[str] | None:
        """The units with their capitals. That of a sentence's first word says nothing."""
        written = _units(normalize("NFC", clause))
        if len(written) != len(units):
            return None
        return [units[0], *written[1:]] if opens and written[0].istitle() else written

    def _join(self, units: list[str], written: list[str] | None = None) -> list[str]:
        is_ascii = all(map(str.isascii, units))
        loose = units if is_ascii else list(map(self.loose, units))
        if not written and loose == units and self._longest.keys().isdisjoint(units):
            return units
        known, tokens, start = self._tokens.get, [], 0
        while start < len(units):
            token, size = units[start], 1
            longest = self._longest.get(loose[start]) or loose[start] != token
            for length in range(min(longest, len(units) - start), 0, -1) if longest else ():
                span = slice(start, start + length)
                found = known(" ".join(units[span])) or (not is_ascii and known(" ".join(loose[span])))
                if found and (is_ascii or not (_glued(units, span.start) or _glued(units, span.stop))):
                    token, size = found, length
                    break
            tokens.append(written[start] if written and self._cased.get(written[start]) == token else token)
            start += size
        return tokens


def _glued(units: list[str], at: int) -> bool:
    """Whether no word can end just before this unit."""
    return 0 < at < len(units) and _INSIDE.search(f"{units[at - 1]} {units[at]}") is not None


def _units(text: str, symbols: bool = False) -> list[str]:
    return _pattern(_has_marks(text), symbols).findall(text)


def _has_marks(text: str) -> bool:
    return not text.isascii() and _COMPLEX.search(text) is not None


@cache
def _pattern(marks: bool, symbols: bool) -> re.Pattern[str]:
    unit = _UNIT if marks else r"[^\W_]+"
    if symbols:
        unit = (
            rf"(?:(?<![A-Za-z0-9.ß-ʯͰ-ۿ])[{_LEADS}])?(?:{unit})(?:(?:\+\+|[{_TRAILS}])(?![A-Za-z0-9ß-ʯͰ-ۿ]))?"
        )
    if not marks:
        return re.compile(unit)
    import regex

    return cast(re.Pattern[str], regex.compile(unit, regex.V1))
