"""Exact nearest neighbours, a block of rows at a time, so that all pairs are never held."""

import numpy as np
from numpy.typing import NDArray

from dictemb.progress import track
from dictemb.vectors import CELLS, Places, Scores, Vectors, blocks, ranks_in, top, unit

_TILE = 2048
_DENSE = 8  # times as many cells as can be kept: a tile with more is thinned before it is sorted


def centred(vectors: Vectors) -> Vectors:
    """Of unit length, less their mean as far as there are enough of them to show one."""
    return unit(vectors - vectors.sum(0) / (len(vectors) + 100))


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
            scores = own @ vectors[other].astype(np.float32, copy=False).T
            above = scores > min(floors[one].min(), floors[other].min())
            if np.count_nonzero(above) > _DENSE * k * len(one):
                above &= _best_cells(scores, go_together(classes[one, None], classes[other]), k + 1)
            cells = np.flatnonzero(above)
            left, right, cosines = one[cells // len(other)], other[cells % len(other)], scores.ravel()[cells]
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


def _best_cells(scores: Scores, allowed: NDArray[np.bool_], k: int) -> NDArray[np.bool_]:
    """Those among the `k` best of their row, or of their column."""
    scores, best = np.where(allowed, scores, np.float32(-2)), np.zeros(scores.shape, bool)
    np.put_along_axis(best, top(scores, k)[0], True, 1)
    np.put_along_axis(best.T, top(np.ascontiguousarray(scores.T), k)[0], True, 1)
    return best


def go_together(one: Places, other: Places) -> NDArray[np.bool_]:
    return (one == other) | (one * other == 0)
