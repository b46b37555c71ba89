"""The papers' trained encoder, as a saved model runs it on new definitions."""

from collections.abc import Sequence
from functools import cached_property
from typing import Any, Self

import numpy as np
import torch
from numpy.typing import NDArray
from torch import Tensor, nn
from torch.nn.utils.rnn import pack_sequence

from dictemb.lexicon.vocabulary import Vocabulary

CELLS = {"gru": nn.GRU, "lstm": nn.LSTM, "mean": None}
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
            with torch.no_grad():
                vectors[start : start + BATCH] = self._pool(inputs).numpy() @ weight.T + bias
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

    def _inputs(self, text: str, vocabulary: Vocabulary) -> Tensor:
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
        return torch.from_numpy(np.stack(inputs or [table[SEP_ROW]]))

    def _pool(self, inputs: list[Tensor]) -> Tensor:
        if self._rnn is None:
            return torch.stack([sequence.mean(0) for sequence in inputs])
        _, states = self._rnn(pack_sequence(inputs, enforce_sorted=False))
        return torch.cat(list(states[0] if self._cell == "lstm" else states), dim=1)

    @cached_property
    def _rows(self) -> dict[str, int]:
        return {token: row for row, token in enumerate(self._tokens)}

    @cached_property
    def _rnn(self) -> nn.Module | None:
        if (cell := CELLS[self._cell]) is None:
            return None
        state = {name[4:]: torch.tensor(value) for name, value in self._tensors.items() if name[:4] == "rnn."}
        sizes = state["weight_ih_l0"].shape[1], state["weight_hh_l0"].shape[1]
        rnn = cell(*sizes, bidirectional="weight_ih_l0_reverse" in state)
        rnn.load_state_dict(state)
        return rnn
