"""The links, the contrast loss and the relations step, against values worked out by hand."""

from math import exp, log

import numpy as np
import pytest
import torch
from scipy.sparse import random_array

from dictemb.building.links import Links, Nodes
from dictemb.building.spectral import truncated_svd
from dictemb.data.vectors import WordVectors
from dictemb.errors import DictembError
from dictemb.models.batches import Batch
from dictemb.models.graph import ContrastHead, GraphEncoder
from dictemb.models.relations import Relations
from dictemb.models.table import LookupEncoder
from tests.toy import Sense, corpus_of, entry


@pytest.fixture
def corpus():
    return corpus_of(
        entry("cat", Sense("small pet", ("cat fur",))),
        entry("puss", "small pet"),
        entry("pet", "animal", "stroke cats"),
        entry("small", "little"),
        entry("cats", Sense("plural of cat", base="cat")),
    )


def links_of(corpus, word, examples=0.2, shared=1.0):
    nodes = Nodes(corpus)
    row = Links(corpus, nodes, examples, shared).forward[[corpus.words.index(word)]]
    return {
        corpus.tokens[nodes.tokens[node]]: value for node, value in zip(row.indices, row.data, strict=True)
    }


def shares(**weights):
    return pytest.approx({word: weight / sum(weights.values()) for word, weight in weights.items()})


def idf(users, headwords=5):
    return log(1 + headwords / (1 + users))


def test_an_entry_links_to_its_definition_example_and_sharers_but_not_itself(corpus):
    assert links_of(corpus, "cat") == shares(small=idf(2), pet=idf(2), fur=0.2**0.75 * idf(1), puss=idf(1))
    assert links_of(corpus, "cat", examples=0, shared=0) == shares(small=1, pet=1)


def test_a_later_sense_weighs_less_and_a_form_links_to_its_base(corpus):
    second = (2**-0.75) ** 0.75
    assert links_of(corpus, "pet") == shares(animal=idf(1), stroke=second * idf(1), cat=second * idf(2))


def test_each_dictionary_has_an_equal_say():
    corpus = corpus_of(entry("cat", Sense("pet", source="one"), Sense("small furry hunter", source="two")))
    assert links_of(corpus, "cat") == shares(pet=3, small=1, furry=1, hunter=1)


def test_words_of_one_sense_are_counted_together():
    corpus = corpus_of(entry("cat", "small pet"), entry("pet", "small"), entry("small", "pet pet"))
    counts = Links(corpus, Nodes(corpus), 0, 0).together(np.arange(3)).toarray()
    # The headword counts three times, a repeated word once, and a sense over the root of 2 + its counts.
    first, others = 7**-0.5, 2 * 3 * 6**-0.5
    expected = [[0, 3 * first, 3 * first], [3 * first, 0, first + others], [3 * first, first + others, 0]]
    np.testing.assert_allclose(counts, expected, rtol=1e-6)


def test_a_form_has_the_vector_of_its_base(corpus):
    with torch.no_grad():
        cat, puss, cats = GraphEncoder(corpus, None, width=4).vectors(np.array([0, 1, 4]))
    assert cats.tolist() == cat.tolist() != puss.tolist()
    assert np.linalg.norm(cat) == pytest.approx(1)


def test_forms_that_point_in_a_circle_keep_their_own_rows():
    corpus = corpus_of(
        entry("grey", Sense("see gray", base="gray")), entry("gray", Sense("see grey", base="grey"))
    )
    assert links_of(corpus, "grey") == shares(gray=1)


def test_a_dictionary_without_links_is_refused():
    with pytest.raises(DictembError, match="nothing to link"):
        GraphEncoder(corpus_of(entry("cat", "cat")), None)


def test_contrast_loss(corpus):
    encoder = GraphEncoder(corpus, None, width=2)
    head = ContrastHead(corpus, encoder, temperature=0.5)
    head.look_up = lambda rows: torch.tensor([[2.0, 0.0], [0.0, 3.0]])
    h = torch.tensor([[5.0, 0.0], [0.0, 0.0]], requires_grad=True)  # the second lost all its links
    loss = head(h, Batch.of(np.arange(2)))
    assert loss.item() == pytest.approx(-(log(exp(2) / (exp(2) + 1)) + log(1 / 2)) / 2)
    loss.backward()
    assert h.grad[1].tolist() == [0, 0]


def test_no_batch_holds_a_word_twice_or_a_mere_form(corpus):
    batches = GraphEncoder(corpus, None, width=2).plan(np.arange(5), 3, np.random.default_rng(0))
    assert [len(set(batch) - {4}) for batch in batches] == [3, 3]


def test_truncated_svd_finds_a_low_rank_matrix():
    rng = np.random.default_rng(0)
    matrix = random_array((60, 6), density=0.5, rng=rng) @ random_array((6, 40), density=0.5, rng=rng)
    left, values = truncated_svd(matrix.astype(np.float32).tocsr(), 3, seed=0)
    true_left, true_values, _ = np.linalg.svd(matrix.toarray())
    np.testing.assert_allclose(values, true_values[:3], rtol=1e-3)
    np.testing.assert_allclose(np.abs(left), np.abs(true_left[:, :3]), atol=1e-3)


def test_relations_pull_synonyms_and_hypernyms_and_push_antonyms():
    corpus = corpus_of(
        entry("hot", Sense("a", synonyms=("Warm", "unlisted"), antonyms=("cold",))),
        entry("warm", "b"),
        entry("cold", "c"),
        entry("blue", Sense("d", hypernyms=("colour",))),
        entry("colour", "e"),
    )
    vectors = np.diag([2, 1, 1, 1, 1]).astype(np.float32)
    table = LookupEncoder(corpus, WordVectors(corpus.words, vectors))
    moved = Relations(corpus, table, synonyms=1, hypernyms=2, antonyms=0.5)(vectors)
    # One side lists it, so it weighs a half: 0.5 / (0.5 + 2) of a synonym, 0.5 / (0.5 + 0.5) of an antonym.
    expected = np.eye(5)
    expected[[0, 1, 0, 2, 3, 4], [1, 0, 2, 0, 4, 3]] = 0.2, 0.2, -0.25, -0.25, 0.4, 0.4
    np.testing.assert_allclose(
        moved, vectors @ expected / np.linalg.norm(expected, axis=1)[:, None], atol=1e-6
    )
