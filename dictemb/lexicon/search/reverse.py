"""The reverse dictionary: how well each headword answers a description."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from dictemb.errors import DictembError
from dictemb.geometry import Vector
from dictemb.lexicon.search.alignment import Alignment
from dictemb.lexicon.search.filters import Filters
from dictemb.lexicon.search.neighbours import Neighbours, best
from dictemb.lexicon.search.overlap import Overlap
from dictemb.lexicon.search.senses import BaggedSenses, StoredSenses
from dictemb.lexicon.store.model import Stored
from dictemb.text.tokens import primary

SHORTLIST = 300
COMMON = 300  # a word that so many entries use counts as fully common
# The weights of a score's terms, which docs/reverse-dictionary.md explains.
HEADWORD, ONE_WORD, MENTIONED, USAGE, SENSES = 0.44, -0.18, -0.064, 0.03, 0.02
SENSE, RECALL, QUOTED, RANK, LENGTH, OPENING = 0.38, 0.34, 0.3, -0.032, -0.016, 0.088
OVERLAP = 0.2  # stands in for SENSE and RECALL until the shortlist is made
OPENINGS = {"en": {"to": "verb", "a": "noun", "an": "noun", "the": "noun"}}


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
    def __init__(self, stored: Stored, neighbours: Neighbours) -> None:
        vocabulary = self._vocabulary = stored.vocabulary
        self._stored, self._index, self._neighbours = stored, stored.index, neighbours
        self._overlap, self._alignment = (
            Overlap(self._index, vocabulary.about.text_language),
            Alignment(stored),
        )
        self._senses = (StoredSenses if stored.has_sense_vectors else BaggedSenses)(stored)
        counts = np.diff(self._index.sense_offsets)
        self._owners = np.repeat(np.arange(len(counts)), counts)
        usage, lengths = vocabulary.usage[: len(counts)].clip(max=COMMON), np.diff(self._index.term_offsets)
        self._prior = (USAGE * np.log1p(usage) + SENSES * np.log(counts.clip(1))).astype(np.float32)
        self._sense_prior = (RANK * np.log1p(self._index.ranks) + LENGTH * np.log1p(lengths)).astype(
            np.float32
        )

    def rank(self, text: str, filters: Filters) -> Ranking:
        vocabulary = self._vocabulary
        allowed = filters.allowed(self._index, lambda: vocabulary.keys, vocabulary.about.language)
        vector, lemmas = self._stored.embed([text], [None])[0], self._overlap.lemmas(text)
        overlap = self._overlap.cosines(lemmas)
        if not vector.any() and not overlap.any():
            raise UnknownTextError(
                f"The model knows no word of {text[:60]!r}. Describe it in the words of the definitions."
            )
        tokens = vocabulary.tokenizer(text)
        heads = HEADWORD * self._neighbours.cosines(vector) + self._prior
        heads[self._mentioned([*tokens, *lemmas])] += MENTIONED
        senses = self._sense_prior + QUOTED * overlap**3 + self._opening(tokens)
        senses = np.where(allowed, senses, np.float32(-np.inf))
        scores = heads + self._best(senses + OVERLAP * overlap)

        short = np.zeros(len(heads), bool)
        short[best(scores, SHORTLIST)] = True
        read, words = np.flatnonzero(short[self._owners]), self._alignment.words(text)
        senses[read] += SENSE * self._senses.cosines(text, vector, read)
        senses[read] += RECALL * self._alignment.recall(words, read)
        rows = np.flatnonzero(short)
        heads[rows] += ONE_WORD * words.cosines(vocabulary.vectors[rows]).max(axis=1, initial=0)
        close = (heads + self._best(senses))[rows]
        # The others keep their rough order, below the whole shortlist.
        scores -= max(0, scores[~short].max(initial=-np.inf) - close.min(initial=np.inf) + 1e-3)
        scores[rows] = close
        return Ranking(scores, senses, self._index.sense_offsets)

    def _mentioned(self, words: list[str]) -> list[int]:
        """People seldom use the word that they describe. A gloss is of another language, and no mention."""
        vocabulary = self._vocabulary
        rows = [] if vocabulary.about.bilingual else map(vocabulary.index.get, words)
        return [row for row in rows if row is not None and row < len(vocabulary.headwords)]

    def _opening(self, tokens: list[str]) -> Vector:
        """A bonus for the senses of the part of speech that the first word promises."""
        openings = OPENINGS.get(primary(self._vocabulary.about.text_language), {})
        promised = openings.get(tokens[0]) if tokens else None
        bonus = np.array([OPENING * (pos == promised) for pos in self._index.pos], np.float32)
        return bonus[self._index.pos_ids]

    def _best(self, senses: Vector) -> Vector:
        scores = np.full(len(self._prior), -np.inf, np.float32)
        np.maximum.at(scores, self._owners, senses)
        return scores
