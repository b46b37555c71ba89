"""dict2vec (Tissier et al. 2017): skip-gram with extra positive pairs from a dictionary."""

from pathlib import Path

import numpy as np
import torch
from pydantic import NonNegativeFloat, NonNegativeInt, PositiveFloat, PositiveInt
from scipy.sparse import csr_array, diags_array
from scipy.special import expit

from dictemb.baselines.factors import Factors, with_values
from dictemb.baselines.skipgram import FULL_SIZE
from dictemb.baselines.word_pairs import (
    Share,
    content_key,
    cooccurrences,
    matrix,
    mentions,
    only,
    text_of,
    unit,
)
from dictemb.data.corpus import Corpus
from dictemb.data.ragged import Ints
from dictemb.data.vectors import WordVectors
from dictemb.errors import DictembError
from dictemb.progress import track
from dictemb.storage.cache import cached
from dictemb.vectors import Vectors

# Part of the cache key. Raise it when the same settings would give other vectors.
VERSION = 1
BATCH = 200_000
MIN_BATCHES = 16
DAMPING = 1.0
THINNINGS = 3  # draws of word2vec's subsampling that are averaged
START_LENGTH = 2.0  # of given vectors, whose own scale says nothing about dot products


def dict2vec(
    corpus: Corpus,
    original: WordVectors,
    text: Corpus | None,
    *,
    seed: int,
    strong: NonNegativeFloat = 0.3,
    weak: NonNegativeFloat = 0.3,
    neighbours: NonNegativeInt = 5,
    common: Share = 0.01,
    window: PositiveInt = 10,
    sample: PositiveFloat = 3e-5,
    negatives: PositiveInt = 2,
    lr: PositiveFloat = 0.2,
    epochs: PositiveInt = 3,
    definitions_only: bool = False,
) -> WordVectors:
    """`original` gives the words, the width and the nearest neighbours.

    For each context of a word in `text`, its strong partners together count as `strong` contexts and
    its weak ones as `weak`. Without `text`, `original` is tuned on the dictionary's pairs alone.
    """

    def build(folder: Path) -> None:
        random = np.random.default_rng(seed)
        size, width = original.vectors.shape
        links = mentions(corpus, original.rows_of(corpus), size, common)
        if not links.nnz:
            raise DictembError(
                "dict2vec finds no pairs: no headword and word of its definition both have a pretrained "
                "vector. Give vectors in the dictionary's language."
            )
        strong_pairs, weak_pairs = dictionary_pairs(links, original.vectors, neighbours)
        if text is None:
            start = unit(original.vectors - original.vectors.mean(axis=0)).astype(np.float32) * START_LENGTH
            factors = Factors(start, start.copy(), DAMPING)
            contexts, uses = (
                csr_array((size, size), dtype=np.float32),
                links.sum(axis=0) ** 0.5 + links.sum(axis=1),
            )
        else:
            factors = Factors.random(size, width, DAMPING, random)
            contexts = _contexts(text, original, window, sample, definitions_only, random)
            uses = contexts.sum(axis=1)
        pairs = contexts + _spread(strong * uses, strong_pairs) + _spread(weak * uses, weak_pairs)
        fit(factors, pairs, strong_pairs + weak_pairs, negatives, lr, epochs, random)
        # A word that the text never uses has learnt nothing.
        kept = np.arange(size) if text is None else np.flatnonzero(uses)
        WordVectors([original.words[row] for row in kept], factors.words.numpy()[kept]).save(folder)

    settings = [strong, weak, neighbours, common, window, sample, negatives, lr, epochs, definitions_only]
    key = [VERSION, corpus.key, content_key(original), text and text.key, seed, settings]
    return WordVectors.open(cached("dict2vec", key, build))


