"""Sparse matrices of weights between words."""

from concurrent.futures import ThreadPoolExecutor
from itertools import pairwise
from os import cpu_count

import numpy as np
from numpy.typing import ArrayLike
from scipy.sparse import csr_array, diags_array

from dictemb.data.ragged import Ints
from dictemb.vectors import Vectors

BLOCK = 1 << 15  # rows that are worked on at once, to bound the memory
SHARE = 1 << 17  # cells of a matrix that are worth a thread


def sparse(values: ArrayLike, rows: Ints, columns: Ints, shape: tuple[int, int]) -> csr_array:
    """Values at one place add up."""
    data = np.broadcast_to(np.asarray(values, np.float32), len(rows))
    return csr_array((data, (rows.astype(np.int32), columns.astype(np.int32))), shape=shape)


def normalised(matrix: csr_array, doubt: float = 0) -> csr_array:
    """Each row over its sum plus `doubt`, which keeps a row of a few weak links weak."""
    return diags_array(1 / np.maximum(matrix.sum(axis=1) + doubt, 1e-20)) @ matrix


def strongest(matrix: csr_array, count: int) -> csr_array:
    """The `count` largest values of each row."""
    rows = np.repeat(np.arange(matrix.shape[0]), np.diff(matrix.indptr))
    kept = np.lexsort((-matrix.data, rows))[np.arange(matrix.nnz) - matrix.indptr[rows] < count]
    return sparse(matrix.data[kept], rows[kept], matrix.indices[kept], matrix.shape)


def product(matrix: csr_array, dense: Vectors) -> Vectors:
    """`matrix @ dense`, on all cores."""
    matrix = matrix.astype(np.float32, copy=False)
    if matrix.nnz <= SHARE:
        return matrix @ dense
    result = np.empty((matrix.shape[0], dense.shape[1]), np.float32)
    cuts = [*np.searchsorted(matrix.indptr, range(0, matrix.nnz, SHARE)), len(result)]

    def fill(rows: slice) -> None:
        result[rows] = matrix[rows] @ dense

    with ThreadPoolExecutor(cpu_count()) as pool:
        list(pool.map(fill, [slice(*pair) for pair in pairwise(cuts)]))
    return result


def blocks(size: int) -> list[slice]:
    return [slice(at, min(at + BLOCK, size)) for at in range(0, size, BLOCK)]
