"""A description word by word, matched against the words of each text, by spelling and by meaning."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from dictemb.lexicon.store.index import lemmas_of
from dictemb.lexicon.store.model import Stored
from dictemb.vectors import Vector, Vectors, inverse_lengths, spans, unit

NO_ROW, NOT_LOOKED_UP = -1, -2
RARE = 0.005  # A word in a larger share of the texts brings no headword onto the shortlist.
MIN_RARE = 50
MAX_READ = 12  # unknown words of one description


@dataclass(frozen=True)
class Words:
    """The distinct tokens of a description."""

    lemmas: list[list[str]]  # a phrase has several
    vectors: Vectors  # unit rows; zeros for a word that the model lacks
    shares: Vector  # by idf; they sum to 1

    def cosines(self, vectors: Vectors) -> Vectors:
        """[vectors, words], and none below zero."""
        return (vectors @ self.vectors.T * inverse_lengths(vectors)[:, None]).clip(0)


class Matches(NamedTuple):
    nearest: Vectors  # [texts, words]: the cosine to the text's nearest word, or 1 if it has the word itself
    overlap: Vector  # the product of the shares of the description and of the text that the other has


class Terms:
    def __init__(self, stored: Stored) -> None:
        index, glosses = stored.index, stored.glosses
        self._vocabulary, self._bag = stored.vocabulary, stored.bag
        self._table = self._bag.table_for(stored.vocabulary)
        self._languages = [stored.about.text_language, *glosses.languages]
        self.names, self.lemmas = index.terms + glosses.terms, index.lemmas + glosses.lemmas
        self.ids = np.concatenate([index.term_ids, glosses.term_ids + len(index.terms)])
        self.offsets = np.concatenate([index.term_offsets, glosses.term_offsets[1:] + len(index.term_ids)])
        self._counts = np.bincount(self.ids, minlength=len(self.names))
        # For each term, the texts that use it. Sorting one key is several times quicker than an argsort.
        texts = np.repeat(np.arange(len(self.offsets) - 1), np.diff(self.offsets))
        self._postings = np.sort(self.ids.astype(np.int64) << 32 | texts).astype(np.int32)
        self._posting_offsets = np.concatenate([[0], self._counts.cumsum()])
        self._rows = np.full(len(self.names), NOT_LOOKED_UP)
        self._rows[len(index.terms) :] = NO_ROW  # The vectors are of words in the definitions' language.
        self._stored_lemmas = dict(zip(reversed(self.names), reversed(self.lemmas), strict=True))
        self._holding: dict[str, list[int]] = {}
        for term, (name, lemmas) in enumerate(zip(self.names, self.lemmas, strict=True)):
            for lemma in (lemmas or name).split():
                self._holding.setdefault(lemma, []).append(term)

    def words(self, tokens: list[str], read: Callable[[str], Vector] | None) -> Words:
        """`read` gives a vector to a word that the model lacks, as a small one lacks most."""
        tokens = list(dict.fromkeys(tokens))
        lemmas = [self._lemmas_of(token) for token in tokens]
        vectors = np.zeros((len(tokens), self._table.shape[1]), np.float32)
        for vector, token, base in zip(vectors, tokens, lemmas, strict=True):
            vector[:] = unit(self._table[self._bag.rows(token, self._vocabulary, " ".join(base))]).sum(axis=0)
        for place in np.flatnonzero(~vectors.any(axis=1))[:MAX_READ]:
            vectors[place] = read(tokens[place]) if read else 0
        weights = self._idf(np.array([min(map(self._count, own), default=0) for own in lemmas]))
        return Words(lemmas, unit(vectors), weights / (weights.sum() or 1))

    def knows(self, words: Words) -> bool:
        return any(lemma in self._holding for own in words.lemmas for lemma in own)

    def rare_overlap(self, words: Words) -> tuple[NDArray, Vector]:
        """The texts that have a rare word of the description, and the share of it that those words make."""
        found, shares = [np.zeros(0, np.int32)], [0.0]
        for own, share in zip(words.lemmas, words.shares.tolist(), strict=True):
            for lemma in own:
                if 0 < self._count(lemma) <= max(MIN_RARE, RARE * len(self.offsets)):
                    found.append(self._postings[spans(self._posting_offsets, np.array(self._holding[lemma]))])
                    shares.append(share / len(own))
        texts, order = np.unique(np.concatenate(found), return_inverse=True)
        sums = np.bincount(order, np.repeat(shares, list(map(len, found))))
        return texts, sums.clip(max=1).astype(np.float32)

    def match(self, words: Words, texts: NDArray) -> Matches:
        terms, order, owners = self._read(texts)
        rows, same = self.rows(terms), np.zeros((len(terms), len(words.shares)), np.float32)
        for column, own in enumerate(words.lemmas):
            for lemma in own:
                holding = self._holding.get(lemma, [])
                places = np.searchsorted(terms, holding)
                same[places[places < np.searchsorted(terms, holding, "right")], column] += 1 / len(own)
        near = np.maximum(same, words.cosines(self._table[rows]) * (rows != NO_ROW)[:, None])
        idf = self._idf(self._counts[terms])
        shared, whole = (
            np.bincount(owners, each[order], len(texts)) for each in (idf * same.any(axis=1), idf)
        )
        covered = _reduced(np.maximum, same[order], owners, len(texts)) @ words.shares
        return Matches(
            _reduced(np.maximum, near[order], owners, len(texts)), covered * shared / whole.clip(1e-6)
        )

    def used(self, texts: NDArray, weights: Vector, rows: NDArray) -> Vector:
        """For each of the vocabulary's `rows`, the sum of the weights of the texts that use it."""
        if self._bag.table is not None or self._vocabulary.about.bilingual:
            return np.zeros(len(rows), np.float32)
        terms, order, owners = self._read(texts)
        return weights @ _reduced(np.maximum, self.rows(terms)[order, None] == rows, owners, len(texts))

    def means(self, texts: NDArray) -> Vectors:
        """Each text as a bag of words."""
        terms, order, owners = self._read(texts)
        rows = self.rows(terms)
        weights = self._bag.weights_for(rows.clip(0), self._vocabulary) * (rows != NO_ROW)
        return _reduced(np.add, (unit(self._table[rows]) * weights[:, None])[order], owners, len(texts))

    def rows(self, terms: NDArray) -> NDArray:
        """Looked up on first use, which spares a single search the whole vocabulary."""
        for term in terms[self._rows[terms] == NOT_LOOKED_UP].tolist():
            rows = self._bag.rows(self.names[term], self._vocabulary, self.lemmas[term] or self.names[term])
            self._rows[term] = rows[0] if rows else NO_ROW
        return self._rows[terms]

    def _read(self, texts: NDArray) -> tuple[NDArray, NDArray, NDArray]:
        """The distinct terms, and for each token its place among those and the place of its text."""
        terms, order = np.unique(self.ids[spans(self.offsets, texts)], return_inverse=True)
        return terms, order, np.repeat(np.arange(len(texts)), self.offsets[texts + 1] - self.offsets[texts])

    def _lemmas_of(self, token: str) -> list[str]:
        """In the first of the texts' languages in which they are known."""
        if token in self._stored_lemmas:
            return (self._stored_lemmas[token] or token).split()
        found = (lemmas_of(token, language) for language in self._languages)
        known = (own for own in found if all(lemma in self._holding for lemma in own))
        return next(known, None) or lemmas_of(token, self._languages[0])

    def _count(self, lemma: str) -> int:
        return int(self._counts[self._holding.get(lemma, [])].sum())

    def _idf(self, counts: NDArray) -> Vector:
        return np.log1p((len(self.offsets) - 1) / (1 + counts)).astype(np.float32)


def _reduced(operation: np.ufunc, rows: NDArray, owners: NDArray, count: int) -> Vectors:
    """One row for each owner, of zeros if it has none. `owners` is sorted."""
    reduced = np.zeros((count, rows.shape[1]), np.float32)
    if len(firsts := np.flatnonzero(np.diff(owners, prepend=-1))):
        reduced[owners[firsts]] = operation.reduceat(rows, firsts)
    return reduced
