"""Before any training, a warm encoder is near a weighted mean of its inputs."""

import numpy as np
import pytest
import torch

from dictemb.data.vectors import WordVectors
from dictemb.models.encoders import GRUEncoder, LSTMEncoder, MeanEncoder
from dictemb.vectors import unit
from tests import toy

WIDTH = 24


@pytest.fixture(scope="module")
def corpus():
    return toy.corpus_of(*(toy.entry(each["word"], each["definition"]) for each in toy.records()))


@pytest.fixture(scope="module")
def start():
    rng = np.random.default_rng(0)
    topics = rng.standard_normal((toy.TOPICS, WIDTH))[[toy.topic(word) for word in toy.NAMES]]
    vectors = np.vstack([topics + 0.3 * rng.standard_normal(topics.shape), rng.standard_normal(WIDTH)])
    return WordVectors([*toy.NAMES, "a"], vectors.astype(np.float32))


def nearness(kind, corpus, start, **options):
    """The mean cosine between a headword's `h` and its own input vector."""
    torch.manual_seed(0)
    encoder = kind(corpus, start, standardise=True, quick_start=True, **options)
    with torch.no_grad():
        h = encoder.vectors(np.arange(len(corpus)))
        own = encoder.inputs(encoder.inputs.row_of[corpus.headword_tokens]).numpy()
    return (unit(h) * unit(own)).sum(1).mean()


@pytest.mark.parametrize("kind", [GRUEncoder, LSTMEncoder, MeanEncoder])
@pytest.mark.parametrize("hidden", [12, 300], ids=["narrower than the inputs", "wider"])
def test_a_definition_lands_near_its_headword(kind, hidden, corpus, start):
    assert nearness(kind, corpus, start, hidden=hidden) < 0.3
    assert nearness(kind, corpus, start, hidden=hidden, warm_start=True) > 0.8


def test_without_pretrained_inputs_it_changes_nothing(corpus):
    assert nearness(GRUEncoder, corpus, None, warm_start=True) == nearness(GRUEncoder, corpus, None)
