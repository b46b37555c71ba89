"""GloVe (Pennington et al. 2014) on the dictionary's own text."""

from pathlib import Path

import numpy as np
from pydantic import PositiveFloat, PositiveInt
from scipy.sparse import csr_array

from dictemb.baselines.factors import Factors, with_values
from dictemb.baselines.skipgram import FULL_SIZE
from dictemb.baselines.word_pairs import cooccurrences, matrix, text_of
from dictemb.data.corpus import Corpus
from dictemb.data.vectors import WordVectors
from dictemb.errors import DictembError
from dictemb.progress import track
from dictemb.storage.cache import cached
from dictemb.vectors import Vectors

# Part of the cache key. Raise it when the same settings would give other vectors.
VERSION = 1
BATCHES = 16
DAMPING = 1.0


def glove(
    corpus: Corpus,
    *,
    seed: int,
    width: PositiveInt = 300,
    window: PositiveInt = 15,
    min_count: PositiveInt = 3,
    x_max: PositiveFloat = 1.0,
    lr: PositiveFloat = 0.15,
    epochs: PositiveInt = 12,
    definitions_only: bool = False,
    run_on: bool = False,
) -> WordVectors:
    """A word's vector is the sum of its word and context vectors, as in the original.

    With `run_on`, a window reaches from one definition into the next.
    """

    def build(folder: Path) -> None:
        size = len(corpus.tokens)
        text = text_of(corpus, np.arange(size), definitions_only, run_on)
        # A small dictionary would lose most of its headwords to `min_count`.
        kept = np.flatnonzero(text.counts(size) >= (min_count if len(text.values) > FULL_SIZE / 4 else 1))
        counts = cooccurrences(text, size, 1 / np.arange(1, window + 1))[kept][:, kept]
        if not counts.nnz:
            raise DictembError(
                f"GloVe has no pair of words that each occur {min_count} times. Lower min_count."
            )
        vectors = fit(counts, width, x_max, lr, epochs, np.random.default_rng(seed))
        WordVectors([corpus.tokens[token] for token in kept], vectors).save(folder)

    key = [VERSION, corpus.key, seed, width, window, min_count, x_max, lr, epochs, definitions_only, run_on]
    return WordVectors.open(cached("glove", key, build))


def fit(
    counts: csr_array, width: int, x_max: float, lr: float, epochs: int, random: np.random.Generator
) -> Vectors:
    """Minimise the sum over pairs of f(count) × (word · context + both biases - log count)²."""
    size = counts.shape[0]
    factors = Factors.random(size, width, DAMPING, random)
    biases, squares = np.zeros((2, size), np.float32), np.full((2, size), DAMPING)
    pairs = counts.tocoo()
    batch_of = random.integers(BATCHES, size=pairs.nnz, dtype=np.uint8)
    parts = (np.flatnonzero(batch_of == number) for number in range(BATCHES))
    batches = [matrix(pairs.data[at], pairs.row[at], pairs.col[at], size) for at in parts if len(at)]
    order = np.concatenate([random.permutation(len(batches)) for _ in range(epochs)])
    for number in track(order, "GloVe", len(order)):
        batch = batches[number]
        ends = np.repeat(np.arange(size), np.diff(batch.indptr)), batch.indices
        errors = factors.dots(batch) + biases[0, ends[0]] + biases[1, ends[1]] - np.log(batch.data)
        slopes = np.minimum(batch.data / x_max, 1) ** 0.75 * errors
        factors.descend(with_values(batch, slopes), lr)
        gradients = np.array([np.bincount(end, slopes, size) for end in ends])
        squares += gradients**2
        biases -= lr * gradients / np.sqrt(squares)
    return (factors.words + factors.contexts).numpy()
