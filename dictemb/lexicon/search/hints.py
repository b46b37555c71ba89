"""What a general English model knows beyond its definitions: a language model's guesses, and antonyms.

"What you do with a broom" and "not very nice" are like no definition of their answers.
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from dictemb.lexicon.embedders.guesser import Guesser
from dictemb.lexicon.search.commonness import commonness
from dictemb.lexicon.search.terms import Words
from dictemb.lexicon.store.model import Stored
from dictemb.text.lemmas import lemma
from dictemb.vectors import Vector, Vectors, best, unit

GUESSES = 100
UNLIKELY = 13.0  # a guess with a log probability below minus this counts as none
OPENING = 3  # words; a negation among them denies the whole description
MIN_PART = 4  # letters; a shorter word is part of many others by chance
# As the tokeniser splits them: "doesn't" ends in "t".
NEGATIONS = frozenset({"not", "no", "never", "t", "cannot", "without", "opposite"})


class Hint(NamedTuple):
    tokens: list[str]
    guesses: Vector  # a log probability for each of the guesser's words
    guessed: dict[int, float]  # the likeliest headwords, each with the probability of all its forms
    opposites: dict[int, float]  # the antonyms of what the description denies

    @property
    def rows(self) -> list[int]:
        return [*self.guessed, *self.opposites]


class Hints:
    def __init__(self, stored: Stored, guesser: Guesser) -> None:
        self._stored, self._vocabulary, self._guesser = stored, stored.vocabulary, guesser

    def read(self, tokens: list[str], words: Words, guesses: Vector) -> Hint:
        opposites, denied = dict[int, float](), False
        for token, lemmas, share in zip(
            dict.fromkeys(tokens), words.lemmas, words.shares.tolist(), strict=True
        ):
            if denied and (row := self._row(" ".join(lemmas), token)) is not None:
                for other, weight in self._antonyms(row).items():
                    opposites[other] = opposites.get(other, 0) + share * weight
            denied = denied or token in NEGATIONS
        return Hint(tokens, guesses, self._guessed(guesses), opposites)

    def terms(
        self, hint: Hint, rows: NDArray, vectors: Vectors, of_rows: dict[str, NDArray]
    ) -> dict[str, NDArray]:
        """For the shortlist, whose unit rows are `vectors` and whose other terms are `of_rows`."""
        spellings = [self._vocabulary.words[row] for row in rows.tolist()]
        ids = np.array([self._guesser.ids.get(word.lower(), -1) for word in spellings], int)
        of_forms = np.log([hint.guessed.get(row, 0) + 1e-30 for row in rows.tolist()])
        guess = (np.maximum(np.where(ids >= 0, hint.guesses[ids], -UNLIKELY), of_forms) + UNLIKELY).clip(0)
        parts = [token for token in hint.tokens if len(token) >= MIN_PART]
        containing = np.array([any(part in word for part in parts) for word in spellings], bool)
        return {
            "guessable": ids >= 0,
            "guess": guess,
            # The guesser likes to repeat a word of the description.
            "echoed": guess * of_rows["mentioned"],
            "denied": of_rows["one_word"] * (not NEGATIONS.isdisjoint(hint.tokens[:OPENING])),
            "opposite": vectors @ self._opposite(hint.opposites),
            "containing": containing & ~of_rows["mentioned"],
            "capital": np.array([not word.islower() for word in spellings], bool),
            "inflected": np.array([lemma(word, "en") != word for word in spellings], bool),
            "phrase": np.array([" " in word for word in spellings], bool),
        }

    def _guessed(self, guesses: Vector) -> dict[int, float]:
        found: dict[int, float] = {}
        for at in best(guesses, GUESSES).tolist():
            word = self._guesser.words[at]
            for row in {self._row(word), self._row(lemma(word, "en"))}:
                if row is not None:
                    found[row] = found.get(row, 0) + float(np.exp(guesses[at]))
        return found

    def _antonyms(self, row: int) -> dict[int, float]:
        senses, found = self._stored.entry(row).senses, dict[int, float]()
        for sense, weight in zip(senses, commonness(senses).tolist() if senses else (), strict=True):
            for other in map(self._row, sense.antonyms):
                if other is not None:
                    found[other] = max(weight, found.get(other, 0))
        return found

    def _opposite(self, opposites: dict[int, float]) -> Vector:
        """Their mean, which is shorter if they stand for little of the description."""
        weights = np.array(list(opposites.values()), np.float32)
        mean = weights @ unit(self._vocabulary.vectors[np.array(list(opposites), int)])
        return unit(mean) * min(1, weights.sum())

    def _row(self, *spellings: str) -> int | None:
        """Of the first that is a headword."""
        rows = map(self._vocabulary.index.get, spellings)
        return next((row for row in rows if row is not None and row < self._stored.headword_count), None)
