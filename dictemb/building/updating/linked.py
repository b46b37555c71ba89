"""New vectors for a model of `building.spaces`, in which a word is its own text mixed with its neighbours.

A saved model lacks the tables from which that mix was made. But a final vector is nearly a sum of what the
encoder and any teacher read, and of the neighbours' final vectors. The model itself shows their weights.
"""

from collections.abc import Callable, Iterable
from copy import copy
from pathlib import Path
from typing import TypeVar

import numpy as np
from numpy.typing import NDArray

from dictemb.building.defaults import SENSE_HEADWORD
from dictemb.building.updating.links import IndexLinks, Link, Sums
from dictemb.building.updating.revision import Revision
from dictemb.data.ragged import Ints
from dictemb.dictionaries.entry import Entry
from dictemb.lexicon.embedders.bag import BagEmbedder
from dictemb.lexicon.embedders.base import Embedder
from dictemb.lexicon.embedders.sentence import SentenceEmbedder
from dictemb.lexicon.store.index import SenseIndex
from dictemb.vectors import Vector, Vectors, spans, unit

SAMPLE = 64  # words, from which the weights or a mean are estimated
PASSES = 4  # A new word and its neighbours move each other.
MIN_WEIGHT = 0.1

Items = TypeVar("Items", list[str], NDArray)


def linked_vectors(revision: Revision, teacher: Path | None) -> Embedder:
    """Revises what changed and its neighbours, in place."""
    return _Update(revision, teacher).run()


