"""Weights for kinds of evidence, from choices that are known to be right."""

import numpy as np
from numpy.typing import NDArray
from scipy.optimize import minimize
from scipy.special import expit, logsumexp, softmax

Evidence = dict[str, NDArray]  # by kind, a number for each pair


def chances_of(evidence: Evidence, weights: NDArray) -> NDArray:
    """The chance that each pair is a true one."""
    return expit(np.stack([*evidence.values()], 1) @ weights)


def fit_pairs(evidence: NDArray, true: NDArray, firmness: float, signs: NDArray | None = None) -> NDArray:
    """The weights for `chances_of`, from `evidence` [pairs, kinds]: each pair against nothing."""
    options, start = np.stack([evidence, 0 * evidence], 1), np.zeros(evidence.shape[1])
    return fit(options.astype(np.float64), np.stack([true, ~true], 1), start, firmness, 1000, signs)


def fit(
    evidence: NDArray,
    right: NDArray,
    start: NDArray,
    firmness: float = 1.0,
    rounds: int = 100,
    signs: NDArray | None = None,
) -> NDArray:
    """The weights under which a softmax over each question's options best picks a right one.

    `evidence` is [questions, options, kinds] and `right` [questions, options]. With few questions, or more
    `firmness`, the weights stay near `start`. A kind with a sign of 1 or -1 moves only that way.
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

    bounds = None if signs is None else [(0 if sign > 0 else None, 0 if sign < 0 else None) for sign in signs]
    change = minimize(
        loss, np.zeros(len(start)), jac=True, bounds=bounds, method="L-BFGS-B", options={"maxiter": rounds}
    ).x
    return start + change / spread
