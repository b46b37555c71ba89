"""A table of word vectors and one of context vectors, fitted to a loss on their dot products.

A batch of pairs is a sparse matrix, so a step is three sparse products and no row is copied per pair.
"""

import warnings

import numpy as np
import torch
from numpy.typing import NDArray
from scipy.sparse import csr_array
from torch.nn.functional import embedding_bag

from dictemb.vectors import Vectors

Floats = NDArray[np.float32]


class Factors:
    """Steps by AdaGrad with one accumulator a row, which tames the summed gradient of a frequent word."""

    def __init__(self, words: Vectors, contexts: Vectors, damping: float) -> None:
        self.words, self.contexts = torch.from_numpy(words), torch.from_numpy(contexts)
        self._squares = torch.full((2, len(words)), damping)

    @classmethod
    def random(cls, size: int, width: int, damping: float, random: np.random.Generator) -> "Factors":
        words, contexts = (random.random((2, size, width), np.float32) - 0.5) / width
        return cls(words, contexts, damping)

    def dots(self, pairs: csr_array) -> Floats:
        """The dot product of each stored pair, in the order of `pairs.data`."""
        with warnings.catch_warnings():
            warnings.filterwarnings("ignore", "Sparse CSR tensor support is in beta")
            parts = (pairs.indptr, pairs.indices, np.zeros(pairs.nnz, np.float32))
            starts, columns, zeros = map(torch.from_numpy, parts)
            pattern = torch.sparse_csr_tensor(starts, columns, zeros, pairs.shape, check_invariants=False)
            return torch.sparse.sampled_addmm(pattern, self.words, self.contexts.T).values().numpy()

    def descend(self, slopes: csr_array, lr: float) -> None:
        """`slopes` holds the derivative of the loss by each pair's dot product."""
        gradients = [_product(slopes, self.contexts), _product(csr_array(slopes.T), self.words)]
        for table, squares, (rows, gradient) in zip(
            (self.words, self.contexts), self._squares, gradients, strict=True
        ):
            squares[rows] += torch.linalg.vector_norm(gradient, dim=1) ** 2 / table.shape[1]
            table.index_add_(0, rows, gradient.mul_(-lr * squares[rows, None].rsqrt()))


def with_values(pairs: csr_array, values: Floats) -> csr_array:
    return csr_array((values.astype(np.float32, copy=False), pairs.indices, pairs.indptr), shape=pairs.shape)


def _product(slopes: csr_array, table: torch.Tensor) -> tuple[torch.Tensor, torch.Tensor]:
    """The rows of `slopes @ table` that are not empty, after their numbers."""
    rows = np.flatnonzero(np.diff(slopes.indptr))
    columns, starts, weights = map(torch.from_numpy, (slopes.indices, slopes.indptr[rows], slopes.data))
    return torch.from_numpy(rows), embedding_bag(
        columns, table, starts, mode="sum", per_sample_weights=weights
    )
