"""Each loss against a value worked out by hand."""

from math import log

import numpy as np
import pytest
import torch

from dictemb.data.vectors import WordVectors
from dictemb.models.batches import Batch
from dictemb.models.encoders import MeanEncoder
from dictemb.models.heads import AuthorsHead, ConsistencyHead, DefinitionHead, ExamplesHead, TagsHead
from dictemb.models.sampling import sampled_classes
from tests.toy import Sense, corpus_of, entry

BOTH = Batch.of(np.arange(2))


@pytest.fixture
def corpus():
    cat = Sense("pet pet fur", examples=("cats nap nap",), tags=("x", "y"), author="ann")
    return corpus_of(entry("cat", cat), entry("pet", Sense("cat", tags=("x",))))


@pytest.fixture
def encoder(corpus):
    return MeanEncoder(corpus, WordVectors(["cat", "fur"], np.array([[1, 2], [0, 1]], np.float32)))


def loss(head, batch=BOTH):
    """With `h` at zero a new head predicts each item's frequency."""
    return head(torch.zeros(len(batch.rows), 2), batch).item()


@pytest.mark.parametrize(
    ("kind", "expected"),
    [
        (DefinitionHead, -(2 * log(2 / 4) + 2 * log(1 / 4)) / 4),
        (ExamplesHead, -(log(1 / 3) + 2 * log(2 / 3)) / 3),
        (TagsHead, -(2 * log(2 / 3) + log(1 / 3)) / 3),
    ],
)
def test_bag_losses_are_means_over_items(corpus, encoder, kind, expected):
    assert loss(kind(corpus, encoder)) == pytest.approx(expected)


def test_authors(encoder):
    corpus = corpus_of(
        entry("cat", Sense("a", author="ann"), Sense("b", author="ann")),
        entry("pet", Sense("c", author="bo")),
    )
    assert loss(AuthorsHead(corpus, encoder)) == pytest.approx(-(2 * log(2 / 3) + log(1 / 3)) / 3)


def test_h_moves_the_prediction(corpus, encoder):
    head = TagsHead(corpus, encoder)
    head.layer.weight.data = torch.eye(2)
    h = torch.tensor([[0.0, log(2)], [log(2), 0.0]])  # the odds of x become 2:2 and 4:1
    assert head(h, BOTH).item() == pytest.approx(-(2 * log(1 / 2) + log(4 / 5)) / 3)


def test_a_short_entry_gains_no_weight_from_a_batch_of_its_own(corpus, encoder):
    assert loss(DefinitionHead(corpus, encoder), Batch.of(np.array([1]))) == pytest.approx(-log(1 / 4) / 2)


def test_items_outside_the_vocabulary_add_nothing(corpus, encoder):
    assert loss(DefinitionHead(corpus, encoder, vocabulary=2)) == pytest.approx(
        -(2 * log(2 / 3) + log(1 / 3)) / 3
    )


def test_votes_weigh_entries(corpus, encoder):
    batch = Batch.of(np.arange(2), torch.tensor([0.5, 1.5]))
    expected = -(0.5 * (2 * log(2 / 4) + log(1 / 4)) + 1.5 * log(1 / 4)) / 4
    assert loss(DefinitionHead(corpus, encoder), batch) == pytest.approx(expected)


def test_a_batch_without_targets_gives_zero_and_no_nan(corpus, encoder):
    h = torch.ones(1, 2, requires_grad=True)
    value = ExamplesHead(corpus, encoder)(h, Batch.of(np.array([1])))
    value.backward()
    assert value.item() == 0
    assert h.grad.tolist() == [[0, 0]]


def test_consistency_is_a_mean_over_dimensions_and_known_headwords(corpus, encoder):
    h = torch.tensor([[4.0, 0.0], [9.0, 9.0]])  # `pet` has no input embedding
    assert ConsistencyHead(corpus, encoder)(h, BOTH).item() == pytest.approx((3**2 + 2**2) / 2)


@pytest.mark.parametrize(("freeze", "moves"), [(True, False), (False, True)])
def test_the_penalty_moves_only_trainable_inputs(corpus, freeze, moves):
    encoder = MeanEncoder(corpus, WordVectors(["cat"], np.ones((1, 2), np.float32)), freeze=freeze)
    ConsistencyHead(corpus, encoder)(torch.zeros(2, 2, requires_grad=True), BOTH).backward()
    assert (encoder.inputs.weight.grad is not None) == moves


def test_a_word_without_an_entry_gets_its_input_embedding(encoder):
    assert encoder.words == ["cat", "pet", "fur"]
    with torch.no_grad():
        assert encoder.vectors(np.array([2])).tolist() == [[0, 1]]


def test_sampled_classes_hold_the_targets_and_give_the_right_sum_on_average():
    torch.manual_seed(0)
    odds, targets = np.random.default_rng(0).lognormal(size=2000), np.array([7, 1999, 7, 0])
    draws = [sampled_classes(targets, 2000, 100) for _ in range(300)]
    for kept, offsets in draws:
        assert len(kept) == 256
        assert offsets[np.searchsorted(kept, targets)].tolist() == [0] * 4
        assert kept[np.searchsorted(kept, targets)].tolist() == targets.tolist()
    sums = [(odds[kept] * np.exp(offsets)).sum() for kept, offsets in draws]
    assert np.mean(sums) == pytest.approx(odds.sum(), rel=0.02)


def test_a_sampled_softmax_updates_only_its_sample_and_is_whole_in_evaluation():
    torch.manual_seed(0)
    corpus = corpus_of(*(entry(f"w{at}", f"a{at} b{at}") for at in range(400)))
    head = DefinitionHead(corpus, MeanEncoder(corpus, None), sample=10)
    value = head(torch.zeros(2, 300), BOTH)
    value.backward()
    assert value.item() == pytest.approx(log(800))
    assert head.layer.weight.grad.coalesce().indices().numel() == 256
    h = torch.randn(2, 300)
    classes = torch.from_numpy(head.class_of[corpus.joined.take(BOTH.rows).values])
    exact = torch.nn.functional.cross_entropy(head.layer(h)[[0, 0, 1, 1]], classes)
    assert head.eval()(h, BOTH).item() == pytest.approx(exact.item())
