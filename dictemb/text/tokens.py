"""Unicode-correct tokens, with a dictionary's own multiword headwords kept whole."""

import re
import unicodedata
from collections.abc import Iterable

import regex

from dictemb.dictionaries.languages import short_code

# Scripts written without spaces. Their unit is one character with its marks, and the dictionary's
# headwords then join units into words, just as they join words into phrases.
_UNSPACED = r"[\p{Han}\p{Hiragana}\p{Katakana}\p{Thai}\p{Lao}\p{Khmer}\p{Myanmar}ー]"
_JOINERS = "\u200c\u200d"
_SPACED = rf"[[\p{{L}}\p{{M}}\p{{N}}]--{_UNSPACED}]+"
_UNIT = rf"[{_UNSPACED}&&[\p{{L}}\p{{N}}]]\p{{M}}*|{_SPACED}(?:[{_JOINERS}]{_SPACED})*"
_UNITS = regex.compile(_UNIT, regex.V1)
_ASCII_UNITS = re.compile(r"[a-z0-9]+")
# No phrase runs across these.
_CLAUSE_END = re.compile(r"[,;:!?()\[\]\"“”«»、。，；：！？（）\n]|\.\s")
_ALIAS = re.compile(r"([^()]+) \(([^()]+)\)")
_DOTLESS_I_LANGUAGES = ("tr", "az")
MAX_PHRASE_UNITS = 12


def primary(language: str | None) -> str:
    """The language of a code such as `pt-BR`, or `und` if it is unknown."""
    return short_code(language)


def fold(text: str, language: str | None = None) -> str:
    """The spelling under which words are matched: NFC, without case."""
    if language and primary(language) in _DOTLESS_I_LANGUAGES:
        text = unicodedata.normalize("NFC", text).replace("I", "ı").replace("İ", "i")
    if text.isascii():
        return text.lower()
    return unicodedata.normalize("NFC", unicodedata.normalize("NFD", text).casefold()).replace("\u00ad", "")


def aliases(headword: str) -> tuple[str, ...]:
    """Both halves of a term such as `Access Control List (ACL)`; nothing for other headwords."""
    match = _ALIAS.fullmatch(headword)
    return (match[1].strip(), match[2].strip()) if match else ()


class Tokenizer:
    """Splits text into folded tokens and drops punctuation.

    Where one of `headwords` or an alias of it occurs, the longest such becomes one token,
    spelled `fold(headword)`. A headword beats another's alias.
    """

    def __init__(self, language: str | None = None, headwords: Iterable[str] = ()) -> None:
        self.language = language
        self._phrases: dict[tuple[str, ...], str] = {}
        self._longest: dict[str, int] = {}
        keys = dict.fromkeys(fold(word, language) for word in headwords)
        for key in keys:
            if not aliases(key) and len(units := _units(key)) > 1:
                self._add(units, key)
        for key in keys:
            for alias in aliases(key):
                units = _units(alias)
                # `Sensor (IoT)` qualifies a term, and `IT` must not claim every "it": so one-word
                # aliases need three letters, and the bracketed half must look like a short form.
                if alias not in keys and len(alias) > 2 and _names_term(alias, key):
                    self._add(units, key)

    def __call__(self, text: str) -> list[str]:
        text = fold(text, self.language)
        if not self._phrases:
            return _units(text)
        return [token for clause in _CLAUSE_END.split(text) for token in self._join(_units(clause))]

    def _add(self, units: list[str], key: str) -> None:
        if 0 < len(units) <= MAX_PHRASE_UNITS:
            self._phrases.setdefault(tuple(units), key)
            self._longest[units[0]] = max(len(units), self._longest.get(units[0], 0))

    def _join(self, units: list[str]) -> list[str]:
        tokens, start = [], 0
        while start < len(units):
            token, size = units[start], 1
            for length in range(min(self._longest.get(token, 0), len(units) - start), 0, -1):
                if phrase := self._phrases.get(tuple(units[start : start + length])):
                    token, size = phrase, length
                    break
            tokens.append(token)
            start += size
        return tokens


def _units(folded: str) -> list[str]:
    return (_ASCII_UNITS if folded.isascii() else _UNITS).findall(folded)


def _names_term(alias: str, headword: str) -> bool:
    """True unless `alias` is a bracketed remark: one half's letters must occur in order in the other."""
    term, bracketed = aliases(headword)
    if alias == term:
        return True
    short, long = sorted((term, bracketed), key=len)
    letters = iter(long)
    return all(letter in letters for letter in short if letter.isalpha())
