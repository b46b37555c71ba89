"""Each fast path against stock PyTorch, in values and gradients."""

import copy

import numpy as np
import pytest
import torch
from hypothesis import given
from hypothesis import strategies as st
from torch import nn
from torch.nn.utils.rnn import pack_sequence

from dictemb.data.ragged import Ragged
from dictemb.models.batches import Batch
from dictemb.models.encoders import GRUEncoder, LSTMEncoder, MeanEncoder
from dictemb.models.heads import ConsistencyHead, DefinitionHead, ExamplesHead
from dictemb.models.kernels.fused_gru import final_states
from dictemb.models.kernels.fused_lstm import last_states
from dictemb.models.kernels.fused_softmax import fused_bag_loss
from dictemb.training.module import DictionaryModel
from dictemb.training.optimiser import MixedAdam, clip_norm
from tests.toy import Sense, corpus_of, entry

SEQUENCES = st.lists(st.lists(st.integers(0, 5), min_size=1, max_size=7), min_size=1, max_size=6)


def assert_same(fast, plain, parameters, **tolerance):
    torch.testing.assert_close(fast.to(plain.dtype), plain, **tolerance)
    probe = torch.randn_like(plain)
    gradients = [torch.autograd.grad((value * probe).sum(), parameters) for value in (fast, plain)]
    torch.testing.assert_close([each.to_dense() for each in gradients[0]], list(gradients[1]), **tolerance)


def stock_gru(gru, inputs, rows):
    return torch.cat(list(gru(pack_sequence([inputs[row] for row in rows]))[1]), dim=1)


@given(SEQUENCES)
def test_gru(rows):
    torch.manual_seed(0)
    rows = sorted(rows, key=len, reverse=True)
    gru, inputs = nn.GRU(4, 3, bidirectional=True).double(), torch.randn(6, 4).double().requires_grad_()
    fast = final_states(gru, inputs, Ragged.of(rows))
    assert_same(fast, stock_gru(gru, inputs, rows), [inputs, *gru.parameters()])


@given(SEQUENCES)
def test_lstm(rows):
    torch.manual_seed(0)
    rows = sorted(rows, key=len, reverse=True)
    lstm, inputs = nn.LSTM(4, 3).double(), torch.randn(6, 4).double().requires_grad_()
    _, (stock, _) = lstm(pack_sequence([inputs[row] for row in rows]))
    assert_same(last_states(lstm, inputs, Ragged.of(rows)), stock[0], [inputs, *lstm.parameters()])


def test_gru_in_bfloat16():
    torch.manual_seed(0)
    rows = [[0, 1, 2, 1, 4], [3, 3, 5], [2]]
    gru, inputs = nn.GRU(8, 6, bidirectional=True), torch.randn(6, 8, requires_grad=True)
    with torch.autocast("cpu", torch.bfloat16):
        fast = final_states(gru, inputs, Ragged.of(rows))
    assert fast.dtype == torch.bfloat16
    assert_same(fast, stock_gru(gru, inputs, rows), [inputs, *gru.parameters()], atol=0.04, rtol=0.04)


@given(st.lists(st.tuples(st.integers(0, 3), st.integers(0, 4), st.floats(0, 3)), min_size=1, max_size=12))
def test_softmax(targets):
    torch.manual_seed(0)
    layer, h = nn.Linear(3, 5).double(), torch.randn(4, 3).double().requires_grad_()
    rows, classes, weights = zip(*targets, strict=True)
    rows, classes, weights = torch.tensor(rows), torch.tensor(classes), torch.tensor(weights).double()
    plain = (nn.functional.cross_entropy(layer(h)[rows], classes, reduction="none") * weights).sum()
    assert_same(
        fused_bag_loss(h, layer.weight, layer.bias, rows, classes, weights), plain, [h, *layer.parameters()]
    )


@pytest.fixture
def corpus():
    return corpus_of(
        entry("cat", Sense("a small pet", ("the cat sat",))),
        entry("pet", "an animal such as a cat", "to stroke"),
        entry("puss", Sense("a small pet", ("here puss",))),
        entry("small", "little"),
    )


def test_whole_model_with_twins_and_sparse_inputs(corpus):
    losses, gradients = [], []
    for fast in (True, False):
        torch.manual_seed(0)
        encoder = GRUEncoder(corpus, None, hidden=6, sparse=fast, bucket=fast)
        kinds = {"definition": DefinitionHead, "examples": ExamplesHead, "consistency": ConsistencyHead}
        heads = {name: kind(corpus, encoder) for name, kind in kinds.items()}
        encoder.fused = heads["definition"].fused = heads["examples"].fused = fast
        model = DictionaryModel(encoder, heads, dict.fromkeys(heads, 2.0))
        batch = Batch.of(np.arange(4), torch.tensor([1.0, 2.0, 0.5, 1.0]), encoder.twins)
        assert len(batch.distinct) == (3 if fast else 4)
        losses.append(model.losses(batch))
        model.total(losses[-1]).backward()
        assert encoder.inputs.weight.grad.is_sparse == fast
        gradients.append({name: value.grad.to_dense() for name, value in model.named_parameters()})
    torch.testing.assert_close(*losses)
    torch.testing.assert_close(*gradients)


@pytest.mark.parametrize(("kind", "fused"), [(LSTMEncoder, True), (LSTMEncoder, False), (MeanEncoder, False)])
def test_padding_changes_nothing(corpus, kind, fused):
    torch.manual_seed(0)
    encoder = kind(corpus, None, hidden=5)
    encoder.fused = fused
    inputs = [encoder.inputs(encoder.inputs.row_of[row]) for row in corpus.joined]
    alone = [encoder.rnn(each)[0][-1] if kind is LSTMEncoder else each.mean(0) for each in inputs]
    assert_same(
        encoder(Batch.of(np.arange(4))), encoder.output(torch.stack(alone)), list(encoder.parameters())
    )


def test_adam_and_clipping():
    torch.manual_seed(0)
    ours = nn.Sequential(nn.Embedding(6, 3, sparse=True), nn.Linear(3, 2))
    stock = copy.deepcopy(ours)
    mixed = MixedAdam(ours.parameters(), 0.1)
    pair = [torch.optim.SparseAdam(stock[0].parameters(), 0.1), torch.optim.Adam(stock[1].parameters(), 0.1)]
    for rows in ([0, 1, 1], [1, 4], [0, 5, 2]):
        for model in (ours, stock):
            model.zero_grad()
            model(torch.tensor(rows)).square().sum().backward()
        norm = torch.cat([value.grad.to_dense().flatten() for value in stock.parameters()]).norm()
        assert norm > 0.5
        for value in stock.parameters():
            value.grad = value.grad * (0.5 / norm)
        clip_norm(ours.parameters(), 0.5)
        torch.testing.assert_close(
            *([value.grad.to_dense() for value in m.parameters()] for m in (ours, stock))
        )
        for optimiser in (mixed, *pair):
            optimiser.step()
    torch.testing.assert_close(ours.state_dict(), stock.state_dict(), atol=1e-4, rtol=1e-4)
