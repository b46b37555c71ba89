"""How near each sense of one dictionary is to an entry of another, whatever their models and languages."""

import logging
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from dictemb.dictionaries.entry import Entry, Sense
from dictemb.dictionaries.languages import short_code
from dictemb.encoder import ENGLISH, MULTILINGUAL, SentenceModel
from dictemb.lexicon.embedders.sentence import SentenceEmbedder, sentence
from dictemb.lexicon.search.commonness import RARE_SENSE, commonness
from dictemb.lexicon.search.similar import Flags, Similar
from dictemb.lexicon.store.model import Stored
from dictemb.vectors import Vector, Vectors, best, unit

log = logging.getLogger(__name__)

MAX_SENSES = 6  # of the entry, the commonest
SAMPLE = 6000  # A dictionary with more senses is not encoded whole.
SHORTLIST = 200
RIDGE = 0.3


class Across:
    """`target` embeds the entry's definitions if they are in its language. If not, one multilingual
    encoder reads both sides.
    """

    def __init__(self, source: Stored, target: Stored, similar: Similar) -> None:
        self._source, self._target, self._similar = source, target, similar

    def scores(self, entry: Entry, k: int, allowed: Flags | None) -> Vector:
        """A score for each of the target's senses, or minus infinity."""
        common = commonness(entry.senses)
        chosen = best(common, MAX_SENSES)
        senses, losses = [entry.senses[place] for place in chosen], RARE_SENSE * (1 - common[chosen, None])
        ours, theirs = self._source.about, self._target.about
        allowed = np.ones(self._target.sense_offsets[-1], bool) if allowed is None else allowed

        def rough(vectors: Vectors) -> Vector:
            return (self._similar.sense_cosines(vectors, allowed & vectors.any()) - losses).max(axis=0)

        texts = [self._readable(entry.word, sense) for sense in senses]
        if all(texts):
            named = not ours.bilingual and _same(ours.language, theirs.language)
            return rough(self._target.embed(texts, [entry.word if named else None] * len(texts)))

        queries = self._encoder.encode(
            [sentence(entry.word, sense.definition, ours.bilingual) for sense in senses]
        )
        if allowed.sum() <= SAMPLE:
            read = np.flatnonzero(allowed)
        else:
            read = best(rough((queries - self._bridge[0]) @ self._bridge[1]), max(SHORTLIST, 4 * k))
        scores = np.full(len(allowed), -np.inf, np.float32)
        scores[read] = (queries @ self._encoder.encode(self._sentences(read)).T - losses).max(axis=0)
        return scores

    def _readable(self, word: str, sense: Sense) -> str:
        """The sense in the language of the target's definitions, or nothing."""
        about = self._source.about
        texts = ((sense.language or about.text_language, sense.definition), *sense.glosses)
        wanted = self._target.about.text_language
        if about.language and wanted:
            texts += ((about.language, word),)
        return next((text for language, text in texts if _same(language, wanted)), "")

    @cached_property
    def _bridge(self) -> tuple[Vector, Vectors]:
        """A centre and a linear map from the encoder's space to the target's, fitted on a sample."""
        target, offsets = self._target, self._target.sense_offsets
        sample = np.linspace(0, offsets[-1] - 1, SAMPLE).astype(int)
        inputs = self._encoder.encode(self._sentences(sample))
        if target.has_sense_vectors:
            outputs = target.sense_table[sample].astype(np.float32)
        else:
            outputs = unit(target.vocabulary.vectors[np.searchsorted(offsets, sample, side="right") - 1])
        inputs -= (centre := inputs.mean(axis=0))
        products = inputs.T @ inputs + RIDGE * np.eye(len(centre), dtype=np.float32)
        return centre, np.linalg.solve(products, inputs.T @ outputs).astype(np.float32)

    def _sentences(self, senses: NDArray) -> list[str]:
        offsets, texts = self._target.sense_offsets, []
        for number, row in zip(senses, np.searchsorted(offsets, senses, side="right") - 1, strict=True):
            entry = self._target.entry(row)
            definition = entry.senses[number - offsets[row]].definition
            texts.append(sentence(entry.word, definition, self._target.about.bilingual))
        return texts

    @cached_property
    def _encoder(self) -> SentenceModel:
        """One that either model holds, so that nothing is downloaded, if it can read both."""
        embedders = [each.embedder for each in (self._target, self._source) if each.kind == "sentence"]
        models = [each.model for each in embedders if isinstance(each, SentenceEmbedder)]
        names = [model.settings.get("name") for model in models]
        if MULTILINGUAL in names:
            return models[names.index(MULTILINGUAL)]
        if len(names) == 2 and names[0] == names[1] != ENGLISH:
            return models[0]
        log.info("The two dictionaries' languages differ, so %s reads both.", MULTILINGUAL)
        return SentenceModel.open(MULTILINGUAL)


def _same(language: str | None, other: str | None) -> bool:
    return not language or not other or short_code(language) == short_code(other)
