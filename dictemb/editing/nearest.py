"""Exact nearest neighbours, a block of rows at a time, so that all pairs are never held."""

from collections.abc import Iterator

import numpy as np
from numpy.typing import NDArray

CELLS = 1 << 23  # scores in one block
_STRIDE = 32

Places = NDArray[np.intp]
Scores = NDArray[np.float32]


def blocks(rows: int, columns: int) -> Iterator[slice]:
    size = max(CELLS // max(columns, 1), 256)
    return (slice(start, min(start + size, rows)) for start in range(0, rows, size))


def top(scores: Scores, k: int) -> tuple[Places, Scores]:
    """[rows, k] twice: the columns of each row's highest scores, best first, and those scores."""
    rows, width = scores.shape
    k, step = min(k, width), width // _STRIDE
    columns = np.broadcast_to(np.arange(width), scores.shape)
    if step > 4 * k:
        # The k best lie in the k groups with the best maxima, and a maximum is far quicker than a partition.
        maxima = scores[:, : step * _STRIDE].reshape(rows, _STRIDE, step).max(axis=1)
        groups = np.argpartition(maxima, -k)[:, -k:, None] + step * np.arange(_STRIDE)
        columns = np.hstack([groups.reshape(rows, -1), columns[:, step * _STRIDE :]])
        scores = np.take_along_axis(scores, columns, 1)
    kept = np.argpartition(scores, -k)[:, width - k if not k else -k :]
    columns, scores = np.take_along_axis(columns, kept, 1), np.take_along_axis(scores, kept, 1)
    order = np.lexsort((columns, -scores))
    return np.take_along_axis(columns, order, 1), np.take_along_axis(scores, order, 1)


def nearest(queries: NDArray, rows: NDArray, k: int) -> tuple[Places, Scores]:
    """`top` of the dot products."""
    rows = rows.astype(np.float32, copy=False)
    found = [top(queries[at].astype(np.float32) @ rows.T, k) for at in blocks(len(queries), len(rows))]
    return np.vstack([places for places, _ in found]), np.vstack([scores for _, scores in found])
