"""A dictionary's senses, each read once by a pretrained sentence encoder."""

import logging
import zlib
from collections.abc import Sequence
from pathlib import Path

import numpy as np
import torch
from numpy.typing import NDArray

from dictemb.building.matrices import normalised, sparse
from dictemb.data.corpus import Corpus
from dictemb.geometry import Vectors
from dictemb.lexicon.embedders.sentence import SentenceModel, sentence
from dictemb.models.kernels.precision import cpu_has_bfloat16
from dictemb.progress import Progress
from dictemb.storage.cache import cached, digest
from dictemb.text.tokens import primary

log = logging.getLogger(__name__)

ENGLISH = "sentence-transformers/all-MiniLM-L6-v2"
MULTILINGUAL = "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2"
# Part of the cache key. Raise it when the same model and text would give another vector.
VERSION = 1
BLOCK = 1 << 14  # texts per cache entry; an interrupted run keeps the finished ones


class Sentences:
    def __init__(self, corpus: Corpus, name: str | None, device: str = "cpu") -> None:
        if name is None:
            name = default_model(corpus.definition_language)
            hint = (
                ""
                if corpus.definition_language
                else " If the definitions are English, set dictionary.language=en."
            )
            log.info("The sentence encoder is %s.%s", name, hint)
        self.model = SentenceModel.open(name)
        self.model.to(device, torch.bfloat16 if device == "cpu" and cpu_has_bfloat16() else torch.float32)
        sums = [zlib.crc32(weight.contiguous().numpy().data) for weight in self.model.weights.values()]
        self._key = digest([VERSION, self.model.settings | {"name": None}, sums])
        self._rows: dict[str, int] = {}
        self._known = np.empty((0, self.model.width), np.float16)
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

    def encode(self, texts: Sequence[str]) -> NDArray[np.float16]:
        new = [text for text in dict.fromkeys(texts) if text not in self._rows]
        with Progress("Encoding with the sentence encoder", len(new)) as progress:
            blocks = [self._block(new[at : at + BLOCK], progress) for at in range(0, len(new), BLOCK)]
        if new:
            self._rows.update(zip(new, range(len(self._known), len(self._known) + len(new)), strict=True))
            self._known = np.concatenate([self._known, *blocks])
        return self._known[[self._rows[text] for text in texts]]

    def _block(self, texts: list[str], progress: Progress) -> NDArray[np.float16]:
        def build(folder: Path) -> None:
            np.save(folder / "vectors.npy", self.model.encode(texts, progress).astype(np.float16))

        done = progress.done
        folder = cached("sentences", [self._key, texts], build)
        progress.done = done + len(texts)
        return np.load(folder / "vectors.npy")


def default_model(language: str | None) -> str:
    return ENGLISH if primary(language) == "en" else MULTILINGUAL
