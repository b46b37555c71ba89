"""The papers' trained encoder, as a saved model runs it on new definitions, in NumPy."""

from collections.abc import Sequence
from functools import cached_property
from typing import Any, Self

import numpy as np
from numpy.typing import NDArray

from dictemb.lexicon.vocabulary import Vocabulary
from dictemb.vectors import Vectors

CELLS = ("gru", "lstm", "mean")
UNK_ROW, SEP_ROW = 0, 1
BATCH = 256


class RecurrentEmbedder:
    kind = "recurrent"

    def __init__(
        self, cell: str, tokens: list[str], max_tokens: int, tensors: dict[str, NDArray[Any]]
    ) -> None:
        self._cell, self._tokens, self._max_tokens, self._tensors = cell, tokens, max_tokens, tensors

    def embed(
        self, texts: Sequence[str], headwords: Sequence[str | None], vocabulary: Vocabulary
    ) -> NDArray[np.float32]:
        weight, bias = self._tensors["output.weight"], self._tensors["output.bias"]
        vectors = np.empty((len(texts), len(bias)), np.float32)
        for start in range(0, len(texts), BATCH):
            inputs = [self._inputs(text, vocabulary) for text in texts[start : start + BATCH]]
            vectors[start : start + BATCH] = self._pool(inputs) @ weight.T + bias
        return vectors

    def settings(self) -> dict[str, Any]:
        return {"cell": self._cell, "tokens": self._tokens, "max_tokens": self._max_tokens}

    def tensors(self) -> dict[str, NDArray[Any]]:
        return self._tensors

    @classmethod
    def restore(cls, settings: dict[str, Any], tensors: dict[str, NDArray[Any]]) -> Self:
        if settings["cell"] not in CELLS:
            raise ValueError(f"unknown cell {settings['cell']!r}")
        return cls(settings["cell"], settings["tokens"], settings["max_tokens"], tensors)

    def _inputs(self, text: str, vocabulary: Vocabulary) -> Vectors:
        """[tokens, width]. A token without an input embedding takes its vector as a headword, if it is one.

        The consistency penalty puts both in one space, and so a newly added word can define further ones.
        """
        table, inputs = self._tensors["inputs.weight"], []
        for token in vocabulary.tokenizer(text)[: self._max_tokens]:
            if token in self._rows:
                inputs.append(table[self._rows[token]])
            elif token in vocabulary.index and not vocabulary.about.bilingual:
                inputs.append(vocabulary.vectors[vocabulary.index[token]])
            else:
                inputs.append(table[UNK_ROW])
        return np.stack(inputs or [table[SEP_ROW]])

    def _pool(self, inputs: list[Vectors]) -> Vectors:
        if self._cell == "mean":
            return np.stack([sequence.mean(0) for sequence in inputs])
        states = [self._last_states(inputs, "l0")]
        if "rnn.weight_ih_l0_reverse" in self._tensors:
            states.append(self._last_states([sequence[::-1] for sequence in inputs], "l0_reverse"))
        return np.concatenate(states, axis=1)

    def _last_states(self, inputs: list[Vectors], layer: str) -> Vectors:
        """[texts, width], by the equations and the order of gates of torch's GRU and LSTM."""
        from_input, from_state, input_bias, state_bias = (
            self._tensors[f"rnn.{name}_{layer}"] for name in ("weight_ih", "weight_hh", "bias_ih", "bias_hh")
        )
        lengths = np.array([len(sequence) for sequence in inputs])
        starts, projected = lengths.cumsum() - lengths, np.concatenate(inputs) @ from_input.T + input_bias
        states, cells = np.zeros((2, len(inputs), from_state.shape[1]), np.float32)
        for step in range(lengths.max()):
            rows = np.flatnonzero(lengths > step)
            new, old = projected[starts[rows] + step], states[rows] @ from_state.T + state_bias
            if self._cell == "gru":
                reset, update, _ = np.split(_sigmoid(new + old), 3, axis=1)
                candidate = np.tanh(np.split(new, 3, axis=1)[2] + reset * np.split(old, 3, axis=1)[2])
                states[rows] = (1 - update) * candidate + update * states[rows]
            else:
                enter, forget, candidate, leave = np.split(new + old, 4, axis=1)
                cells[rows] = _sigmoid(forget) * cells[rows] + _sigmoid(enter) * np.tanh(candidate)
                states[rows] = _sigmoid(leave) * np.tanh(cells[rows])
        return states

    @cached_property
    def _rows(self) -> dict[str, int]:
        return {token: row for row, token in enumerate(self._tokens)}


def _sigmoid(values: Vectors) -> Vectors:
    return (1 + np.tanh(values / 2, dtype=np.float32)) / np.float32(2)  # which cannot overflow
