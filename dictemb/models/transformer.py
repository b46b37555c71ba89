"""Encoders that build on a pretrained sentence encoder."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from pydantic import NonNegativeFloat

from dictemb.building.sentences import Sentences
from dictemb.building.spaces import SentenceSpace
from dictemb.data.corpus import Corpus
from dictemb.data.ragged import Ints
from dictemb.data.vectors import WordVectors
from dictemb.lexicon.embedders.bag import BagEmbedder
from dictemb.lexicon.embedders.base import Embedder
from dictemb.lexicon.embedders.sentence import SentenceEmbedder
from dictemb.models.base import Encoder
from dictemb.models.graph import GraphEncoder
from dictemb.vectors import Vectors


class TransformerEncoder(GraphEncoder):
    """The graph model, started from sentence vectors. `direct` times these are added back at the end."""

    def __init__(
        self,
        corpus: Corpus,
        start: WordVectors | None,
        *,
        model: str | None = None,
        device: str = "cpu",
        direct: NonNegativeFloat = 0.7,
        spectral: NonNegativeFloat = 0.0,
        whitening: NonNegativeFloat = 0.0,
        **options: Any,
    ) -> None:
        self._sentences, self._weights = Sentences(corpus, model, device), (direct, spectral, whitening)
        super().__init__(corpus, start, **options)

    def begin(self, width: int, seed: int, mix: float) -> SentenceSpace:
        return SentenceSpace(self.graph, self._sentences, mix, *self._weights)


class PlainTransformerEncoder(Encoder):
    """The peer: a headword is the weighted mean of its senses' sentence vectors, with nothing fitted."""

    def __init__(
        self, corpus: Corpus, start: WordVectors | None, *, model: str | None = None, device: str = "cpu"
    ) -> None:
        super().__init__(corpus, start)
        self._sentences = Sentences(corpus, model, device)
        self.words, self.width = corpus.words, self._sentences.model.width
        self._origin = np.zeros(self.width, np.float32)
        self._means = self._sentences.headwords(self._origin)

    def vectors(self, rows: Ints) -> Vectors:
        return self._means[rows]

    def embed(self, texts: Sequence[str]) -> Vectors:
        return self._sentences.encode(texts, query=True).astype(np.float32)

    def read(self, corpus: Corpus) -> None:
        super().read(corpus)
        self._sentences.read(corpus)
        self._means = self._sentences.headwords(self._origin)

    def embedder(self) -> Embedder:
        return SentenceEmbedder(self._sentences.model, self._origin, BagEmbedder(), 0.0)

    def sense_vectors(self, vectors: Vectors) -> Vectors:
        return self._sentences.senses  # type: ignore[return-value]  # the store takes half precision
