"""A teacher's words, and the vector that they give to a gloss."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np

from dictemb.building.matrices import product, sparse
from dictemb.lexicon.search.reverse import OPENINGS
from dictemb.lexicon.wordings import BRACKETS, OPENERS, SEPARATORS
from dictemb.text.compose import Rows
from dictemb.text.lemmas import lemma
from dictemb.text.tokens import primary, split
from dictemb.vectors import Vector, Vectors, unit

MAX_PHRASE = 4  # words
SHARPNESS = 3.0  # a power of the words' weights, so that "be married" is almost all `married`

Key = tuple[str, str | None]  # a word as `spelling` gives it, with a part of speech or for all of them


class Lesson(NamedTuple):
    vectors: Vectors  # [texts, width], of unit rows; zeros where no word is known
    trust: Vector  # [texts]: 1 for a list of known words, and less for a phrase that is only averaged


class Teacher:
    """Row `i` of `vectors` is that of `keys[i]`. Its weight is its idf, from 0 to 1."""

    def __init__(self, keys: Sequence[Key], vectors: Rows, weights: Vector, language: str | None) -> None:
        self.keys, self.vectors, self.weights, self.language = keys, vectors, weights, primary(language)
        self.width: int = vectors[:1].shape[1]
        self._rows = dict(zip(reversed(keys), reversed(range(len(keys))), strict=True))
        self._weights: list[float] = (weights**SHARPNESS).tolist()

    def read(self, texts: Sequence[str], parts_of_speech: Sequence[str | None] | None = None) -> Lesson:
        """A text is a word, or a gloss such as "to cut, chop (wood)", whose parts count alike."""
        cells, trust = [], np.zeros(len(texts), np.float32)
        for at, (text, pos) in enumerate(zip(texts, parts_of_speech or [None] * len(texts), strict=True)):
            parts = [list(self._words(tokens, pos)) for tokens in self._parts(text)]
            for words in parts:
                # A word that the teacher lacks is a rare one, and may be all that matters.
                weights = [1.0 if row is None else self._weights[row] for row in words]
                known = [(row, own) for row, own in zip(words, weights, strict=True) if row is not None]
                cells += [(at, row, weight / sum(weights)) for row, weight in known]
                trust[at] += max((weight for _, weight in known), default=0) / sum(weights) / len(parts)
        owners, rows, shares = np.array(cells).reshape(-1, 3).T
        used, columns = np.unique(rows.astype(int), return_inverse=True)
        means = product(sparse(shares, owners, columns, (len(texts), len(used))), unit(self.vectors[used]))
        return Lesson(unit(means), trust)

    def rarity(self, word: str) -> float | None:
        """Its idf, or None if the teacher lacks it."""
        return None if (row := self._rows.get((word, None))) is None else float(self.weights[row])

    def _parts(self, text: str) -> list[list[str]]:
        """A remark in brackets narrows a gloss, and is no part of it."""
        for kept in (re.sub(BRACKETS, " ", text), text):
            if parts := list(
                filter(None, (split(part, self.language) for part in re.split(SEPARATORS, kept)))
            ):
                return parts
        return []

    def _words(self, tokens: list[str], pos: str | None) -> Iterator[int | None]:
        """The row of each word or phrase, the longest first, or None for a word that is unknown."""
        start = int(len(tokens) > 1 and tokens[0] in OPENERS.get(self.language, ()))
        if start and not pos:
            pos = OPENINGS.get(self.language, {}).get(tokens[0])
        while start < len(tokens):
            sizes = range(min(MAX_PHRASE, len(tokens) - start), 0, -1)
            found = ((self._row(tokens[start : start + size], pos), size) for size in sizes)
            row, size = next((each for each in found if each[0] is not None), (None, 1))
            yield row
            start += size

    def _row(self, tokens: list[str], pos: str | None) -> int | None:
        first, *rest = tokens
        spellings = [tokens, [*tokens[:-1], lemma(tokens[-1], self.language)]]
        if rest:
            spellings.append([lemma(first, self.language), *rest])
        keys = ((" ".join(each), wanted) for each in spellings for wanted in (pos, None))
        return next((self._rows[key] for key in keys if key in self._rows), None)


def spelling(word: str, language: str | None) -> str:
    """`fountain pen` for `Fountain-pen` too."""
    return " ".join(split(word, language))
