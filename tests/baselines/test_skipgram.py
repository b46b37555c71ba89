import os
import subprocess
import sys

import numpy as np
import pytest

from dictemb.baselines.skipgram import skipgram
from dictemb.data.sources.choice import open_dictionary
from dictemb.vectors import unit
from tests import toy


@pytest.fixture(scope="module")
def corpus(tmp_path_factory):
    path = toy.write_dictionary(tmp_path_factory.mktemp("toy") / "words.jsonl")
    return open_dictionary({"name": "file", "path": str(path)}).corpus


def test_fasttext_initialises_every_row(corpus):
    vectors = skipgram(corpus, width=20, lr=0, epochs=1).vectors
    assert np.abs(vectors).max(1).min() > 0
    assert np.abs(vectors).max() <= 1 / 20


def test_a_matrix_that_ten_does_not_divide_holds_no_stale_memory():
    code = (
        "from dictemb.baselines.skipgram import skipgram; from tests import toy; "
        "corpus = toy.corpus_of(*(toy.entry(word, 'text') for word in toy.NAMES)); "
        "print(abs(skipgram(corpus, width=9, lr=0, epochs=1).vectors).max())"
    )
    # glibc then fills new memory with bytes that read as 3e38.
    dirty = os.environ | {"MALLOC_PERTURB_": "128"}
    done = subprocess.run([sys.executable, "-c", code], env=dirty, capture_output=True, text=True)
    assert 0 < float(done.stdout or "nan") <= 1 / 9, done.stderr


def test_a_tiny_dictionary_is_still_learned(corpus):
    learned = skipgram(corpus, width=20)
    vectors = learned.vectors[[learned.words.index(word) for word in toy.NAMES]]
    cosines = unit(vectors) @ unit(vectors).T - 2 * np.eye(len(vectors))
    assert np.mean(cosines.argmax(1) % toy.TOPICS == np.arange(len(vectors)) % toy.TOPICS) > 0.9


def test_the_same_vectors_are_trained_once(corpus, monkeypatch):
    first = skipgram(corpus, width=8, epochs=1)
    monkeypatch.delattr("fasttext.train_unsupervised")
    assert np.array_equal(skipgram(corpus, width=8, epochs=1).vectors, first.vectors)


def test_fasttexts_special_words_are_ordinary_headwords():
    corpus = toy.corpus_of(*(toy.entry(word, "some text") for word in ("</s>", "__label__x", "ice age")))
    assert set(skipgram(corpus, width=4, epochs=1).words) == {"</s>", "__label__x", "ice age", "some", "text"}
