"""Cosines between a description and many senses at once."""

from __future__ import annotations

from typing import TYPE_CHECKING

import numpy as np
from numpy.typing import NDArray
from scipy import sparse

from dictemb.geometry import Vector, inverse_lengths, unit
from dictemb.lexicon.search.overlap import ones

if TYPE_CHECKING:
    from dictemb.lexicon.lexicon import Lexicon


class StoredSenses:
    def __init__(self, lexicon: Lexicon) -> None:
        self._vectors = lexicon.stored.sense_vectors()

    def cosines(self, text: str, vector: Vector, senses: NDArray) -> Vector:
        return self._vectors[senses].astype(np.float32) @ unit(vector)


class BaggedSenses:
    """For a model without sense vectors: both sides are bags of words, and a sense's is made when needed."""

    def __init__(self, lexicon: Lexicon) -> None:
        self._lexicon, index, bag = lexicon, lexicon.stored.index, lexicon.stored.bag
        self._table = bag.table_for(lexicon)
        terms = zip(index.terms, index.lemmas, strict=True)
        found = [bag.rows(term, lexicon, lemmas or term) for term, lemmas in terms]
        rows = np.array([row for rows in found for row in rows], np.int64)
        weights = bag.weights_for(rows, lexicon) * inverse_lengths(self._table)[rows]
        offsets = np.cumsum([0, *map(len, found)])
        by_term = sparse.csr_array((weights, rows, offsets), (len(found), len(self._table)))
        self._weights = ones(index.term_ids, index.term_offsets, len(found)) @ by_term

    def cosines(self, text: str, vector: Vector, senses: NDArray) -> Vector:
        query = self._lexicon.stored.bag.embed([text], [None], self._lexicon)[0]
        means = self._weights[senses] @ self._table
        return means @ unit(query) * inverse_lengths(means)
