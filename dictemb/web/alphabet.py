"""The headwords from A to Z, and those that complete a few typed letters."""

import heapq
import unicodedata
from itertools import groupby

import regex

from dictemb.web.replies import Letter

MAX_LETTERS = 64
COMPLETIONS = 8
# Accents, Hebrew and Arabic vowel points, and apostrophes.
_IGNORED = regex.compile(r"[\u0300-\u036f\u0591-\u05c7\u064b-\u065f\u0670\u02b9-\u02bf'‘’]")
_BETWEEN_WORDS = regex.compile(r"[^\p{L}\p{M}\p{N}]+")


def sort_key(word: str) -> str:
    bare = _IGNORED.sub("", unicodedata.normalize("NFKD", word).lower()).replace("ς", "σ")
    return _BETWEEN_WORDS.sub(" ", bare).strip()


class Alphabet:
    def __init__(self, headwords: list[str]) -> None:
        self._keys = keys = [sort_key(word) for word in headwords]
        order = sorted(range(len(keys)), key=lambda row: (keys[row][:1].isalpha(), keys[row], headwords[row]))
        groups = [(name, list(rows)) for name, rows in groupby(order, lambda row: _initial(keys[row]))]
        self.rows = dict(groups if len(groups) <= MAX_LETTERS else _ranges(groups, len(order) / MAX_LETTERS))
        self.order = order

    def letters(self) -> list[Letter]:
        return [{"name": name, "size": len(rows)} for name, rows in self.rows.items()]

    def complete(self, text: str) -> list[int]:
        """Rows that start with the text, then those with a later word that does. Short ones come first."""
        key = sort_key(text)
        later = f" {key}"
        found = (
            (not other.startswith(key), len(other), row)
            for row, other in enumerate(self._keys)
            if other.startswith(key) or later in other
        )
        return [row for *_, row in heapq.nsmallest(COMPLETIONS, found)] if key else []


def _initial(key: str) -> str:
    if not key[:1].isalpha():
        return "#"
    # ß and the dotless ı would take the names of other letters.
    return key[0].upper() if key[0].upper().lower() == key[0] else key[0]


def _ranges(groups: list[tuple[str, list[int]]], size: float) -> list[tuple[str, list[int]]]:
    """Chinese has thousands of first letters, so neighbours are joined until they hold `size` rows."""
    joined: list[tuple[list[str], list[int]]] = []
    for name, rows in groups:
        if not joined or len(joined[-1][1]) >= size:
            joined.append(([], []))
        joined[-1][0].append(name)
        joined[-1][1].extend(rows)
    return [(names[0] if len(names) == 1 else f"{names[0]}–{names[-1]}", rows) for names, rows in joined]
