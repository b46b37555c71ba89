"""Vectors in a byte per number, which answer queries without being widened."""

from functools import cached_property
from typing import Any, Self

import numpy as np
from numpy.typing import NDArray

from dictemb.vectors import Vector, Vectors, inverse_lengths, rounded, unit

_BLOCK = 1 << 12
_FEW = 6  # for more queries than this, widening a block for BLAS is quicker than integer products


class CompactRows:
    """Row `i` is `codes[i] * scales[i]`. Indexing gives float32 rows, and `np.asarray` gives them all."""

    def __init__(self, codes: NDArray[np.int8], scales: Vector) -> None:
        self.codes, self.scales, self.shape = codes, scales, codes.shape

    @classmethod
    def of(cls, vectors: NDArray, unit_length: bool = False) -> Self:
        table = cls(*rounded(vectors))
        if unit_length:
            table.scales = table._inverse_lengths
        return table

    def __len__(self) -> int:
        return len(self.codes)

    def __getitem__(self, rows: Any) -> Vectors:
        return self.codes[rows] * self.scales[rows, None]

    def __array__(self, dtype: Any = None, copy: bool | None = None) -> NDArray:
        return np.multiply(self.codes, self.scales[:, None], out=np.empty(self.shape, dtype or np.float32))

    def first(self, count: int) -> "CompactRows":
        return CompactRows(self.codes[:count], self.scales[:count])

    def cosines(self, queries: Vectors) -> Vectors:
        """As `Neighbours.cosines`. A few queries are rounded too, which moves a cosine by about 0.001."""
        import simsimd

        wide = unit(np.atleast_2d(np.asarray(queries, np.float32)))
        if len(wide) <= _FEW and len(self):
            narrow = CompactRows.of(wide, unit_length=True)
            products = simsimd.cdist(self.codes, narrow.codes, "dot", out_dtype="float32")
            scores = np.multiply(np.asarray(products).T, narrow.scales[:, None], order="C")
        else:
            scores = np.empty((len(wide), len(self)), np.float32)
            for start in range(0, len(self), _BLOCK):
                rows = slice(start, start + _BLOCK)
                scores[:, rows] = wide @ self.codes[rows].astype(np.float32).T
        scores *= self._inverse_lengths
        return scores.reshape(*queries.shape[:-1], len(self))

    @cached_property
    def _inverse_lengths(self) -> Vector:
        lengths = np.empty(len(self), np.float32)
        for start in range(0, len(self), 256):  # Small blocks stay in the processor's cache.
            lengths[start : start + 256] = inverse_lengths(self.codes[start : start + 256].astype(np.float32))
        return lengths


VectorRows = NDArray[Any] | CompactRows


def products(table: VectorRows, rows: NDArray, queries: Vectors) -> Vectors:
    """[queries, rows]: the dot products with some rows of a table of any precision."""
    if isinstance(table, CompactRows):
        return (table.codes[rows].astype(np.float32) @ queries.T).T * table.scales[rows]
    return queries @ table[rows].astype(np.float32).T
