"""Weights for kinds of evidence, from an editor's own choices."""

import numpy as np
from numpy.typing import NDArray
from scipy.optimize import minimize
from scipy.special import logsumexp, softmax


def fit(evidence: NDArray, right: NDArray, start: NDArray, firmness: float = 1.0) -> NDArray:
    """The weights under which a softmax over each question's options best picks a right one.

    `evidence` is [questions, options, kinds] and `right` [questions, options]. With few questions, or more
    `firmness`, the weights stay near `start`.
    """
    answered = right.any(1)
    evidence, right = evidence[answered], right[answered]
    if not len(right):
        return start
    flat = (evidence - evidence.mean(1, keepdims=True)).reshape(-1, len(start))
    spread = flat.std(0) + 1e-3
    base, flat = flat @ start, flat / spread

    def loss(change: NDArray) -> tuple[float, NDArray]:
        scores = (base + flat @ change.astype(flat.dtype)).reshape(right.shape)
        of_right = np.where(right, scores, -np.inf)
        missed = (logsumexp(scores, 1) - logsumexp(of_right, 1)).sum(dtype=np.float64)
        slope = (softmax(scores, 1) - softmax(of_right, 1)).ravel().astype(flat.dtype) @ flat
        return missed + firmness * change @ change, slope + 2 * firmness * change

    change = minimize(loss, np.zeros(len(start)), jac=True, method="L-BFGS-B", options={"maxiter": 100}).x
    return start + change / spread
