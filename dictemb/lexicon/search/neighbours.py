"""Nearest rows by cosine."""

import numpy as np

from dictemb.lexicon.compact import CompactRows, VectorRows
from dictemb.vectors import Vectors, inverse_lengths, unit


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
