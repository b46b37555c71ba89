"""Weights as 8-bit integers. An integer array `name` has its scales in `name.scale`."""

import numpy as np
from numpy.typing import NDArray

from dictemb.encoder.architectures import MATRICES, WORDS, Architecture, Weights

# Processors without VNNI add two products of a byte and a weight in 16 bits, and clip the sum.
# 2 * 255 * 64 fits, so every processor computes the same sums.
MATRIX_LIMIT = 64
TABLE_LIMIT = 127
BLOCK = 512  # rows at once, which then stay in the processor's cache


def quantised(weights: Weights, architecture: Architecture) -> Weights:
    """The word table has a scale per row. A matrix becomes [inputs, outputs], with a scale per output."""
    if is_quantised(weights):
        return weights
    weights = dict(weights)
    weights[WORDS], weights[f"{WORDS}.scale"] = _rounded(weights[WORDS], TABLE_LIMIT)
    for name in (f"{layer[part]}.weight" for layer in architecture.layers for part in MATRICES):
        matrix, weights[f"{name}.scale"] = _rounded(weights[name], MATRIX_LIMIT)
        weights[name] = np.ascontiguousarray(matrix.T)
    return weights


def is_quantised(weights: Weights) -> bool:
    return f"{WORDS}.scale" in weights


def _rounded(rows: NDArray, limit: int) -> tuple[NDArray[np.int8], NDArray[np.float32]]:
    integers, scales = np.empty(rows.shape, np.int8), np.empty(len(rows), np.float32)
    for at in range(0, len(rows), BLOCK):
        block = rows[at : at + BLOCK].astype(np.float32)
        scales[at : at + BLOCK] = scale = np.maximum(np.abs(block).max(1), 1e-12) / limit
        block /= scale[:, None]
        integers[at : at + BLOCK] = np.rint(block, out=block)
    return integers, scales
