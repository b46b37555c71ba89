import numpy as np
import pytest
import torch
from scipy.sparse import csr_array, random_array

from dictemb.baselines.dict2vec import dict2vec, dictionary_pairs, fit
from dictemb.baselines.factors import Factors, with_values
from dictemb.baselines.glove import glove
from dictemb.baselines.retrofit import retrofit
from dictemb.baselines.word_pairs import cooccurrences, text_of, unit
from dictemb.data.packer import prepare
from dictemb.data.ragged import Ragged
from dictemb.data.vectors import WordVectors
from dictemb.dictionaries.entry import Entry, Sense
from dictemb.errors import DictembError

TOPICS = [[f"{topic}{number}" for number in range(10)] for topic in "abc"]
WORDS = [word for topic in TOPICS for word in topic]
RANDOM_VECTORS = WordVectors(WORDS, np.random.default_rng(0).normal(size=(30, 16)).astype(np.float32))


def corpus_of(definitions):
    entries = [Entry(word, (Sense(text),)) for word, text in definitions]
    return prepare(definitions, lambda notes: entries, phrases=False, max_tokens=100)


def topical(seed):
    """Each word is defined by words of its own topic."""
    random = np.random.default_rng(seed)
    return corpus_of([(word, " ".join(random.choice(topic, 5))) for topic in TOPICS for word in topic * 4])


def topic_accuracy(result):
    units = unit(result.vectors)
    nearest = (units @ units.T - 2 * np.eye(len(units))).argmax(axis=1)
    return np.mean(
        [word[0] == result.words[other][0] for word, other in zip(result.words, nearest, strict=True)]
    )


def test_a_sparse_step_equals_adagrad_on_autograds_gradient():
    start = np.random.default_rng(0).normal(size=(2, 12, 5)).astype(np.float32)
    targets = csr_array(random_array((12, 12), density=0.15, dtype=np.float32, random_state=0))
    factors = Factors(*start.copy(), damping=1.0)
    factors.descend(with_values(targets, factors.dots(targets) - targets.data), lr=0.1)

    tables, dense = torch.tensor(start, requires_grad=True), torch.tensor(targets.toarray())
    (((tables[0] @ tables[1].T - dense) ** 2)[dense != 0].sum() / 2).backward()
    expected = tables - 0.1 * tables.grad / (1 + tables.grad.square().mean(dim=2, keepdim=True)).sqrt()
    torch.testing.assert_close(torch.stack([factors.words, factors.contexts]), expected.detach())


def test_text_that_runs_on_is_one_document_in_the_dictionarys_order():
    corpus = corpus_of([("a", "b c"), ("d", "e"), ("f", "g")])
    rows = np.arange(len(corpus.tokens))
    (text,) = text_of(corpus, rows, True, run_on=True)
    assert [corpus.tokens[token] for token in text] == list("abcdefg")
    assert len(text_of(corpus, rows, True)) == 3


def test_cooccurrences_weigh_distance_and_stay_inside_a_document():
    counts = cooccurrences(
        Ragged.of([[0, 1, 2], [3], [1, 0]]), 4, np.array([1, 0.5, 0.25, 0.1, 0.1, 0.1, 0.1])
    )
    assert counts.toarray().tolist() == [[0, 2, 0.5, 0], [2, 0, 1, 0], [0.5, 1, 0, 0], [0, 0, 0, 0]]


@pytest.mark.parametrize(
    "train",
    [
        lambda seed: glove(topical(0), seed=seed, width=16),
        lambda seed: dict2vec(topical(0), RANDOM_VECTORS, topical(1), seed=seed, neighbours=0),
        lambda seed: dict2vec(topical(0), RANDOM_VECTORS, None, seed=seed, neighbours=0, epochs=10),
    ],
    ids=["glove", "dict2vec", "dict2vec without text"],
)
def test_a_baseline_finds_the_topics_and_repeats_with_its_seed(train, tmp_path, monkeypatch):
    first = train(0)
    assert sorted(first.words) == WORDS
    assert topic_accuracy(first) > 0.9 > topic_accuracy(RANDOM_VECTORS)
    monkeypatch.setenv("DICTEMB_CACHE", str(tmp_path))
    np.testing.assert_array_equal(train(0).vectors, first.vectors)
    assert not np.array_equal(train(1).vectors, first.vectors)


def test_retrofitting_equals_a_case_worked_by_hand():
    corpus = corpus_of([("cat", "a pet, a pet feline cat"), ("pet", "feline")])
    original = WordVectors(["Cat", "pet", "feline", "other"], 3 * np.eye(4, dtype=np.float32))
    result = retrofit(corpus, original, keep=0.5, iterations=5)
    assert result.words == original.words
    expected = [[0.5, 0.125, 0.375, 0], [0, 0.5, 0.5, 0], [0, 0, 1, 0], [0, 0, 0, 1]]
    np.testing.assert_allclose(result.vectors, expected)


def test_other_starting_vectors_are_not_served_from_the_cache():
    negated = WordVectors(WORDS, -RANDOM_VECTORS.vectors)
    np.testing.assert_allclose(
        retrofit(topical(0), negated).vectors, -retrofit(topical(0), RANDOM_VECTORS).vectors
    )


def test_strong_pairs_are_mutual_or_near_a_partner_and_the_rest_are_weak():
    links = np.zeros((4, 4), np.float32)
    links[[0, 1, 2, 3], [1, 0, 3, 1]] = 1
    vectors = np.array([[1, 0], [0, 1], [0.1, 1], [1, 0.1]], np.float32)
    strong, weak = (
        np.argwhere(np.triu(pairs.toarray())).tolist()
        for pairs in dictionary_pairs(csr_array(links), vectors, 1)
    )
    assert (strong, weak) == ([[0, 1], [0, 2], [1, 3]], [[2, 3]])


def test_a_related_pair_is_never_a_negative():
    def dot(related):
        factors = Factors(*np.full((2, 2, 4), 0.1, np.float32), damping=1.0)
        pairs = csr_array(np.array([[0, 50], [0, 0]], np.float32))
        fit(factors, pairs, pairs.sign() * related, 5, 0.1, 3, np.random.default_rng(0))
        return float(factors.words[0] @ factors.contexts[1])

    assert dot(related=0) < 0.04 < 1 < dot(related=1)


@pytest.mark.parametrize("train", [retrofit, lambda *given: dict2vec(*given, None, seed=0)])
def test_vectors_of_another_language_are_refused(train):
    with pytest.raises(DictembError, match="dictionary's language"):
        train(topical(0), WordVectors(["gato", "cão"], np.eye(2, dtype=np.float32)))