def dictionary_pairs(links: csr_array, vectors: Vectors, neighbours: int) -> tuple[csr_array, csr_array]:
    """Symmetric 0/1 matrices of the strong and the weak pairs.

    Words that define each other are a strong pair, as are a word and the nearest neighbours of such a
    partner. A one-way mention is a weak pair.
    """
    mutual, either = csr_array(links.multiply(links.T)), csr_array(links + links.T).sign()
    nearest = _nearest(
        vectors, np.flatnonzero(mutual.sum(axis=1)), np.flatnonzero(either.sum(axis=1)), neighbours
    )
    strong = mutual + mutual @ nearest
    strong = csr_array(strong + strong.T).sign()
    strong = csr_array(strong - diags_array(strong.diagonal()))
    return strong, csr_array(either - either.multiply(strong))


def fit(
    factors: Factors,
    pairs: csr_array,
    related: csr_array,
    negatives: int,
    lr: float,
    epochs: int,
    random: np.random.Generator,
) -> None:
    """An epoch draws each pair as often as its weight says. A `related` pair is never a negative."""
    size, listed = pairs.shape[0], pairs.tocoo()
    noise = pairs.sum(axis=0, dtype=np.float64) ** 0.75
    noise_table = np.repeat(
        np.arange(size, dtype=np.int32), _rounded(noise * (50 * size / noise.sum()), random)
    )
    for epoch in track(range(epochs), "dict2vec", epochs):
        drawn = random.permutation(
            np.repeat(np.arange(pairs.nnz, dtype=np.int32), _rounded(listed.data, random))
        )
        batches = np.array_split(drawn, max(MIN_BATCHES, len(drawn) // BATCH))
        for number, batch in enumerate(batches):
            batch.sort()
            words = np.repeat(listed.row[batch], negatives)
            positive = matrix(1, listed.row[batch], listed.col[batch], size)
            negative = matrix(1, words, random.choice(noise_table, len(words)), size)
            negative = csr_array(negative - negative.multiply(related))
            pull = with_values(positive, positive.data * expit(-factors.dots(positive)))
            push = with_values(negative, negative.data * expit(factors.dots(negative)))
            factors.descend(push - pull, lr * (1 - (epoch + number / len(batches)) / epochs))


def _contexts(
    text: Corpus,
    original: WordVectors,
    window: int,
    sample: float,
    definitions_only: bool,
    random: np.random.Generator,
) -> csr_array:
    """How often an epoch of word2vec would see each pair, with its subsampling and its random windows."""
    size = len(original.words)
    documents = text_of(text, original.rows_of(text), definitions_only)
    # As for skip-gram, a small text is thinned no more than one of full size.
    ratio = sample * max(len(documents.values), FULL_SIZE) / np.maximum(documents.counts(size), 1)
    chances = (np.sqrt(ratio) + ratio)[documents.values]
    weights = np.arange(window, 0, -1) / window / THINNINGS
    total = csr_array((size, size), dtype=np.float32)
    for _ in range(THINNINGS):
        total += cooccurrences(only(documents, random.random(len(chances)) < chances), size, weights)
    if not total.nnz:
        raise DictembError(
            "dict2vec's other corpus has no two words with pretrained vectors. Give their own text."
        )
    return total


def _spread(totals: np.ndarray, pairs: csr_array) -> csr_array:
    """Share each row's total equally among its pairs."""
    degrees = np.diff(pairs.indptr)
    return with_values(pairs, np.repeat(totals / np.maximum(degrees, 1), degrees))


def _rounded(values: np.ndarray, random: np.random.Generator) -> Ints:
    """Up or down at random, so that nothing is lost on average."""
    return (values + random.random(len(values), np.float32)).astype(np.int64)


def _nearest(vectors: Vectors, wanted: Ints, candidates: Ints, count: int) -> csr_array:
    """1 from each of `wanted`, which are all candidates, to its nearest other candidates."""
    count = min(count, len(candidates) - 1)
    table = torch.from_numpy(unit(vectors[candidates]))
    found = [np.empty((0, count), np.int64)]
    for start in track(range(0, len(wanted), 512), "Finding neighbours", 1 + len(wanted) // 512):
        places = torch.from_numpy(np.searchsorted(candidates, wanted[start : start + 512]))
        cosines = table[places] @ table.T
        cosines[torch.arange(len(places)), places] = -2
        found.append(cosines.topk(count).indices.numpy())
    return matrix(1, np.repeat(wanted, count), candidates[np.concatenate(found).ravel()], len(vectors))
