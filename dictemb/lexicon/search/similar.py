"""A word's neighbours: as one list that leads with its common senses, or sense by sense."""

from collections.abc import Iterator, Sequence
from functools import cached_property
from itertools import groupby
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from dictemb.dictionaries.entry import Entry
from dictemb.lexicon.compact import products
from dictemb.lexicon.search.commonness import RARE_SENSE, commonness
from dictemb.lexicon.search.neighbours import Neighbours
from dictemb.lexicon.spellings import Found, Spellings
from dictemb.lexicon.store.model import Stored
from dictemb.text.lemmas import lemma
from dictemb.vectors import Vector, Vectors, best, unit

MANY_SENSES = 3
SHORTLIST = 100
# What else a neighbour of a word with many senses can lose: for being unused, and for its part of speech.
UNUSED, OTHER_POS = 0.06, 0.05
USED = 30  # entries
# A word counts as at most this much nearer than its nearest sense. `whoa` is near `big` only by an example.
LEEWAY = 0.2
BLOCK = 1024
FORM_LEAD = 0.12  # `glasses` is listed only if it is this much nearer than `glass`
SOFTNESS = 0.05  # senses whose cosines differ by this much share a neighbour

Flags = NDArray[np.bool_]  # one for each sense of the model


class Hit(NamedTuple):
    row: int
    score: float
    sense: int  # its place in the entry


class _Meanings(NamedTuple):
    vectors: Vectors
    common: Vector
    pos: str | None  # of the commonest

    def fits(self, cosines: Vectors) -> Vector:
        """For each sense of a neighbour, given the cosines of [these senses, its senses]."""
        return (cosines + RARE_SENSE * self.common[:, None]).max(axis=0)


