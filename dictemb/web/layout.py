"""A few vectors as points on a plane, about as far apart as their meanings are."""

import numpy as np
from numpy.typing import NDArray

from dictemb.vectors import Vectors, unit

STEPS = 60


def layout(vectors: Vectors) -> NDArray[np.float64]:
    """(n, dimensions) gives (n, 2), within 0 and 1: metric scaling of the cosine distances, by SMACOF."""
    rows = unit(vectors).astype(np.float64)
    wanted = (1 - rows @ rows.T).clip(0.02)
    np.fill_diagonal(wanted, 0)
    # It starts from the principal components, nudged so that equal vectors can part.
    axes, sizes, _ = np.linalg.svd(rows - rows.mean(axis=0), full_matrices=False)
    points = np.random.default_rng(0).normal(0, 1e-3, (len(rows), 2))
    points[:, : len(sizes)] += (axes * sizes)[:, :2]
    for _ in range(STEPS):
        pull = wanted / np.linalg.norm(points[:, None] - points, axis=2).clip(1e-9)
        points = (pull.sum(axis=1, keepdims=True) * points - pull @ points) / len(rows)
    points -= (points.max(axis=0) + points.min(axis=0)) / 2
    return 0.5 + points / (2 * np.abs(points).max() or 1)
