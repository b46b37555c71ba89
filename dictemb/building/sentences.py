"""A dictionary's senses, each read once by a pretrained sentence encoder."""

import logging
from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from dictemb.building.matrices import normalised, sparse
from dictemb.data.corpus import Corpus
from dictemb.dictionaries.languages import short_code
from dictemb.geometry import Vectors
from dictemb.lexicon.embedders.sentence import sentence
from dictemb.text.encoder import SentenceModel, default_model
from dictemb.text.survey import encoder_knows

log = logging.getLogger(__name__)

BLOCK = 1 << 14
GLOSS_SHARE = 0.02  # of the senses; fewer glosses in a language are not worth a slower encoder


class Sentences:
    def __init__(self, corpus: Corpus, name: str | None, device: str = "cpu") -> None:
        if name is None:
            name = default_model(_language(corpus))
            hint = (
                "" if corpus.definition_language else " For English, state the language: it has a better one."
            )
            log.info("The sentence encoder is %s.%s", name, hint)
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


def _language(corpus: Corpus) -> str | None:
    """That of the definitions, unless they are English and there are glosses in another language too."""
    if short_code(corpus.definition_language) == "en":
        for language, senses in corpus.gloss_languages.items():
            if (
                language != "en"
                and encoder_knows(language)
                and senses > GLOSS_SHARE * len(corpus.definitions)
            ):
                return language
    return corpus.definition_language
