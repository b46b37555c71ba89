"""Start vectors from a truncated SVD of the positive mutual information between words."""

import numpy as np
import torch
from scipy.sparse import csr_array
from torch import Tensor
from torch.nn import functional as F

from dictemb.building.links import sparse
from dictemb.progress import track

SMOOTHING = 0.75
ITERATIONS = 3
OVERSAMPLING = 20
SCALING = 0.25  # the power of the singular values


def spectral(counts: csr_array, width: int, seed: int) -> Tensor:
    """[words, width], from counts: [words, words]."""
    left, values = truncated_svd(positive_information(counts), width, seed)
    return F.pad(left.mul_(values**SCALING), (0, width - len(values)))


def positive_information(counts: csr_array) -> csr_array:
    cells, shares = counts.tocoo(), counts.sum(axis=0) ** SMOOTHING
    values = np.log(cells.data / counts.sum(axis=1)[cells.row] / shares[cells.col] * shares.sum())
    kept = values > 0
    return sparse(values[kept], cells.row[kept], cells.col[kept], counts.shape)


def truncated_svd(matrix: csr_array, rank: int, seed: int) -> tuple[Tensor, Tensor]:
    """Up to `rank` left singular vectors and their values, by subspace iteration.

    `torch.svd_lowrank` factors a tall matrix by QR at every step, which takes several times as long.
    """
    transposed, size = matrix.T.tocsr(), matrix.shape[1]
    basis = torch.randn(size, min(size, rank + OVERSAMPLING), generator=torch.Generator().manual_seed(seed))
    for _ in track(range(ITERATIONS), "Factoring", ITERATIONS):
        basis, _ = _orthonormal(product(transposed, product(matrix, basis)), basis.shape[1])
    return _orthonormal(product(matrix, basis), rank)


def product(matrix: csr_array, dense: Tensor) -> Tensor:
    """`matrix @ dense`, with a gradient, on any device, and on all of torch's threads."""
    indices, offsets = (
        torch.as_tensor(a, device=dense.device).long() for a in (matrix.indices, matrix.indptr)
    )
    weights = torch.as_tensor(matrix.data, dtype=dense.dtype, device=dense.device)
    if not dense.shape[1]:
        return dense.new_zeros(matrix.shape[0], 0)
    return F.embedding_bag(indices, dense, offsets[:-1], mode="sum", per_sample_weights=weights)


def _orthonormal(tall: Tensor, rank: int) -> tuple[Tensor, Tensor]:
    squares, axes = torch.linalg.eigh((tall.T @ tall).double())
    squares, axes = squares.flip(0)[:rank], axes.flip(1)[:, :rank]
    # Directions below this are rounding errors, as when a dictionary has fewer words than dimensions.
    kept = squares > 1e-6 * squares[:1]
    values = squares[kept].sqrt()
    return tall @ (axes[:, kept] / values).float(), values.float()
