"""The texts that a description is compared with: each sense's definition, then the senses' other glosses."""

import numpy as np
from numpy.typing import NDArray

from dictemb.lexicon.search.terms import Terms
from dictemb.lexicon.store.model import Stored
from dictemb.vectors import Vector, inverse_lengths, spans


class IndexedTexts:
    def __init__(self, stored: Stored) -> None:
        index, glosses = stored.index, stored.glosses
        self._stored, self._count = stored, len(index.ranks)
        self.senses = np.concatenate([np.arange(self._count), glosses.senses])
        self.owners = np.repeat(np.arange(stored.headword_count), np.diff(index.sense_offsets))[self.senses]
        self.terms = Terms(stored)
        # A headword's glosses are together, as its definitions are.
        self._gloss_offsets = self._count + np.searchsorted(glosses.senses, index.sense_offsets)

    def of(self, rows: NDArray) -> NDArray:
        """The texts of these headwords."""
        return np.concatenate(
            [spans(self._stored.index.sense_offsets, rows), spans(self._gloss_offsets, rows)]
        )

    def cosines(self, texts: NDArray, unit_vector: Vector) -> Vector:
        stored = self._stored
        if not stored.has_sense_vectors:
            means = self.terms.means(texts)
            return means @ unit_vector * inverse_lengths(means)
        cosines, defining = np.empty(len(texts), np.float32), texts < self._count
        cosines[defining] = np.asarray(stored.sense_table[texts[defining]], np.float32) @ unit_vector
        if not defining.all():
            cosines[~defining] = stored.gloss_table[texts[~defining] - self._count] @ unit_vector
        return cosines
