"""Encoders that build on a pretrained sentence encoder."""

import logging
from collections.abc import Sequence
from dataclasses import asdict, replace
from typing import Any

import numpy as np
from pydantic import NonNegativeFloat

from dictemb.building.defaults import Blend, blend_for, encoder_for
from dictemb.building.sentences import Sentences
from dictemb.building.spaces import SentenceSpace
from dictemb.data.corpus import Corpus
from dictemb.data.ragged import Ints
from dictemb.data.vectors import WordVectors
from dictemb.encoder import default_model
from dictemb.lexicon.embedders.bag import BagEmbedder
from dictemb.lexicon.embedders.base import Embedder
from dictemb.lexicon.embedders.sentence import SentenceEmbedder
from dictemb.models.base import Encoder
from dictemb.models.graph import AUTO, Auto, GraphEncoder, Share
from dictemb.vectors import Vectors

log = logging.getLogger(__name__)


class TransformerEncoder(GraphEncoder):
    """The graph model, started from sentence vectors. `Blend` says what its four numbers mean."""

    def __init__(
        self,
        corpus: Corpus,
        start: WordVectors | None,
        *,
        model: str | None = None,
        device: str = "cpu",
        thorough: bool = False,
        mix: Share | Auto = Blend.mix,
        direct: NonNegativeFloat | Auto = Blend.direct,
        spectral: NonNegativeFloat | Auto = Blend.spectral,
        whitening: NonNegativeFloat | Auto = Blend.whitening,
        **options: Any,
    ) -> None:
        self._sentences = _sentences(corpus, model, device, thorough)
        given = {"mix": mix, "direct": direct, "spectral": spectral, "whitening": whitening}
        self._given = {name: float(value) for name, value in given.items() if value != AUTO}
        super().__init__(corpus, start, **options)

    def begin(self, width: int, seed: int, mix: float) -> SentenceSpace:
        blend = replace(blend_for(len(self.corpus), self.graph.defined_share), **self._given)
        log.info("Blending with %s.", ", ".join(f"{name}={value}" for name, value in asdict(blend).items()))
        return SentenceSpace(self.graph, self._sentences, blend)


class PlainTransformerEncoder(Encoder):
    """The peer: a headword is the weighted mean of its senses' sentence vectors, with nothing fitted."""

    def __init__(
        self, corpus: Corpus, start: WordVectors | None, *, model: str | None = None, device: str = "cpu"
    ) -> None:
        super().__init__(corpus, start)
        self._sentences = _sentences(corpus, model, device, thorough=True)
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


def _sentences(corpus: Corpus, name: str | None, device: str, thorough: bool) -> Sentences:
    """Without a name, the language of the definitions alone decides."""
    if not corpus.definition_language and name in (None, AUTO):
        log.info("The dictionary's language is not known. For English, set dictionary.language=en.")
    name = encoder_for(corpus) if name == AUTO else name or default_model(corpus.definition_language)
    return Sentences(corpus, name, device, thorough=thorough)
