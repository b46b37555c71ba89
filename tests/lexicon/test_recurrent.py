"""The NumPy GRU and LSTM of a saved model, against torch's."""

from types import SimpleNamespace

import numpy as np
import pytest
import torch
from torch import nn

from dictemb.lexicon.embedders.recurrent import RecurrentEmbedder

TOKENS = ["<unk>", "<sep>", *"abcdef"]
TEXTS = ["a b c d e f a", "c", "f e z", "", "b a"]


@pytest.mark.parametrize("both_ways", [False, True])
@pytest.mark.parametrize("cell", ["gru", "lstm"])
def test_it_gives_torchs_last_states(cell, both_ways):
    torch.manual_seed(0)
    rnn = {"gru": nn.GRU, "lstm": nn.LSTM}[cell](5, 4, bidirectional=both_ways)
    parts = nn.ModuleDict(
        {"inputs": nn.Embedding(8, 5), "rnn": rnn, "output": nn.Linear(4 + 4 * both_ways, 3)}
    )
    tensors = {name: value.numpy() for name, value in parts.state_dict().items()}
    vocabulary = SimpleNamespace(tokenizer=str.split, index={})
    found = RecurrentEmbedder(cell, TOKENS, 6, tensors).embed(TEXTS, [None] * len(TEXTS), vocabulary)
    for text, vector in zip(TEXTS, found, strict=True):
        rows = [TOKENS.index(token) if token in TOKENS else 0 for token in text.split()[:6]] or [1]
        _, last = rnn(parts["inputs"](torch.tensor(rows)))
        expected = parts["output"]((last[0] if cell == "lstm" else last).flatten())
        np.testing.assert_allclose(vector, expected.detach(), atol=1e-6)
