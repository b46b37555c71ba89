"""Finds the word that a spelling stands for, or says what was probably meant."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from dictemb.errors import DictembError
from dictemb.geometry import Vector
from dictemb.lexicon.store.model import Stored
from dictemb.text.lemmas import lemma
from dictemb.text.tokens import aliases, fold

MAX_LETTERS = 200
MIN_STEM = 4
SUGGESTIONS = 5


class UnknownWordError(DictembError, KeyError):
    def __init__(self, word: str, suggestions: list[str]) -> None:
        super().__init__(word, suggestions)
        self.word, self.suggestions = word, suggestions

    def __str__(self) -> str:
        shown = self.word if len(self.word) <= 60 else f"{self.word[:60]}…"
        if self.suggestions:
            return f"{shown!r} is not in this model. Did you mean {', '.join(map(repr, self.suggestions))}?"
        return (
            f"{shown!r} is not in this model, and no word is spelled like it. Try `search` to find a meaning."
        )


@dataclass(frozen=True)
class Found:
    vector: Vector
    row: int | None  # None if the vector was composed
    how: str  # exact, case, alias, form, inflection, spelling; or phrase, affixes, ngrams


class Spellings:
    """Each table is built when a look-up first gets that far."""

    def __init__(self, stored: Stored) -> None:
        self._stored = stored
        self._language = stored.about.language
        self._vocabulary = stored.vocabulary

    def resolve(self, word: str) -> Found | None:
        """The model's own word for this spelling. One with an entry beats one that entries only use."""
        unlisted = None
        for row, how in self._readings(word):
            if row is not None and row < self._stored.headword_count:
                return Found(self._vocabulary.vectors[row], row, how)
            if row is not None and unlisted is None:
                unlisted = Found(self._vocabulary.vectors[row], row, how)
        return unlisted

    def find(self, word: str) -> Found:
        if len(word) > MAX_LETTERS and word not in self._vocabulary.index:
            raise UnknownWordError(word, [])
        if found := self.resolve(word):
            return found
        made = self._vocabulary.composer.compose(word)
        if made and made[1] in ("spelling", "inflection"):
            return Found(made[0], self._row_of(made[0]), made[1])
        if made and (made[1] == "phrase" or self._has_stem(word)) and not self._slips(word):
            return Found(made[0], None, made[1])
        raise UnknownWordError(word, self.suggest(word))

    def base(self, row: int) -> int:
        """The word that every sense of this one points at, as "plural of cat" does; or else itself."""
        if row < self._stored.headword_count and self._stored.only_points(row):
            bases = {sense.base for sense in self._stored.entry(row).senses}
            if (
                len(bases) == 1
                and (base := bases.pop())
                and (found := self._vocabulary.row(base)) is not None
            ):
                return found if found < self._stored.headword_count else row
        return row

    def suggest(self, word: str, edits: int | None = None) -> list[str]:
        """Headwords within a few edits, the nearest and then the most used first."""
        from rapidfuzz.distance import OSA
        from rapidfuzz.process import extract

        key = fold(word.strip(), self._language)
        if edits is None:
            edits = min(1 + len(key) // 5, 3) if len(key) > 1 else 0
        spellings, rows = self._suggestible
        near = extract(key, spellings, scorer=OSA.distance, score_cutoff=edits, limit=None)
        ranked = sorted((distance, -self._vocabulary.usage[rows[at]], rows[at]) for _, distance, at in near)
        return list(dict.fromkeys(self._vocabulary.words[row] for *_, row in ranked))[:SUGGESTIONS]

    def _slips(self, word: str) -> list[str]:
        """A word one edit from a headword is likelier a typo than a new word; a long one, two edits."""
        return self.suggest(word, 1 if len(word) < 8 or " " in word else 2)

    def _has_stem(self, word: str) -> bool:
        """Whether half of the word occurs in a known one. A guess from less would answer any nonsense."""
        key, known = fold(word, self._language), "\n".join(self._vocabulary.keys)
        size = max(MIN_STEM, (len(key) + 1) // 2)
        return any(key[start : start + size] in known for start in range(len(key) - size + 1))

    def _readings(self, word: str) -> Iterator[tuple[int | None, str]]:
        yield self._vocabulary.index.get(word), "exact"
        key = fold(" ".join(word.split()), self._language)
        yield self._vocabulary.index.get(key), "case"
        yield self._vocabulary.folded.get(key), "case"
        yield self._aliases.get(key), "alias"
        yield self._forms.get(key), "form"
        yield self._vocabulary.row(lemma(key, self._language)), "inflection"

    def _row_of(self, vector: Vector) -> int | None:
        """The composer answers a variant spelling with a copy of a known word's vector."""
        vectors = np.asarray(self._vocabulary.vectors)
        rows = np.flatnonzero(vectors[:, 0] == vector[0])
        rows = rows[(vectors[rows] == vector).all(axis=1)]
        return int(rows[0]) if len(rows) == 1 else None

    @cached_property
    def _aliases(self) -> dict[str, int]:
        keys = self._vocabulary.keys[: self._stored.headword_count]
        return dict(
            reversed([(half, row) for row, key in enumerate(keys) if "(" in key for half in aliases(key)])
        )

    @cached_property
    def _forms(self) -> dict[str, int]:
        return {fold(form, self._language): row for form, row in reversed(self._stored.forms.items())}

    @cached_property
    def _suggestible(self) -> tuple[list[str], list[int]]:
        count = self._stored.headword_count
        return [*self._vocabulary.keys[:count], *self._aliases], [*range(count), *self._aliases.values()]
