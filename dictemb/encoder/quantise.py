"""Weights as 8-bit integers. An integer array `name` has its scales in `name.scale`."""

import numpy as np
from numpy.typing import NDArray

from dictemb.encoder.architectures import MATRICES, WORDS, Architecture, Weights
from dictemb.vectors import rounded

# Processors without VNNI add two products of a byte and a weight in 16 bits, and clip the sum.
# 2 * 255 * 64 fits, so every processor computes the same sums.
MATRIX_LIMIT = 64
TABLE_LIMIT = 127


def quantised(weights: Weights, architecture: Architecture) -> Weights:
    """The word table has a scale per row. A matrix becomes [inputs, outputs], with a scale per output."""
    if is_quantised(weights):
        return weights
    weights = dict(weights)
    weights[WORDS], weights[f"{WORDS}.scale"] = rounded(weights[WORDS], TABLE_LIMIT)
    for name in (f"{layer[part]}.weight" for layer in architecture.layers for part in MATRICES):
        matrix, weights[f"{name}.scale"] = rounded(weights[name], MATRIX_LIMIT)
        weights[name] = np.ascontiguousarray(matrix.T)
    return weights


def is_quantised(weights: Weights) -> bool:
    return f"{WORDS}.scale" in weights


def word_rows(weights: Weights, ids: NDArray[np.integer]) -> NDArray[np.float32]:
    """[*ids.shape, width]: these rows of the word table, whether it is rounded or not."""
    rows = weights[WORDS][ids].astype(np.float32)
    if is_quantised(weights):
        rows *= weights[f"{WORDS}.scale"][ids][..., None]
    return rows
