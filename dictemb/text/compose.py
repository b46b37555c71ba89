"""Vectors for words that have none, made from the words that they resemble.

No affix is listed here. A change of ending or beginning is trusted as far as the known words that
differ by the same change have similar vectors, so the method suits any language.
"""

from bisect import bisect_left
from collections.abc import Iterator, Sequence
from functools import cached_property, lru_cache
from itertools import islice
from typing import Any, Protocol

import numpy as np
from numpy.typing import NDArray

from dictemb.text.folding import bare
from dictemb.text.lemmas import lemma
from dictemb.text.tokens import Tokenizer, fold

Vector = NDArray[np.float32]

MAX_LETTERS = 200
MIN_STEM = 3
MAX_AFFIX = 10
RELATIVES = 30  # tried for each length of stem
EVIDENCE = 60  # pairs of known words that judge a change
DOUBT = 2.0  # a change starts with this many imagined pairs,
PRIOR = 0.05  # whose cosine is this much for each letter of the stem past the second
SHARPNESS = 2.0
STEM_POWER = 2.0
NGRAM_SIZES = (4, 5, 6)
NGRAM_WORDS = 50
NGRAM_WEIGHT = 0.004  # beside the relatives, whose weights are small


class Rows(Protocol):
    def __len__(self) -> int: ...

    def __getitem__(self, rows: Any, /) -> Vector: ...


