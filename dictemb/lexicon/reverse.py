"""The reverse dictionary: how well each headword answers a description."""

from __future__ import annotations

from dataclasses import dataclass
from typing import TYPE_CHECKING

import numpy as np
from numpy.typing import NDArray

from dictemb.errors import DictembError
from dictemb.lexicon.embedder import Vector
from dictemb.lexicon.filters import Filters
from dictemb.lexicon.neighbours import best
from dictemb.lexicon.overlap import Overlap
from dictemb.lexicon.senses import BaggedSenses, StoredSenses

if TYPE_CHECKING:
    from dictemb.lexicon.lexicon import Lexicon

SHORTLIST = 500


class UnknownTextError(DictembError):
    """A description with no word that the model knows."""


@dataclass(frozen=True)
class Ranking:
    scores: Vector  # (headwords,), minus infinity where the filters leave no sense
    sense_scores: Vector  # (senses,)
    offsets: NDArray

    def sense(self, row: int) -> int:
        """The place in its entry of the sense that matched."""
        return int(self.sense_scores[self.offsets[row] : self.offsets[row + 1]].argmax())


class Reverse:
    def __init__(self, lexicon: Lexicon) -> None:
        self._lexicon, self._index = lexicon, lexicon.stored.index
        self._overlap = Overlap(self._index, lexicon.about.text_language)
        self._senses = (StoredSenses if lexicon.stored.has_sense_vectors else BaggedSenses)(lexicon)
        self._owners = np.repeat(np.arange(len(lexicon.headwords)), np.diff(self._index.sense_offsets))
        self._prior = 0.03 * np.log1p(lexicon.usage[: len(lexicon.headwords)].clip(max=300), dtype=np.float32)

    def rank(self, text: str, filters: Filters) -> Ranking:
        lexicon = self._lexicon
        allowed = filters.allowed(self._index, lambda: lexicon.spellings.keys, lexicon.about.language)
        vector = lexicon.embed([text])[0]
        overlap = self._overlap.cosines(self._overlap.lemmas(text))
        if not vector.any() and not overlap.any():
            raise UnknownTextError(
                f"The model knows no word of {text[:60]!r}. Describe it in the words of the definitions."
            )
        heads = lexicon.neighbours.cosines(vector) + self._prior
        senses = np.where(allowed, 0.3 * overlap, np.float32(-np.inf))
        short = np.zeros(len(heads), bool)
        short[best(heads + self._best(senses), SHORTLIST)] = True
        read = np.flatnonzero(short[self._owners])
        senses[read] += self._senses.cosines(text, vector, read).clip(0)
        return Ranking(heads + self._best(senses), senses, self._index.sense_offsets)

    def _best(self, senses: Vector) -> Vector:
        scores = np.full(len(self._prior), -np.inf, np.float32)
        np.maximum.at(scores, self._owners, senses)
        return scores
