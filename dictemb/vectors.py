"""Vectors, their lengths and their directions."""

import numpy as np
from numpy.typing import NDArray

Vector = NDArray[np.float32]
Vectors = NDArray[np.float32]


def inverse_lengths(vectors: Vectors) -> Vector:
    """One over each row's length, and zero for a row of zeros."""
    lengths = np.sqrt(np.einsum("...i,...i->...", vectors, vectors))
    return np.divide(1, lengths, out=np.zeros_like(lengths), where=lengths > 0)


def unit(vectors: Vectors) -> Vectors:
    return vectors * inverse_lengths(vectors)[..., None]
