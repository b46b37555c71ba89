"""An old model's vectors in the rows of the new one, ready to be revised."""

from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from dictemb.building.updating.changes import Changes
from dictemb.building.updating.words import Words, bag_of
from dictemb.dictionaries.entry import Sense
from dictemb.lexicon.store.index import SenseIndex
from dictemb.text.folding import fold
from dictemb.vectors import Vectors

MAX_POINTERS = 3  # in a row, as in "plural of", then "other spelling of"


class Revision:
    """What is new has the origin -1, and a row of zeros."""

    def __init__(self, changes: Changes, index: SenseIndex, before: Words, words: Words, keep: bool) -> None:
        """With `keep`, the old vectors are to stay as they are."""
        self.changes, self.index, self.before, self.words, self.keep = changes, index, before, words, keep
        self.old = old = changes.old
        self.owners = np.repeat(np.arange(len(words.headwords)), np.diff(index.sense_offsets))
        self.edited = np.zeros(len(words), bool)
        self.edited[list(changes.edited)] = True

        rows = dict(zip(before.others, range(len(before.headwords), len(before)), strict=True))
        self.origins = np.array([*changes.origins, *(rows.get(word, -1) for word in words.others)], np.int64)
        self.old_vectors: Vectors = np.asarray(old.vocabulary.vectors)  # [old nodes, width]
        if before.bilingual and (table := bag_of(old).table) is not None:
            self.old_vectors = np.concatenate([self.old_vectors, table])
        self.vectors = _carried(self.old_vectors, self.origins)  # [nodes, width]

        shifts = old.sense_offsets[changes.origins] - index.sense_offsets[:-1]
        self.sense_origins = np.arange(len(self.owners)) + shifts[self.owners]
        self.new_senses: dict[int, tuple[str, Sense]] = {}  # with their headwords
        for row in changes.edited:
            self._match_senses(row)
        self.senses = None  # [senses, width], in half precision
        if old.has_sense_vectors:
            self.senses = _carried(old.sense_vectors(), self.sense_origins)

    def row_of(self, word: str) -> int | None:
        """Of the headword that a sense points at."""
        tokenizer, headwords = self.words.tokenizer, self.words.headwords
        if self.words.bilingual:
            return self._folded.get(fold(word))
        row = self.words.nodes.get(tokenizer.token(word), self.words.nodes.get(tokenizer.linked(fold(word))))
        return row if row is not None and row < len(headwords) else None

    def follow_pointers(self, moved: NDArray[np.bool_]) -> None:
        """An entry that only points at another word has that word's vector."""
        pairs = [(row, self.row_of(word)) for row, word in self.changes.pointers.items()]
        rows, bases = np.array([pair for pair in pairs if pair[1] is not None], np.int64).reshape(-1, 2).T
        moved = moved.copy()
        for _ in range(MAX_POINTERS):
            due = (moved[rows] if self.keep else moved[rows] | moved[bases]) & (rows != bases)
            due[due] = self.vectors[bases[due]].any(axis=1)
            self.vectors[rows[due]], moved[rows[due]] = self.vectors[bases[due]], True

    @cached_property
    def _folded(self) -> dict[str, int]:
        return {fold(word): row for row, word in enumerate(self.words.headwords)}

    def _match_senses(self, row: int) -> None:
        """A sense is the old one if its definition is."""
        entry, origin, known = self.changes.edited[row], self.changes.origins[row], {}
        if origin >= 0:
            senses = enumerate(self.old.entry(origin).senses, self.old.sense_offsets[origin])
            known = {(sense.definition, sense.base): number for number, sense in senses}
        for number, sense in enumerate(entry.senses, int(self.index.sense_offsets[row])):
            self.sense_origins[number] = known.get((sense.definition, sense.base), -1)
            if self.sense_origins[number] < 0:
                self.new_senses[number] = entry.word, sense


def _carried(vectors: NDArray, origins: NDArray) -> NDArray:
    carried = vectors.take(origins, axis=0)
    carried[origins < 0] = 0
    return carried
