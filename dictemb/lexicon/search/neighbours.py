"""Nearest rows by cosine."""

import numpy as np
from numpy.typing import NDArray

from dictemb.geometry import Vector, Vectors, inverse_lengths, unit


class Neighbours:
    """Keeps the rows' lengths, not a second, unit-length copy of the rows."""

    def __init__(self, vectors: Vectors) -> None:
        self._vectors = vectors
        self._scale = inverse_lengths(vectors)

    def cosines(self, queries: Vectors) -> Vectors:
        """(dimensions,) gives (rows,), and (queries, dimensions) gives (queries, rows)."""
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
