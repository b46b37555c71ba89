"""Encoders that build on a pretrained sentence encoder."""

from collections.abc import Sequence
from typing import Any

import numpy as np
import torch
from pydantic import NonNegativeFloat
from torch import Tensor

from dictemb.building.sentences import Sentences
from dictemb.data.corpus import FOREIGN, Corpus
from dictemb.data.ragged import Ints
from dictemb.data.vectors import WordVectors
from dictemb.geometry import Vectors, unit
from dictemb.lexicon.embedders.bag import BagEmbedder
from dictemb.lexicon.embedders.base import Embedder
from dictemb.lexicon.embedders.sentence import SentenceEmbedder
from dictemb.models.base import Encoder
from dictemb.models.graph import GraphEncoder

BAG_WEIGHT = 0.5  # of a text's words, beside its sentence vector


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
        **options: Any,
    ) -> None:
        self._sentences, self._direct = Sentences(corpus, model, device), direct
        self._centre = self._sentences.senses.mean(0, dtype=np.float32)
        super().__init__(corpus, start, **options)

    def begin(self, width: int, seed: int) -> Tensor:
        # A word without an entry is read on its own.
        words = [self.corpus.tokens[token] for token in self.nodes.tokens[len(self.corpus) :]]
        readable = np.flatnonzero([not word.startswith(FOREIGN) for word in words])
        self._read = np.zeros((len(self.nodes), len(self._centre)), np.float32)
        if len(readable):
            alone = self._sentences.encode([words[at] for at in readable]).astype(np.float32)
            self._read[len(self.corpus) + readable] = unit(alone - alone.mean(0))
        self._read[: len(self.corpus)] = unit(self._sentences.headwords(self._centre))
        return torch.tensor(self._read)

    def mixed(self, nodes: Ints) -> Vectors:
        return unit(super().mixed(nodes) + self._direct * self._read[nodes])

    def embed(self, texts: Sequence[str]) -> Vectors:
        return unit(self._sentences.encode(texts) - self._centre) + BAG_WEIGHT * super().embed(texts)

    def read(self, corpus: Corpus) -> None:
        super().read(corpus)
        self._sentences.read(corpus)
        self._read[: len(corpus)] = unit(self._sentences.headwords(self._centre))

    def embedder(self) -> Embedder:
        return SentenceEmbedder(self._sentences.model, self._centre, self.bag(), BAG_WEIGHT)

    def sense_block(self, block: slice, bags: Vectors, headwords: Vectors) -> Vectors:
        return unit(self._sentences.senses[block] - self._centre) + BAG_WEIGHT * bags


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
        return self._sentences.encode(texts).astype(np.float32)

    def read(self, corpus: Corpus) -> None:
        super().read(corpus)
        self._sentences.read(corpus)
        self._means = self._sentences.headwords(self._origin)

    def embedder(self) -> Embedder:
        return SentenceEmbedder(self._sentences.model, self._origin, BagEmbedder(), 0.0)

    def sense_vectors(self, vectors: Vectors) -> Vectors:
        return self._sentences.senses  # type: ignore[return-value]  # the store takes half precision
