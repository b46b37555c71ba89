"""A trained dictionary, ready for queries."""

import os
from collections.abc import Sequence
from functools import cached_property
from pathlib import Path

import numpy as np

from dictemb.errors import DictembError
from dictemb.lexicon.embedder import Embedder, Vector, Vectors, inverse_lengths, unit
from dictemb.lexicon.spellings import Spellings
from dictemb.lexicon.store import Stored
from dictemb.text.tokens import Tokenizer


def load(path: str | os.PathLike[str]) -> "Lexicon":
    """Open a run folder, or its `model/` folder."""
    return Lexicon(Stored(Path(path).expanduser()))


class Lexicon:
    def __init__(self, stored: Stored) -> None:
        self.stored = stored
        self.about = stored.about
        self.words = stored.words
        self.vectors = stored.vectors
        self.usage = stored.usage
        self.headwords = stored.words[: stored.headword_count]
        self.spellings = Spellings(stored)

    @property
    def index(self) -> dict[str, int]:
        return self.spellings.exact

    @property
    def embedder(self) -> Embedder:
        return self.stored.embedder

    @cached_property
    def tokenizer(self) -> Tokenizer:
        return self.about.tokenizer(self.headwords)

    def __getitem__(self, word: str) -> Vector:
        if (row := self.spellings.row(word)) is None:
            raise DictembError(f"{word!r} is not in this model.")
        return self.vectors[row]

    def similar(self, word: str, k: int = 10) -> list[tuple[str, float]]:
        return [pair for pair in self._nearest(self[word], k + 1) if pair[0] != word][:k]

    def search(self, text: str, k: int = 10) -> list[tuple[str, float]]:
        return self._nearest(self.embed([text])[0], k)

    def embed(self, texts: Sequence[str], headwords: Sequence[str | None] | None = None) -> Vectors:
        return self.embedder.embed(texts, headwords or [None] * len(texts), self)

    def _nearest(self, vector: Vector, k: int) -> list[tuple[str, float]]:
        vectors = self.vectors[: len(self.headwords)]
        scores = vectors @ unit(vector) * inverse_lengths(vectors)
        return [(self.words[row], float(scores[row])) for row in np.argsort(-scores)[:k]]