class Similar:
    def __init__(self, stored: Stored, spellings: Spellings) -> None:
        self._stored, self._spellings, self._offsets = stored, spellings, stored.sense_offsets

    @cached_property
    def headwords(self) -> Neighbours:
        return Neighbours(self._stored.vocabulary.vectors, self._stored.headword_count)

    def nearest(self, found: Found, k: int, allowed: Flags | None) -> list[tuple[int, float]]:
        """Rows and scores, without the word itself."""
        scores = self.headwords.cosines(found.vector).clip(max=1)
        if allowed is not None:
            passed = np.concatenate([[0], allowed.cumsum()])[self._offsets]
            scores[np.diff(passed) == 0] = -np.inf
        if found.row is not None and found.row < len(scores):
            scores[found.row] = -np.inf
        if meanings := self._meanings(found):
            short = best(scores, SHORTLIST)
            close = scores[short] - self._losses(meanings, short, scores[short])
            scores -= RARE_SENSE + UNUSED + OTHER_POS
            scores[short] = close
        return [(row, float(scores[row])) for row in self._leading(scores, k, found.row)]

    def nearest_senses(self, found: Found, k: int, allowed: Flags | None) -> Iterator[Hit]:
        meanings = self._meanings(found)
        for row, score in self.nearest(found, k, allowed):
            span, fits = self._span(row), np.zeros(1, np.float32)
            if span.stop - span.start > 1:
                vectors = self._stored.entry_vectors(row)
                fits = meanings.fits(meanings.vectors @ vectors.T) if meanings else vectors @ found.vector
            yield Hit(
                row,
                score,
                int((fits if allowed is None else np.where(allowed[span], fits, -np.inf)).argmax()),
            )

    def by_sense(
        self, own: int, places: Sequence[int], k: int, allowed: Flags | None
    ) -> Iterator[tuple[int, list[Hit]]]:
        """For these senses of an entry, the nearest senses of the same part of speech.

        The synonyms that the sense lists come first, and its antonyms are left out.
        """
        entry, vectors = self._stored.entry(own), self._stored.entry_vectors(own)
        for pos, group in groupby(places, lambda place: entry.senses[place].pos):
            alike, index = list(group), self._stored.index
            wanted = np.array([not pos or each in ("", pos) for each in index.pos])[index.pos_ids]
            cosines = self.sense_cosines(vectors[alike], wanted if allowed is None else wanted & allowed)
            for place, scores in zip(alike, cosines, strict=True):
                for row in (own, *self._rows(entry.senses[place].antonyms)):
                    scores[self._span(row)] = -np.inf
                yield place, self.hits(scores, k, own, self._rows(entry.senses[place].synonyms))

    def sense_cosines(self, vectors: Vectors, allowed: Flags) -> Vectors:
        """[vectors, senses]. In a model with no sense vectors, a headword's own stands for each sense."""
        if not self._stored.has_sense_vectors:
            cosines = np.repeat(self.headwords.cosines(vectors), np.diff(self._offsets), axis=1)
            return np.where(allowed, cosines, np.float32(-np.inf))
        scores, read = np.full((len(vectors), len(allowed)), -np.inf, np.float32), np.flatnonzero(allowed)
        for senses in np.split(read, range(BLOCK, len(read), BLOCK)):
            scores[:, senses] = products(self._stored.sense_table, senses, unit(vectors))
        return scores

    def hits(self, scores: Vector, k: int, own: int | None = None, first: Sequence[int] = ()) -> list[Hit]:
        """The headwords of the best senses, given a score for each sense."""

        def hit(row: int) -> Hit:
            senses = scores[self._span(row)]
            return Hit(row, min(float(senses.max()), 1.0), int(senses.argmax()))

        listed = (hit(row) for row in dict.fromkeys(first) if self._offsets[row] < self._offsets[row + 1])
        leading = sorted((each for each in listed if each.score > -np.inf), key=lambda each: -each.score)
        rows = self._leading(scores, k, own, per_sense=True)
        return [*leading, *(hit(row) for row in rows if row not in first)][:k]

    def form_of(self, row: int) -> int | None:
        """The other headword that lists this one among its forms, or that is its lemma."""
        vocabulary = self._stored.vocabulary
        word = vocabulary.words[row]
        base = self._stored.forms.get(word, row)
        if base == row:
            base = vocabulary.index.get(lemma(word, vocabulary.about.language), row)
        return base if base != row and base < self._stored.headword_count else None

    def _leading(self, scores: Vector, k: int, own: int | None, per_sense: bool = False) -> list[int]:
        """Leaves out the entries that only point at another, and the forms that would repeat their base."""

        def score(row: int) -> float:
            return scores[self._span(row)].max(initial=-np.inf) if per_sense else scores[row]

        def repeats(row: int) -> bool:
            if (base := self.form_of(row)) is None:
                return False
            return base == own or (score(row) < score(base) + FORM_LEAD and self._is_listed(base))

        wanted = k + 4
        while True:
            places = best(scores, wanted)
            rows = np.searchsorted(self._offsets, places, side="right") - 1 if per_sense else places
            distinct = dict.fromkeys(rows.tolist())
            kept = [row for row in distinct if self._spellings.base(row) == row and not repeats(row)]
            if len(kept) >= k or len(places) < wanted:
                return kept[:k]
            wanted *= 2

    def _is_listed(self, row: int) -> bool:
        """Whether it can stand for its forms. Of two spellings that list each other, neither does."""
        return self._spellings.base(row) == row and self.form_of(row) is None

    def _meanings(self, found: Found) -> _Meanings | None:
        """Of a word with many senses, if the query is for all of them."""
        stored, row = self._stored, found.row
        # A model of the first release answers with the cosines that it always gave.
        if not stored.has_sense_vectors or found.senses:
            return None
        if (
            row is None
            or row >= stored.headword_count
            or len(senses := stored.entry(row).senses) < MANY_SENSES
        ):
            return None
        common = commonness(senses)
        return _Meanings(stored.entry_vectors(row), common, senses[common.argmax()].pos)

    def _losses(self, meanings: _Meanings, rows: NDArray, nearness: Vector) -> Vector:
        usage = self._stored.vocabulary.usage[rows].clip(max=USED)
        losses = UNUSED * (1 - np.log1p(usage) / np.log1p(USED))
        index = self._stored.index
        for at, row in enumerate(rows.tolist()):
            if len(pos_ids := index.pos_ids[self._span(row)]):
                cosines = meanings.vectors @ self._stored.entry_vectors(row).T
                shares = np.exp(cosines.max(axis=1) / SOFTNESS)
                pos = index.pos[pos_ids[meanings.fits(cosines).argmax()]]
                losses[at] += RARE_SENSE * (1 - shares @ meanings.common / shares.sum())
                losses[at] += max(0, nearness[at] - cosines.max() - LEEWAY)
                losses[at] += OTHER_POS * (pos != (meanings.pos or ""))
        return losses

    def _span(self, row: int) -> slice:
        return slice(*self._offsets[row : row + 2])

    def _rows(self, words: Sequence[str]) -> list[int]:
        rows = map(self._stored.vocabulary.row, words)
        return [row for row in rows if row is not None and row < self._stored.headword_count]


def in_thesaurus_order(entry: Entry, places: Sequence[int]) -> list[int]:
    """By part of speech, the commonest first. Within one, the dictionary's order stands."""
    common, top = commonness(entry.senses), dict[str | None, tuple[float, int]]()
    for place in sorted(places, key=lambda place: -common[place]):
        top.setdefault(entry.senses[place].pos, (-common[place], place))
    return sorted(places, key=lambda place: top[entry.senses[place].pos])
