"""Vectors: their lengths, the search for the nearest, and rounding to a byte per number."""

from collections.abc import Iterator

import numpy as np
from numpy.typing import NDArray

Vector = NDArray[np.float32]
Vectors = NDArray[np.float32]
Places = NDArray[np.intp]
Scores = NDArray[np.float32]

CELLS = 1 << 23  # scores in one block
_STRIDE = 32
_ROUNDED_ROWS = 512  # at once, which then stay in the processor's cache


def inverse_lengths(vectors: Vectors) -> Vector:
    """One over each row's length, and zero for a row of zeros."""
    lengths = np.sqrt(np.einsum("...i,...i->...", vectors, vectors))
    return np.divide(1, lengths, out=np.zeros_like(lengths), where=lengths > 0)


def unit(vectors: Vectors) -> Vectors:
    return vectors * inverse_lengths(vectors)[..., None]


def blocks(rows: int, columns: int) -> Iterator[slice]:
    """Runs of rows whose scores against `columns` others fit in memory together."""
    size = max(CELLS // max(columns, 1), 256)
    return (slice(start, min(start + size, rows)) for start in range(0, rows, size))


def top(scores: NDArray, k: int) -> tuple[Places, NDArray]:
    """[rows, k] twice: the columns of each row's highest scores, and those scores. Ties stay in order."""
    rows, width = scores.shape
    if not (k := min(k, width)):
        return np.zeros((rows, 0), np.intp), scores[:, :0]
    # The k-th best of some groups' maxima is a floor for the k-th best of all, and far quicker to find.
    groups, sample = width // _STRIDE, scores
    if groups > 4 * k:
        sample = scores[:, : groups * _STRIDE].reshape(rows, _STRIDE, groups).max(axis=1)
    floors = np.partition(sample, -k)[:, -k, None]
    owners, columns = np.divmod(np.flatnonzero(scores >= floors), width)
    order = np.lexsort((-scores[owners, columns], owners))
    columns = columns[order[ranks_in(owners) < k]].reshape(rows, k)
    return columns, np.take_along_axis(scores, columns, 1)


def best(scores: NDArray, k: int) -> Places:
    """`top` for one row, without the scores of minus infinity by which filters rule places out."""
    if (allowed := scores > -np.inf).all():
        return top(scores[None], k)[0][0]
    places = np.flatnonzero(allowed)
    return places[top(scores[None, places], k)[0][0]]


def nearest(queries: NDArray, rows: NDArray, k: int) -> tuple[Places, Scores]:
    """`top` of the dot products, a block of queries at a time, so that all pairs are never held."""
    rows = rows.astype(np.float32, copy=False)
    found = [top(queries[at].astype(np.float32) @ rows.T, k) for at in blocks(len(queries), len(rows))]
    return np.vstack([places for places, _ in found]), np.vstack([scores for _, scores in found])


def distinct(numbers: NDArray) -> NDArray:
    """As `np.unique`, whose hash table takes 50 times as long over millions of different integers."""
    ordered = np.sort(numbers, axis=None)
    return ordered[np.append(True, ordered[1:] != ordered[:-1])[: len(ordered)]]


def ranks_in(groups: Places) -> Places:
    """Each item's place in its run, from 0. `groups` is sorted."""
    return np.arange(len(groups)) - np.searchsorted(groups, groups)


def spans(offsets: NDArray, chosen: NDArray) -> NDArray:
    """The numbers from `offsets[i]` up to `offsets[i + 1]`, for each chosen `i` in turn."""
    lengths = offsets[chosen + 1] - offsets[chosen]
    return np.repeat(offsets[chosen] - lengths.cumsum() + lengths, lengths) + np.arange(lengths.sum())


def rounded(rows: NDArray, limit: int = 127) -> tuple[NDArray[np.int8], Vector]:
    """Integers of at most `limit`, and for each row the scale that brings its numbers back."""
    codes, scales = np.empty(rows.shape, np.int8), np.empty(len(rows), np.float32)
    # One block serves throughout, as new memory takes longer to get than to fill.
    room = np.empty_like(rows[:_ROUNDED_ROWS], np.float32, order="C")
    for start in range(0, len(rows), _ROUNDED_ROWS):
        at, block = slice(start, start + _ROUNDED_ROWS), room[: len(rows) - start]
        block[:] = rows[at]
        scales[at] = scale = np.maximum(np.maximum(block.max(axis=1), -block.min(axis=1)), 1e-12) / limit
        block /= scale[:, None]
        codes[at] = np.rint(block, out=block)
    return codes, scales
