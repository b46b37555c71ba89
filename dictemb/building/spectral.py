"""Start vectors from a truncated SVD of the positive mutual information between words."""

import numpy as np
from scipy.sparse import csr_array

from dictemb.building.matrices import product, sparse
from dictemb.progress import track
from dictemb.vectors import Vector, Vectors

SMOOTHING = 0.75
ITERATIONS = 3
OVERSAMPLING = 20
SCALING = 0.25  # the power of the singular values


def spectral(counts: csr_array, width: int, seed: int) -> Vectors:
    """[words, width], from counts: [words, words]."""
    left, values = truncated_svd(positive_information(counts), width, seed)
    return np.pad(left * values**SCALING, ((0, 0), (0, width - len(values))))


def positive_information(counts: csr_array) -> csr_array:
    cells, shares = counts.tocoo(), counts.sum(axis=0) ** SMOOTHING
    values = np.log(cells.data / counts.sum(axis=1)[cells.row] / shares[cells.col] * shares.sum())
    kept = values > 0
    return sparse(values[kept], cells.row[kept], cells.col[kept], counts.shape)


def truncated_svd(matrix: csr_array, rank: int, seed: int) -> tuple[Vectors, Vector]:
    """Up to `rank` left singular vectors and their values, by subspace iteration.

    The libraries' versions factor a tall matrix by QR at every step, which takes several times as long.
    """
    transposed, size = matrix.T.tocsr(), matrix.shape[1]
    basis = np.random.default_rng(seed).standard_normal((size, min(size, rank + OVERSAMPLING)), np.float32)
    for _ in track(range(ITERATIONS), "Factoring", ITERATIONS):
        basis, _ = _orthonormal(product(transposed, product(matrix, basis)), basis.shape[1])
    return _orthonormal(product(matrix, basis), rank)


def _orthonormal(tall: Vectors, rank: int) -> tuple[Vectors, Vector]:
    squares, axes = np.linalg.eigh((tall.T @ tall).astype(np.float64))
    squares, axes = squares[::-1][:rank], axes[:, ::-1][:, :rank]
    # Directions below this are rounding errors, as when a dictionary has fewer words than dimensions.
    kept = squares > 1e-6 * squares[:1]
    values = np.sqrt(squares[kept])
    return tall @ (axes[:, kept] / values).astype(np.float32), values.astype(np.float32)