class Composer:
    def __init__(self, words: Sequence[str], vectors: Rows, language: str | None) -> None:
        self._words, self._vectors, self._language = words, vectors, language

    def compose(self, word: str) -> tuple[Vector, str] | None:
        """A vector and how it was made, or None if no known word resembles this one.

        The ways are "spelling", "inflection", "phrase", "affixes" and "ngrams", tried in that order.
        """
        key = fold(word.strip(), self._language)
        if not key or len(key) > MAX_LETTERS:
            return None
        if found := self._resolve(key):
            return self._vectors[found[0]].copy(), found[1]
        parts = Tokenizer(self._language)(key)
        if len(parts) > 1:
            return self._scaled(self._from_phrase(parts), "phrase")
        if parts and parts != [key]:
            return self.compose(parts[0])
        affixes, ngrams = self._from_affixes(key), self._from_ngrams(key)
        if affixes is None:
            return self._scaled(ngrams, "ngrams")
        return self._scaled(affixes if ngrams is None else affixes + NGRAM_WEIGHT * ngrams, "affixes")

    def _resolve(self, key: str) -> tuple[int, str] | None:
        if key in self._rows:
            return self._rows[key], "spelling"
        base = lemma(key, self._language)
        if base in self._rows:
            return self._rows[base], "inflection"
        for spelling, how in ((key, "spelling"), (base, "inflection")):
            if (row := self._bare_rows.get(bare(spelling))) is not None:
                return row, how
        return None

    def _from_phrase(self, parts: list[str]) -> Vector | None:
        # A short word is usually a function word, in any language.
        found = [min(len(part), 5) * _unit(made[0]) for part in parts if (made := self.compose(part))]
        return np.sum(found, axis=0) if found else None

    def _from_affixes(self, key: str) -> Vector | None:
        weights: dict[int, float] = {}
        for side, spelling in ((self._endings, key), (self._beginnings, key[::-1])):
            for row, stem, trust in side.relatives(spelling):
                weight = trust**SHARPNESS * (stem / len(key)) ** STEM_POWER
                weights[row] = max(weight, weights.get(row, 0.0))
        if not weights:
            return None
        return np.array(list(weights.values()), np.float32) @ _unit(self._vectors[list(weights)])

    def _from_ngrams(self, key: str) -> Vector | None:
        padded = f"\n{key}\n"
        grams = [padded[at : at + size] for size in NGRAM_SIZES for at in range(len(padded) - size + 1)]
        # The words of a gram that says little point in all directions, so their mean is short.
        means = [
            _unit(self._vectors[rows]).sum(axis=0) / (len(rows) + DOUBT)
            for gram in grams
            if (rows := list(islice(self._containing(gram), NGRAM_WORDS)))
        ]
        return np.sum(means, axis=0) if 3 * len(means) >= max(len(grams), 1) else None

    def _containing(self, gram: str) -> Iterator[int]:
        text, at = self._text, -1
        while (at := text.find(gram, at + 1)) >= 0:
            yield self._rows[text[text.rfind("\n", 0, at + 1) + 1 : text.find("\n", at + 1)]]

    def _scaled(self, vector: Vector | None, how: str) -> tuple[Vector, str] | None:
        if vector is None or not vector.any():
            return None
        return (_unit(vector) * self._length).astype(np.float32), how

    @cached_property
    def _rows(self) -> dict[str, int]:
        rows: dict[str, int] = {}
        for row, word in enumerate(self._words):
            if (key := fold(word, self._language)) == word or key not in rows:
                rows[key] = row
        return rows

    @cached_property
    def _bare_rows(self) -> dict[str, int]:
        return {short: row for key, row in reversed(self._rows.items()) if (short := bare(key))}

    @cached_property
    def _text(self) -> str:
        return "\n" + "\n".join(key for key in self._rows if "\n" not in key) + "\n"

    @cached_property
    def _endings(self) -> "_Endings":
        return _Endings({key: row for key, row in self._rows.items() if " " not in key}, self._vectors)

    @cached_property
    def _beginnings(self) -> "_Endings":
        return _Endings({key[::-1]: row for key, row in self._rows.items() if " " not in key}, self._vectors)

    @cached_property
    def _length(self) -> float:
        sample = self._vectors[:: 1 + len(self._vectors) // 1000]
        return float(np.linalg.norm(sample, axis=1).mean())


class _Endings:
    """The known words that differ from a word by their ending. Given reversed words, by their beginning."""

    def __init__(self, rows: dict[str, int], vectors: Rows) -> None:
        self._rows, self._vectors = rows, vectors
        self._forwards = sorted(rows)
        self._backwards = sorted(word[::-1] for word in rows)
        # Bounded, since a server composes whatever its users type.
        self._evidence = lru_cache(1 << 16)(self._gather)

    def relatives(self, word: str) -> Iterator[tuple[int, int, float]]:
        """Each relative's row, the length of the shared stem, and the cosine to expect."""
        for size in range(len(word), max(MIN_STEM, len(word) - MAX_AFFIX) - 1, -1):
            stem, ending = word[:size], word[size:]
            others = (other[size:] for other in _starting(self._forwards, stem))
            differing = [other for other in others if other[:1] != ending[:1] and len(other) <= MAX_AFFIX]
            for other in sorted(differing, key=len)[:RELATIVES]:
                total, pairs = self._evidence(*sorted((ending, other), key=lambda each: (len(each), each)))
                prior = PRIOR * min(size - 2, 8)
                yield self._rows[stem + other], size, max(0.0, (total + DOUBT * prior) / (pairs + DOUBT))

    def _gather(self, short: str, long: str) -> tuple[float, int]:
        """The summed cosines of known pairs that differ by these endings, and their number."""
        # The longer ending has fewer words to go through.
        stems = (word[len(long) :][::-1] for word in _starting(self._backwards, long[::-1]))
        pairs = [
            (self._rows[stem + long], self._rows[stem + short])
            for stem in stems
            if len(stem) > MIN_STEM and stem + short in self._rows
        ]
        pairs = pairs[:: 1 + len(pairs) // EVIDENCE]
        return float(_unit(self._vectors[np.array(pairs, int).reshape(-1, 2)]).prod(axis=1).sum()), len(pairs)


def _starting(ordered: list[str], start: str) -> list[str]:
    return ordered[bisect_left(ordered, start) : bisect_left(ordered, start + "\U0010ffff")]


def _unit(vectors: Vector) -> Vector:
    return vectors / np.maximum(np.linalg.norm(vectors, axis=-1, keepdims=True), 1e-12)
