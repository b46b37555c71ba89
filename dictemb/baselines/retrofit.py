"""Retrofitting (Faruqui et al. 2015) to the graph that links a headword to the words of its definitions."""

from pathlib import Path

import numpy as np
from pydantic import PositiveInt

from dictemb.baselines.word_pairs import Share, content_key, mentions, unit
from dictemb.data.corpus import Corpus
from dictemb.data.vectors import WordVectors
from dictemb.errors import DictembError
from dictemb.progress import track
from dictemb.storage.cache import cached

# Part of the cache key. Raise it when the same settings would give other vectors.
VERSION = 1


def retrofit(
    corpus: Corpus,
    original: WordVectors,
    *,
    keep: Share = 0.5,
    iterations: PositiveInt = 10,
    common: Share = 0.01,
) -> WordVectors:
    """A headword becomes `keep` of its original unit vector, and for the rest the mean of its neighbours.

    Nothing is random. The result has the words of `original`.
    """

    def build(folder: Path) -> None:
        links = mentions(corpus, original.rows_of(corpus), len(original.words), common)
        degrees = np.diff(links.indptr)
        if not len(linked := np.flatnonzero(degrees)):
            raise DictembError(
                "Nothing can be retrofitted: no headword and word of its definition both have a pretrained "
                "vector. Give vectors in the dictionary's language."
            )
        vectors = unit(original.vectors).astype(np.float32)
        anchors, links = keep * vectors[linked], links[linked]
        shares = ((1 - keep) / degrees[linked, None]).astype(np.float32)
        for _ in track(range(iterations), "Retrofitting", iterations):
            vectors[linked] = anchors + shares * (links @ vectors)
        WordVectors(original.words, vectors).save(folder)

    key = [VERSION, corpus.key, content_key(original), keep, iterations, common]
    return WordVectors.open(cached("retrofit", key, build))
