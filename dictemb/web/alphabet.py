"""Words under the letters of their alphabet, and those that complete a few typed letters."""

import heapq
import unicodedata
from collections import Counter
from functools import cached_property
from itertools import groupby

import regex

from dictemb.text.folding import APOSTROPHES
from dictemb.web.collation import Collation
from dictemb.web.replies import Letter

MAX_LETTERS = 64
COMPLETIONS = 8
MAX_KEYS = 24
RARE, ACCENTED = 1000, 30  # a letter gets a key if it occurs once in this many words
# Accents, Hebrew and Arabic vowel points, and apostrophes.
_IGNORED = regex.compile(r"[\u0300-\u036f\u0591-\u05c7\u064b-\u065f\u0670\u02b9-\u02bf'‘’]")
_SPECIAL = regex.compile(rf"(?![\x00-\x7f{APOSTROPHES}])[\p{{L}}\p{{M}}]")
_BETWEEN_WORDS = regex.compile(r"[^\p{L}\p{M}\p{N}]+")


def sort_key(word: str) -> str:
    """A word as it may be typed. Permanent addresses are made from this, so it must never change."""
    bare = _IGNORED.sub("", unicodedata.normalize("NFKD", word).lower()).replace("ς", "σ")
    return _BETWEEN_WORDS.sub(" ", bare).strip()


class Alphabet:
    def __init__(self, words: list[str], collation: Collation | None = None) -> None:
        self._words, self._collation = words, collation or Collation()
        keys = list(map(self._collation.key, words))
        order = sorted(range(len(words)), key=keys.__getitem__)
        named: dict[str, list[int]] = {}
        for _, same in groupby(order, lambda row: keys[row][0][:2]):
            rows = list(same)
            named.setdefault(self._collation.initial(words[rows[0]]), []).extend(rows)
        groups = list(named.items())
        self.rows = dict(groups if len(groups) <= MAX_LETTERS else _ranges(groups, len(words) / MAX_LETTERS))
        self.order = [row for rows in self.rows.values() for row in rows]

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

    def special_letters(self) -> list[str]:
        """Those of the words' letters that a phone's keyboard may lack, in the alphabet's order."""
        text = unicodedata.normalize("NFC", " ".join(self._words).lower())
        counts = Counter(_SPECIAL.findall(text))
        # A large dictionary has a few loans in every alphabet. Search ignores accents, so a letter that only
        # has one is worth a key where it is common.
        common = [
            letter
            for letter, count in counts.most_common()
            if count * (ACCENTED if sort_key(letter).isascii() else RARE) >= len(self._words)
        ]
        if len(common) > MAX_LETTERS:  # a script such as Chinese, which no row of keys can write
            return []
        is_latin = 2 * counts.total() < len(text)
        letters = sorted(common[: MAX_KEYS if is_latin else None], key=self._collation.key)
        return sorted(letters, key=lambda letter: not letter.isalpha())

    @cached_property
    def _keys(self) -> list[str]:
        return list(map(sort_key, self._words))


def _ranges(groups: list[tuple[str, list[int]]], size: float) -> list[tuple[str, list[int]]]:
    """Chinese has thousands of first letters, so neighbours are joined until they hold `size` rows."""
    joined: list[tuple[list[str], list[int]]] = []
    for name, rows in groups:
        if not joined or len(joined[-1][1]) >= size:
            joined.append(([], []))
        joined[-1][0].append(name)
        joined[-1][1].extend(rows)
    return [(names[0] if len(names) == 1 else f"{names[0]}–{names[-1]}", rows) for names, rows in joined]
