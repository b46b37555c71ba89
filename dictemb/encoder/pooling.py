"""From a text's token states to its vector, by the steps that sentence-transformers' modules stand for."""

from collections.abc import Callable
from typing import Any

import numpy as np
from numpy.typing import NDArray

from dictemb.encoder.architectures import Weights
from dictemb.vectors import Vectors, unit

States = NDArray[np.float32]  # [texts, tokens, width]


def _weighted_mean(states: States, skip: int) -> Vectors:
    weights = np.arange(1 + skip, 1 + states.shape[1], dtype=np.float32)
    return weights / weights.sum() @ states[:, skip:]


# In the order in which several are joined. The first `skip` tokens are a prompt that is left out.
MODES: dict[str, Callable[[States, int], Vectors]] = {
    "cls": lambda states, skip: states[:, skip],
    "max": lambda states, skip: states[:, skip:].max(1),
    "mean": lambda states, skip: states[:, skip:].mean(1),
    "mean_sqrt_len_tokens": lambda states, skip: states[:, skip:].sum(1) / (states.shape[1] - skip) ** 0.5,
    "weightedmean": _weighted_mean,
    "lasttoken": lambda states, skip: states[:, -1],
}
ACTIVATIONS: dict[str, Callable[[Vectors], Vectors]] = {
    "Identity": lambda vectors: vectors,
    "Tanh": np.tanh,
    "ReLU": lambda vectors: np.maximum(vectors, 0),
}


class Pooling:
    """`pooling` is modes joined by "+". Each of `steps` is "Normalize" or a dense layer's activation."""

    def __init__(self, settings: dict[str, Any], weights: Weights, width: int) -> None:
        self.modes: list[str] = settings["pooling"].split("+")
        self.steps: list[str] = settings.get("steps", [])
        self._dense = {
            name: value.astype(np.float32) for name, value in weights.items() if name.startswith("steps.")
        }
        self.width: int = self(np.ones((1, 1, width), np.float32), 0).shape[1]

    def __call__(self, states: States, skip: int) -> Vectors:
        skip = min(skip, states.shape[1] - 1)
        vectors = np.concatenate([MODES[mode](states, skip) for mode in self.modes], axis=1)
        for at, step in enumerate(self.steps):
            if step == "Normalize":
                vectors = unit(vectors)
            else:
                vectors = vectors @ self._dense[f"steps.{at}.weight"].T
                vectors = ACTIVATIONS[step](vectors + self._dense.get(f"steps.{at}.bias", 0))
        return unit(vectors)
