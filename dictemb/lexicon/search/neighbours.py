"""Nearest rows by cosine."""

import numpy as np
from numpy.typing import NDArray

from dictemb.lexicon.compact import CompactRows, VectorRows
from dictemb.vectors import Vector, Vectors, inverse_lengths, unit


class Neighbours:
    """Keeps the rows' lengths, not a second, unit-length copy of the rows."""

    def __init__(self, vectors: VectorRows, count: int | None = None) -> None:
        """Among the first `count` rows, or all."""
        self._vectors: VectorRows
        if isinstance(vectors, CompactRows):
            self._vectors = vectors.first(len(vectors) if count is None else count)
        else:
            self._vectors = np.asarray(vectors[:count], np.float32)
            self._scale = inverse_lengths(self._vectors)

    def cosines(self, queries: Vectors) -> Vectors:
        """(dimensions,) gives (rows,), and (queries, dimensions) gives (queries, rows)."""
        if isinstance(self._vectors, CompactRows):
            return self._vectors.cosines(queries)
        scores = unit(queries) @ self._vectors.T
        scores *= self._scale
        return scores


def best(scores: Vector, k: int) -> NDArray[np.intp]:
    """The places of the `k` highest scores above minus infinity: highest first, and ties in order."""
    floor = -np.inf
    if 0 < k < len(scores):
        # The k-th best of a sample is a floor for the k-th best of all, and is far quicker to find.
        sample = scores[:: max(1, int((len(scores) / k) ** 0.5) // 2)]
        floor = np.partition(sample, -k)[-k]
    places = np.flatnonzero(scores >= floor if floor > -np.inf else scores > floor)
    return places[np.argsort(-scores[places], kind="stable")[:k]]
