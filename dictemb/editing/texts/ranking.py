"""How likely each phrase is to be a term. The dictionary's own entries show what kind of term it takes."""

import json
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from pathlib import Path

import numpy as np
from numpy.typing import NDArray
from scipy.special import expit

from dictemb.dictionaries.entry import Entry
from dictemb.editing.texts.evidence import Evidence
from dictemb.editing.texts.phrases import Phrases, Words, phrases_of
from dictemb.editing.texts.uses import Uses

WEIGHTS = Path(__file__).with_name("weights.json")  # by `python -m benchmarks.missing --fit`
FIRMNESS = 4.0  # with which a dictionary's weights are held to those


@dataclass
class Candidates:
    phrases: list[tuple[Phrases, int]]
    names: list[str]  # of the kinds of evidence
    evidence: NDArray[np.float32]  # [phrases, names]
    is_entry: NDArray[np.bool_]

    @classmethod
    def of(cls, uses: Uses, entries: Sequence[Entry]) -> "Candidates | None":
        words = Words(uses.corpus)
        least = 2 if len(uses.corpus) < 20_000 else 3 if len(uses.corpus) < 100_000 else 5
        if not (groups := list(phrases_of(words, least))):
            return None
        is_entry = np.concatenate(
            [group.share(uses.are_names(group.places, group.length)) > 0.3 for group in groups]
        )
        columns = Evidence(words, entries, uses.is_explained).of(groups, is_entry)
        return cls(
            [(group, n) for group in groups for n in range(len(group.keys))],
            list(columns),
            np.stack([*columns.values()], 1, dtype=np.float32),
            is_entry,
        )

    def odds(self, start: dict[str, float] | None = None) -> NDArray[np.float64]:
        """The logarithm of each phrase's odds of being an entry."""
        weights = np.array([(start or _weights())[name] for name in self.names])
        weights, (bias,) = fitted([self], weights, FIRMNESS)
        return self.evidence @ weights + bias


def fitted(sets: Sequence[Candidates], start: NDArray, firmness: float) -> tuple[NDArray, NDArray]:
    """Logistic regression by Newton's method: the weights, held near `start`, and a bias for each set."""
    owners = np.repeat(np.arange(len(sets)), [len(each.is_entry) for each in sets])
    centres = np.array([each.evidence.mean(0) for each in sets])
    evidence = np.concatenate([each.evidence for each in sets]) - centres[owners]
    evidence = np.column_stack([evidence, np.eye(len(sets))[owners]])
    right = np.concatenate([each.is_entry for each in sets])
    prior = np.append(start, [-5.0] * len(sets))
    held = np.append([firmness] * len(start), [0.1] * len(sets))
    weights = prior.copy()
    for _ in range(50):
        chances = expit(evidence @ weights)
        slope = evidence.T @ (chances - right) + held * (weights - prior)
        step = np.linalg.solve((evidence.T * (chances * (1 - chances))) @ evidence + np.diag(held), slope)
        weights -= step / max(1, np.abs(step).max())
        if np.abs(step).max() < 1e-4:
            break
    own = weights[: len(start)]
    return own, weights[len(start) :] - centres @ own


@cache
def _weights() -> dict[str, float]:
    return json.loads(WEIGHTS.read_text("utf-8"))
