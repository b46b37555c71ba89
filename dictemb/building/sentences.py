"""A dictionary's senses, and its words without an entry, as a pretrained sentence encoder reads them."""

import logging
from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from dictemb.building.estimates import chosen, estimated
from dictemb.building.matrices import normalised, sparse
from dictemb.data.corpus import Corpus
from dictemb.data.ragged import Ints
from dictemb.encoder import SentenceModel
from dictemb.lexicon.embedders.sentence import sentence
from dictemb.vectors import Vectors

log = logging.getLogger(__name__)

BLOCK = 1 << 14
WHOLE_CHARACTERS = 100_000  # of all definitions; fewer are read in about two seconds, and are not abridged
# The characters that the network reads. Past them, the vectors of the rarer texts are estimated.
SENSE_CHARACTERS, LEAST_SHARE = 9_000_000, 0.25  # of the senses, but at least this share of theirs
WORD_CHARACTERS, WORD_SHARE = 6_000, 0.02  # of single words, but at least this share of the senses' too
NAME_WORTH = 0.5  # of a name or a phrase, which people seek less often than a plain word


class Sentences:
    def __init__(self, corpus: Corpus, name: str, device: str = "cpu", *, thorough: bool = False) -> None:
        """With `thorough`, the network reads every text, and reads it whole."""
        self.model, self.thorough = SentenceModel.open(name, device), thorough
        self._abridges: bool | None = False if thorough else None
        self.read(corpus)

    @property
    def abridges(self) -> bool:
        """Whether long definitions are abridged. The first corpus settles it."""
        return bool(self._abridges)

    def read(self, corpus: Corpus) -> None:
        self._corpus = corpus
        senses = [(entry.word, sense.definition) for entry in corpus.entries() for sense in entry.senses]
        if self._abridges is None:
            self._abridges = sum(len(definition) for _, definition in senses) > WHOLE_CHARACTERS
        texts = [sentence(*sense, corpus.bilingual, abridge=self._abridges) for sense in senses]
        del senses
        self._characters = characters = sum(map(len, texts))
        if self.thorough or characters <= SENSE_CHARACTERS:
            self.senses = self.encode(texts)  # [senses, width]
            return
        read = chosen(texts, _worth(corpus, texts), max(SENSE_CHARACTERS, LEAST_SHARE * characters))
        log.info(
            "The encoder reads %s senses, and those of rarer words are estimated from them. "
            "With --thorough it reads all.",
            f"{read.sum():,}",
        )
        self.senses = estimated(self.model, texts, read, corpus.sense_hash)

    def words(self, words: Sequence[str], usage: Ints) -> NDArray[np.float16]:
        """[words, width], each on its own. `usage` is the number of entries that use each."""
        # A translation is often a single word, which then holds all of its entry's meaning.
        if self.thorough or self._corpus.bilingual:
            return self.encode(words)
        characters = max(WORD_CHARACTERS, WORD_SHARE * self._characters)
        return estimated(self.model, words, chosen(words, usage, characters))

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


def _worth(corpus: Corpus, texts: Sequence[str]) -> NDArray[np.float64]:
    """Of reading each sense. It is highest for the short, early senses of words that are much used."""
    known = np.log1p(corpus.entry_counts[corpus.headword_tokens] + np.diff(corpus.sense_offsets))
    known *= [1 if " " not in word and word == word.lower() else NAME_WORTH for word in corpus.words]
    lengths = np.fromiter(map(len, texts), np.float64, len(texts))
    return known[corpus.sense_owners] / np.sqrt((1.0 + corpus.sense_rank) * (1 + lengths))
