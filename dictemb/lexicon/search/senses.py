"""Cosines between a description and many senses at once."""

import numpy as np
from numpy.typing import NDArray
from scipy import sparse

from dictemb.geometry import Vector, inverse_lengths, unit
from dictemb.lexicon.search.overlap import ones
from dictemb.lexicon.store.model import Stored


class StoredSenses:
    def __init__(self, stored: Stored) -> None:
        self._vectors = stored.sense_table

    def cosines(self, text: str, vector: Vector, senses: NDArray) -> Vector:
        return self._vectors[senses].astype(np.float32) @ unit(vector)


class BaggedSenses:
    """For a model without sense vectors: both sides are bags of words, and a sense's is made when needed."""

    def __init__(self, stored: Stored) -> None:
        vocabulary, index, bag = stored.vocabulary, stored.index, stored.bag
        self._stored = stored
        self._table = np.asarray(bag.table_for(vocabulary))
        terms = zip(index.terms, index.lemmas, strict=True)
        found = [bag.rows(term, vocabulary, lemmas or term) for term, lemmas in terms]
        rows = np.array([row for rows in found for row in rows], np.int64)
        weights = bag.weights_for(rows, vocabulary) * inverse_lengths(self._table)[rows]
        offsets = np.cumsum([0, *map(len, found)])
        by_term = sparse.csr_array((weights, rows, offsets), (len(found), len(self._table)))
        self._weights = ones(index.term_ids, index.term_offsets, len(found)) @ by_term

    def cosines(self, text: str, vector: Vector, senses: NDArray) -> Vector:
        query = self._stored.bag.embed([text], [None], self._stored.vocabulary)[0]
        means = self._weights[senses] @ self._table
        return means @ unit(query) * inverse_lengths(means)
