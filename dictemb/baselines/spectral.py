"""The graph model's closed-form start, as pretrained vectors for the papers' models."""

from pathlib import Path

import numpy as np
from pydantic import PositiveInt

from dictemb.building.graph import Graph
from dictemb.data.corpus import Corpus
from dictemb.data.vectors import WordVectors
from dictemb.storage.cache import cached

# Part of the cache key. Raise it when the same settings would give other vectors.
VERSION = 1


def spectral(corpus: Corpus, *, seed: int = 0, width: PositiveInt = 300) -> WordVectors:
    """A form without an entry has the vector of its lemma."""

    def build(folder: Path) -> None:
        graph = Graph(corpus)
        table = graph.smoothed(graph.spectral_start(width, seed))
        nodes = graph.links.alias[graph.nodes.of_token]
        tokens = np.flatnonzero((graph.nodes.of_token >= 0) & (np.count_nonzero(table, axis=1)[nodes] > 0))
        WordVectors([corpus.tokens[token] for token in tokens], table[nodes[tokens]]).save(folder)

    return WordVectors.open(cached("spectral", [VERSION, corpus.key, seed, width], build))
