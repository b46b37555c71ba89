"""A model's senses as one table. They are numbered through all entries, in the order of the headwords."""

from collections.abc import Iterator
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from dictemb.dictionaries.entry import Entry, Sense
from dictemb.lexicon.embedders.bag import BagEmbedder
from dictemb.lexicon.store.glosses import Glosses
from dictemb.lexicon.store.index import SenseIndex
from dictemb.lexicon.store.model import Stored
from dictemb.vectors import Places, Vectors, unit


class SenseTable:
    def __init__(self, stored: Stored) -> None:
        self._stored = stored

    def __len__(self) -> int:
        return int(self.offsets[-1])

    def __getitem__(self, number: int) -> Sense:
        number = range(len(self))[number]
        row = int(self.owners[number])
        return self.entry(row).senses[number - int(self.offsets[row])]

    def __iter__(self) -> Iterator[Sense]:
        return (sense for entry in self.entries() for sense in entry.senses)

    @property
    def offsets(self) -> NDArray:
        """[headwords + 1]: the number of each headword's first sense."""
        return self._stored.sense_offsets

    @cached_property
    def owners(self) -> Places:
        """[senses]: each one's row in `headwords`."""
        return np.repeat(np.arange(len(self.offsets) - 1), np.diff(self.offsets))

    def entry(self, row: int) -> Entry:
        return self._stored.entry(row)

    def entries(self) -> Iterator[Entry]:
        return self._stored.entries()

    def vectors(self, numbers: Places | slice = slice(None)) -> Vectors:
        """[numbers, width], of unit length. A model that stores none averages each definition's words."""
        if self.has_vectors:
            return unit(np.asarray(self._stored.sense_table[numbers], np.float32))
        numbers = np.arange(len(self))[numbers]
        rows = self.owners[numbers]
        found = {row: self.entry_vectors(row) for row in set(rows.tolist())}
        own = [found[row][place] for row, place in zip(rows, numbers - self.offsets[rows], strict=True)]
        return np.array(own, np.float32).reshape(len(own), self._stored.vocabulary.vectors.shape[1])

    def entry_vectors(self, row: int) -> Vectors:
        """Those of one headword, without loading the others."""
        return self._stored.entry_vectors(row)

    @property
    def has_vectors(self) -> bool:
        return self._stored.has_sense_vectors

    @property
    def bag(self) -> BagEmbedder:
        """What gives a vector to each word of a definition."""
        return self._stored.bag

    @property
    def index(self) -> SenseIndex:
        """Each sense's terms, tags, part of speech and rank, as arrays."""
        return self._stored.index

    @property
    def glosses(self) -> Glosses:
        return self._stored.glosses

    @property
    def gloss_vectors(self) -> Vectors:
        return self._stored.gloss_table
