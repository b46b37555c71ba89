"""Finds the row that a spelling stands for."""

from functools import cached_property

from dictemb.lexicon.store import Stored
from dictemb.text.tokens import fold


class Spellings:
    def __init__(self, stored: Stored) -> None:
        self._stored = stored
        self._language = stored.about.language

    @cached_property
    def exact(self) -> dict[str, int]:
        return dict(zip(self._stored.words, range(len(self._stored.words)), strict=True))

    def row(self, word: str) -> int | None:
        """As written, or else in any letter case."""
        if (row := self.exact.get(word)) is not None:
            return row
        key = fold(word, self._language)
        return self.exact.get(key, self._folded.get(key))

    @cached_property
    def _folded(self) -> dict[str, int]:
        folded: dict[str, int] = {}
        for row, word in enumerate(self._stored.words):
            if (key := fold(word, self._language)) != word:
                folded.setdefault(key, row)
        return folded
