"""How far the words of a description are those of each sense."""

from collections import defaultdict
from itertools import count

import numpy as np
from numpy.typing import NDArray
from scipy import sparse

from dictemb.geometry import Vector
from dictemb.lexicon.store.index import SenseIndex, lemmas_of
from dictemb.text.tokens import Tokenizer


class Overlap:
    """The cosine between sets of lemmas, each weighted by its idf over the senses."""

    def __init__(self, index: SenseIndex, language: str | None) -> None:
        self._language = language
        ids: dict[str, int] = defaultdict(count().__next__)
        columns, offsets = [], [0]
        for term, lemmas in zip(index.terms, index.lemmas, strict=True):
            columns += [ids[lemma] for lemma in (lemmas or term).split()]
            offsets.append(len(columns))
        self._ids = dict(ids)
        self._known = dict(zip(index.terms, index.lemmas, strict=True))
        by_term = ones(columns, offsets, len(ids))
        self._postings = (ones(index.term_ids, index.term_offsets, len(index.terms)) @ by_term).tocsc()
        self._postings.data[:] = 1
        self._idf = np.log1p(len(index.ranks) / (1 + np.diff(self._postings.indptr))).astype(np.float32)
        self._lengths = np.sqrt(self._postings @ self._idf**2).clip(1e-6)

    def lemmas(self, text: str) -> list[str]:
        # The stored lemmas spare most queries the second that the lemmatiser takes to start.
        found = []
        for word in Tokenizer(self._language)(text):
            found += (
                (self._known[word] or word).split()
                if word in self._known
                else lemmas_of(word, self._language)
            )
        return found

    def cosines(self, lemmas: list[str]) -> Vector:
        ids = sorted({self._ids[lemma] for lemma in lemmas if lemma in self._ids})
        weights = self._idf[ids]
        return self._postings[:, ids] @ (weights**2 / (np.linalg.norm(weights) or 1)) / self._lengths


def ones(columns: list[int] | NDArray, offsets: list[int] | NDArray, width: int) -> sparse.csr_array:
    return sparse.csr_array((np.ones(len(columns), np.float32), columns, offsets), (len(offsets) - 1, width))