class _Update:
    def __init__(self, revision: Revision, teacher: Path | None) -> None:
        self._revision, old = revision, revision.old
        self._sentences = old.embedder if isinstance(old.embedder, SentenceEmbedder) else None
        self._mentioned = revision.words.mentioned(revision.index)
        self._old = IndexLinks(old.index, revision.before.mentioned(old.index), len(revision.before))
        self._new = IndexLinks(revision.index, self._mentioned, len(revision.words), self._examples())
        self._texts = self._encoded()  # a row for each of `new_senses`
        self._lessons = None
        if revision.changes.edited and old.about.teacher == ("model" if teacher else "english"):
            from dictemb.building.updating.taught import Lessons  # It needs SciPy.

            self._lessons = Lessons(old, teacher)

    def run(self) -> Embedder:
        revision = self._revision
        changed = revision.origins < 0 if revision.keep else (revision.origins < 0) | revision.edited
        moved = changed if revision.keep else self._with_neighbours(changed)
        self._revise_words(np.flatnonzero(moved), changed)
        revision.follow_pointers(moved)
        senses = revision.sense_origins < 0
        if not revision.keep:
            senses |= self._new.senses_with(changed) | changed[revision.owners]
        self._revise_senses(np.flatnonzero(senses))
        return self._embedder()

    def _examples(self) -> list[Link]:
        """A new word may have no other link. The old words' vectors hold those of examples already."""
        revision, words = self._revision, self._revision.words
        links = {
            (row, words.nodes.get(token, row))
            for row, entry in ({} if words.bilingual else revision.changes.edited).items()
            for sense in entry.senses
            for example in sense.examples
            for token in words.tokenizer(example)
        }
        return sorted((row, node) for row, node in links if node != row and revision.origins[node] < 0)

    def _with_neighbours(self, changed: NDArray[np.bool_]) -> NDArray[np.bool_]:
        """Those that they have now, and those that they had."""
        revision = self._revision
        changed = changed.copy()
        changed[list(revision.changes.relinked)] = True
        left = np.ones(len(revision.before), bool)
        left[revision.origins[~changed]] = False
        return changed | self._new.neighbours(changed) | self._old.neighbours(left)[revision.origins]

    def _revise_words(self, nodes: Ints, changed: NDArray[np.bool_]) -> None:
        revision, weights = self._revision, self._weights()
        own, shared = weights[:-1], float(weights[-1])
        vectors, origins, around = revision.vectors, revision.origins[nodes], self._new.around(nodes)
        known, headwords = origins >= 0, nodes < len(revision.words.headwords)
        # What is left of each old vector without its neighbours.
        rest, was_around = np.zeros((2, len(nodes), vectors.shape[1]), np.float32)
        was_around[known] = self._old.around(origins[known]).of(revision.old_vectors)
        rest[known] = revision.old_vectors[origins[known]] - shared * was_around[known]

        # An edited entry keeps what its old text does not explain, as far as it is still the same entry.
        edited = known & changed[nodes]
        likeness = (was_around * around.of(vectors))[edited].sum(axis=1, keepdims=True).clip(0) ** 2
        rest[edited] = likeness * (rest[edited] - np.tensordot(own, self._old_headwords(origins[edited]), 1))
        read, alone = headwords & changed[nodes], ~known & ~headwords
        entries = [revision.changes.edited[row] for row in nodes[read].tolist()]
        rest[read] += np.tensordot(own, self._headwords(revision.index, nodes[read], self._read, entries), 1)
        rest[alone] = np.tensordot(own, self._alone(nodes[alone]), 1)
        for _ in range(PASSES):
            vectors[nodes] = unit(rest + shared * around.of(vectors))

    def _revise_senses(self, senses: Ints) -> None:
        revision = self._revision
        rest = self._beside_text(self._new, senses, revision.vectors)
        assert revision.senses is not None
        revision.senses[senses] = unit(self._read(senses) + rest)

    def _weights(self) -> Vector:
        """Of the encoder, the teacher and the neighbours, by least squares."""
        old, vectors = self._revision.old, self._revision.old_vectors
        defining = self._old.owners[old.index.pointers == 0]
        rows = np.array(sorted(set(_sample(defining).tolist())), np.int64)
        parts = np.stack([*self._old_headwords(rows), self._old.around(rows).of(vectors)]).reshape(3, -1)
        return np.linalg.lstsq(parts @ parts.T, parts @ vectors[rows].ravel())[0].clip(MIN_WEIGHT)

    def _old_headwords(self, rows: Ints) -> Vectors:
        old = self._revision.old
        return self._headwords(old.index, rows, self._recovered, map(old.entry, rows.tolist()))

    def _headwords(
        self, index: SenseIndex, rows: Ints, read: Callable[[Ints], Vectors], entries: Iterable[Entry]
    ) -> Vectors:
        """[2, rows, width]: what the encoder and the teacher make of each. A sense weighs 1 / (1 + rank)."""
        parts = np.zeros((2, len(rows), self._texts.shape[1]), np.float32)
        if self._sentences:
            senses = spans(index.sense_offsets, rows)
            owners = np.repeat(np.arange(len(rows)), np.diff(index.sense_offsets)[rows])
            shares = 1 / (1 + index.ranks[senses].astype(np.float32))
            parts[0] = Sums(len(rows), owners, np.arange(len(senses)), shares).of(read(senses))
        if self._lessons and len(rows):
            parts[1] = self._lessons.entries(entries)
        return parts

    def _read(self, senses: Ints) -> Vectors:
        """What the encoder makes of these senses. Without one, it is what their links leave unexplained."""
        origins = self._revision.sense_origins[senses]
        read = np.empty((len(senses), self._texts.shape[1]), np.float32)
        read[origins >= 0] = self._recovered(origins[origins >= 0])
        read[origins < 0] = self._texts[np.searchsorted(list(self._revision.new_senses), senses[origins < 0])]
        return read

    def _recovered(self, senses: Ints) -> Vectors:
        """`_read` for the old model's senses, whose stored vectors are a sum made unit."""
        stored = np.asarray(self._revision.old.sense_table[senses], np.float32)
        rest = self._beside_text(self._old, senses, self._revision.old_vectors)
        along, squares = ((each * rest).sum(axis=1, keepdims=True) for each in (stored, rest))
        # The length that the sum had, given that the encoder's part is a unit vector.
        length = along + np.sqrt((along**2 - squares + 1).clip(0)) if self._sentences else np.sqrt(squares)
        return length * stored - rest

    def _beside_text(self, links: IndexLinks, senses: Ints, vectors: Vectors) -> Vectors:
        bags = links.bags(senses).of(vectors)
        if self._sentences:
            return self._sentences.bag_weight * bags
        return bags + SENSE_HEADWORD * vectors[links.owners[senses]]

    def _encoded(self) -> Vectors:
        new, old = self._revision.new_senses.values(), self._revision.old
        if not (self._sentences and new):
            return np.zeros((len(new), self._revision.vectors.shape[1]), np.float32)
        texts, words = [sense.definition for _, sense in new], [word for word, _ in new]
        return self._sentences.without_bag().embed(texts, words, old.vocabulary)

    def _alone(self, nodes: Ints) -> Vectors:
        """As `_headwords`, for words without an entry. The encoder's rows are less the mean of such words."""
        words, parts = self._revision.words, np.zeros((2, len(nodes), self._texts.shape[1]), np.float32)
        new = [words.others[node - len(words.headwords)] for node in nodes.tolist()]
        if self._sentences and new:
            read = self._sentences.model.encode(new + _sample(self._revision.before.others))
            parts[0] = unit(read[: len(new)] - read[len(new) :].sum(axis=0) / max(1, len(read) - len(new)))
        if self._lessons and new:
            parts[1] = self._lessons.words(new)
        return parts

    def _embedder(self) -> Embedder:
        """A bilingual model's has the words of the glosses, each with the vector of its lemma."""
        revision, words = self._revision, self._revision.words
        if not words.bilingual:
            return revision.old.embedder
        nodes = np.arange(len(words))
        nodes[[words.nodes[term] for term in revision.index.terms]] = self._mentioned[1]
        nodes = nodes[len(words.headwords) :]
        bag = BagEmbedder(words.others, revision.vectors[nodes], self._new.idf[nodes])
        if not self._sentences:
            return bag
        embedder = copy(self._sentences)
        embedder.bag = bag
        return embedder


def _sample(items: Items) -> Items:
    return items[:: 1 + len(items) // SAMPLE]
