"""A description word by word, matched against the words of each sense."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from dictemb.geometry import Vector, Vectors, inverse_lengths, unit
from dictemb.lexicon.store.model import Stored

NO_ROW, NOT_LOOKED_UP = -1, -2


@dataclass(frozen=True)
class Words:
    vectors: Vectors  # unit rows
    shares: Vector  # by idf; they sum to 1

    def cosines(self, vectors: Vectors) -> Vectors:
        """[vectors, words], and none below zero."""
        return (vectors @ self.vectors.T * inverse_lengths(vectors)[:, None]).clip(0)


class Alignment:
    def __init__(self, stored: Stored) -> None:
        self._vocabulary, self._index, self._bag = stored.vocabulary, stored.index, stored.bag
        self._table = self._bag.table_for(stored.vocabulary)
        self._rows = np.full(len(self._index.terms), NOT_LOOKED_UP)

    def words(self, text: str) -> Words:
        vocabulary = self._vocabulary
        found = [row for token in vocabulary.tokenizer(text) for row in self._bag.rows(token, vocabulary)]
        rows, counts = np.unique(np.array(found, np.int64), return_counts=True)
        weights = self._bag.weights_for(rows, vocabulary) * counts.astype(np.float32)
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
            rows = self._bag.rows(term, self._vocabulary, self._index.lemmas[number] or term)
            self._rows[number] = rows[0] if rows else NO_ROW
        return self._rows[terms]
