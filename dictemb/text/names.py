"""The other names that a glossary's term holds, as `Access Control List (ACL)` holds two."""

import re
from dataclasses import dataclass
from functools import lru_cache
from unicodedata import normalize

from dictemb.text.folding import bare, fold

_BRACKET = re.compile(r"([^()]+?)(?: |(?<![ -~]))\(([^()]+)\)( [^()]+)?")
_LIST = re.compile(r", | / ")
_ALSO = re.compile(r"(?:a\.?k\.?a\.?|also(?: known as| called)?|formerly|now|or) (?=\S)")
_IDENTIFIER = re.compile(r"[^\W\d_][-.]?\d|\d[A-Z]")


@dataclass(frozen=True)
class Names:
    sure: tuple[str, ...] = ()  # enough so to link a definition's words by them
    likely: tuple[str, ...] = ()
    remarks: tuple[str, ...] = ()  # a field, as in `Trace (Digital Forensics)`, or a name with no sign of it


def has_names(headword: str) -> bool:
    return "(" in headword or "（" in headword or " / " in headword


@lru_cache(1 << 14)  # A build asks for each headword's several times.
def names(headword: str) -> Names:
    if not has_names(headword):
        return Names()
    if not (match := _BRACKET.fullmatch(normalize("NFKC", headword))):
        return Names(likely=tuple(headword.split(" / ")) if " / " in headword else ())
    term, bracket, rest = match[1].strip(), match[2].strip(), match[3] or ""
    sure, likely, remarks = [term], term.split(" / ") if " / " in term else [], list[str]()
    if _abbreviates(term, bracket) and len(bracket) > len(term):
        sure.append(bracket)
    else:
        parts = _LIST.split(_ALSO.sub("", bracket, count=1) if _ALSO.match(bracket) else bracket)
        listed = _ALSO.match(bracket) or any(_is_name(term, part) for part in parts)
        for part in parts:
            (sure if _abbreviates(term, part) else likely if listed else remarks).append(part)
    return Names(*(tuple(name + rest for name in group) for group in (sure, likely, remarks)))


def _is_name(term: str, part: str) -> bool:
    term_words, words = term.split(), part.split()
    return bool(term_words and words) and (
        _abbreviates(term, part)
        or any(_IDENTIFIER.search(each) for each in (term, part))
        or term_words[-1].lower() == words[-1].lower()
        # The letters need not fit: `Ácido desoxirribonucleico (DNA)`, `Cross-Site Scripting (XSS)`.
        or (_is_acronym(part) and (len(term_words) > 1 or not term.isascii()))
        or (len(words) > 1 and any(_is_acronym(word) and _abbreviates(word, part) for word in term_words))
        or (len(words) > 1 and _is_acronym(term))
    )


def _is_acronym(text: str) -> bool:
    return " " not in text and 2 * sum(map(str.isupper, text)) > max(len(text), 2)


@lru_cache(8)  # `names` asks the same thing up to three times.
def _abbreviates(one: str, other: str) -> bool:
    """Whether the letters of the shorter occur in order in the longer."""
    written = min(one, other, key=len)
    short, long = (bare(fold(each)) for each in sorted((one, other), key=len))
    wanted, letters = [letter for letter in short if letter.isalpha()], iter(long)
    starts_alike = short[:1] == long[:1] or sum(map(str.isupper, written)) > 1
    return len(wanted) > 1 and starts_alike and all(letter in letters for letter in wanted)
