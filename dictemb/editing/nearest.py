"""Exact nearest neighbours, a block of rows at a time, so that all pairs are never held."""

from collections.abc import Iterator

import numpy as np
from numpy.typing import NDArray

from dictemb.progress import track
from dictemb.vectors import Vectors, unit

CELLS = 1 << 23  # scores in one block
_STRIDE, _TILE = 32, 2048

Places = NDArray[np.intp]
Scores = NDArray[np.float32]


def blocks(rows: int, columns: int) -> Iterator[slice]:
    size = max(CELLS // max(columns, 1), 256)
    return (slice(start, min(start + size, rows)) for start in range(0, rows, size))


def centred(vectors: Vectors) -> Vectors:
    """Of unit length, less their mean as far as there are enough of them to show one."""
    return unit(vectors - vectors.sum(0) / (len(vectors) + 100))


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
    kept = np.argpartition(scores, -k)[:, -k:]
    columns, scores = np.take_along_axis(columns, kept, 1), np.take_along_axis(scores, kept, 1)
    order = np.lexsort((columns, -scores))
    return np.take_along_axis(columns, order, 1), np.take_along_axis(scores, order, 1)


def nearest(queries: NDArray, rows: NDArray, k: int) -> tuple[Places, Scores]:
    """`top` of the dot products."""
    rows = rows.astype(np.float32, copy=False)
    found = [top(queries[at].astype(np.float32) @ rows.T, k) for at in blocks(len(queries), len(rows))]
    return np.vstack([places for places, _ in found]), np.vstack([scores for _, scores in found])


def best_of(scores: NDArray, groups: Places) -> Places:
    """For each score, the place of the highest in its group."""
    order = np.lexsort((-scores, groups))
    return order[np.searchsorted(groups[order], groups)]


def dots(one: NDArray, other: NDArray, left: Places, right: Places) -> Scores:
    """The dot product of `one[left[i]]` and `other[right[i]]` for each i."""
    found = np.empty(len(left), np.float32)
    for at in blocks(len(left), one.shape[1]):
        found[at] = np.einsum("ij,ij->i", one[left[at]], other[right[at]], dtype=np.float32)
    return found


def neighbours(vectors: NDArray, classes: Places, k: int, floor: float) -> tuple[Places, Places, Scores]:
    """Each row's `k` best others above `floor`, as (row, other, cosine) in order of row and then rank.

    Rows of two classes are not compared, unless one class is 0. Each pair is multiplied once.
    """
    order = np.argsort(classes, kind="stable")
    tiles = [order[at : at + _TILE] for at in range(0, len(order), _TILE)]
    floors = np.full(len(vectors), floor, np.float32)
    found, pending = [(order[:0], order[:0], floors[:0])], 0

    def keep_best() -> None:
        rows, others, cosines = map(np.concatenate, zip(*found, strict=True))
        best = np.lexsort((others, -cosines, rows))
        ranks = ranks_in(rows[best])
        floors[rows[best[ranks == k - 1]]] = cosines[best[ranks == k - 1]]
        found[:] = [(rows[best[ranks < k]], others[best[ranks < k]], cosines[best[ranks < k]])]

    for number, one in enumerate(track(tiles, "Comparing senses", len(tiles))):
        own = vectors[one].astype(np.float32)
        for other in tiles[number:]:
            if classes[one[0]] and classes[one[-1]] < classes[other[0]]:
                break
            scores = (own @ vectors[other].astype(np.float32, copy=False).T).ravel()
            cells = np.flatnonzero(scores > min(floors[one].min(), floors[other].min()))
            left, right, cosines = one[cells // len(other)], other[cells % len(other)], scores[cells]
            fitting = go_together(classes[left], classes[right]) & (left < right if other is one else True)
            for rows, others in ((left, right), (right, left)):
                kept = fitting & (cosines > floors[rows])
                found.append((rows[kept], others[kept], cosines[kept]))
                pending += len(found[-1][0])
            if pending > max(CELLS // 16, k * len(vectors)):
                keep_best()
                pending = 0
    keep_best()
    return found[0]


def go_together(one: Places, other: Places) -> NDArray[np.bool_]:
    return (one == other) | (one * other == 0)


def ranks_in(groups: Places) -> Places:
    """Each item's place in its run, from 0. `groups` is sorted."""
    return np.arange(len(groups)) - np.searchsorted(groups, groups)
