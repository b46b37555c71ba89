"""A dictionary's senses, each read once by a pretrained sentence encoder."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from dictemb.building.matrices import normalised, sparse
from dictemb.data.corpus import Corpus
from dictemb.encoder import SentenceModel
from dictemb.lexicon.embedders.sentence import sentence
from dictemb.vectors import Vectors

BLOCK = 1 << 14


class Sentences:
    def __init__(self, corpus: Corpus, name: str, device: str = "cpu") -> None:
        self.model = SentenceModel.open(name, device)
        self.read(corpus)

    def read(self, corpus: Corpus) -> None:
        self._corpus = corpus
        texts = [
            sentence(entry.word, sense.definition, corpus.bilingual)
            for entry in corpus.entries()
            for sense in entry.senses
        ]
        self.senses = self.encode(texts)  # [senses, width]

    def headwords(self, centre: Vectors) -> Vectors:
        """[headwords, width]: the mean of each one's senses, weighted by 1 / (1 + rank), less `centre`."""
        corpus, means = self._corpus, np.empty((len(self._corpus), self.model.width), np.float32)
        shape, senses = (len(corpus), len(self.senses)), np.arange(len(self.senses))
        shares = normalised(sparse(1 / (1 + corpus.sense_rank), corpus.sense_owners, senses, shape))
        for at in range(0, len(corpus), BLOCK):
            own = slice(corpus.sense_offsets[at], corpus.sense_offsets[min(at + BLOCK, len(corpus))])
            means[at : at + BLOCK] = shares[at : at + BLOCK, own] @ (self.senses[own] - centre)
        return means

    def encode(self, texts: Sequence[str], query: bool = False) -> NDArray[np.float16]:
        return self.model.halves(texts, query=query)
