"""Linear maps between spaces of vectors."""

import numpy as np

from dictemb.vectors import Vector, Vectors

FLOOR = 1e-3  # of the mean variance, so that an empty direction is not blown up


def rotation(source: Vectors, target: Vectors, weights: Vector) -> Vectors:
    """[source's width, target's]: turns the rows of `source` as near to `target`'s as a rotation can."""
    left, _, right = np.linalg.svd((source * weights[:, None]).T @ target, full_matrices=False)
    return (left @ right).astype(np.float32)


def whitening(vectors: Vectors, power: float) -> Vectors:
    """[width, width]: scales each principal axis by its variance to the minus `power`.

    A few broad topics hold much of the variance, and would otherwise decide every cosine.
    """
    variances, axes = np.linalg.eigh((vectors.T @ vectors).astype(np.float64))
    return ((axes * (variances / variances.mean() + FLOOR) ** -power) @ axes.T).astype(np.float32)
