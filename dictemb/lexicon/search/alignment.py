"""A description word by word, matched against the words of each sense."""

from __future__ import annotations

from dataclasses import dataclass
from typing import TYPE_CHECKING

import numpy as np
from numpy.typing import NDArray

from dictemb.geometry import Vector, Vectors, inverse_lengths, unit

if TYPE_CHECKING:
    from dictemb.lexicon.lexicon import Lexicon

NO_ROW, NOT_LOOKED_UP = -1, -2


@dataclass(frozen=True)
class Words:
    vectors: Vectors  # unit rows
    shares: Vector  # by idf; they sum to 1

    def cosines(self, vectors: Vectors) -> Vectors:
        """[vectors, words], and none below zero."""
        return (vectors @ self.vectors.T * inverse_lengths(vectors)[:, None]).clip(0)


class Alignment:
    def __init__(self, lexicon: Lexicon) -> None:
        self._lexicon, self._index, self._bag = lexicon, lexicon.stored.index, lexicon.stored.bag
        self._table = self._bag.table_for(lexicon)
        self._rows = np.full(len(self._index.terms), NOT_LOOKED_UP)

    def words(self, text: str) -> Words:
        lexicon = self._lexicon
        found = [row for token in lexicon.tokenizer(text) for row in self._bag.rows(token, lexicon)]
        rows, counts = np.unique(np.array(found, np.int64), return_counts=True)
        weights = self._bag.weights_for(rows, lexicon) * counts.astype(np.float32)
        return Words(unit(self._table[rows]), weights / (weights.sum() or 1))

    def recall(self, words: Words, senses: NDArray) -> Vector:
        """For each sense, the mean over `words` of the cosine to the nearest word of its definition."""
        starts, stops = self._index.term_offsets[senses], self._index.term_offsets[senses + 1]
        lengths, recall = stops - starts, np.zeros(len(senses), np.float32)
        if not lengths.any() or not len(words.shares):
            return recall
        firsts = np.cumsum(lengths) - lengths
        places = np.repeat(starts - firsts, lengths) + np.arange(lengths.sum())
        terms, order = np.unique(self._index.term_ids[places], return_inverse=True)
        rows = self._rows_of(terms)
        cosines = words.cosines(self._table[rows]) * (rows != NO_ROW)[:, None]
        recall[lengths > 0] = np.maximum.reduceat(cosines[order], firsts[lengths > 0]) @ words.shares
        return recall

    def _rows_of(self, terms: NDArray) -> NDArray:
        """Looked up on first use, which spares a single search the whole vocabulary."""
        for number in terms[self._rows[terms] == NOT_LOOKED_UP].tolist():
            term = self._index.terms[number]
            rows = self._bag.rows(term, self._lexicon, self._index.lemmas[number] or term)
            self._rows[number] = rows[0] if rows else NO_ROW
        return self._rows[terms]
