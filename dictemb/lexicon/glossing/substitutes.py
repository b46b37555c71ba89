"""The words that could stand in a word's place, by a masked language model. They tell which sense it has."""

from collections.abc import Sequence
from functools import cache

import numpy as np

from dictemb.lexicon.embedders.guesser import Guesser
from dictemb.lexicon.glossing.evidence import Candidate
from dictemb.lexicon.glossing.views import Span
from dictemb.lexicon.vocabulary import Vocabulary
from dictemb.text.lemmas import lemma
from dictemb.vectors import Vectors, best, unit

SUBSTITUTES = ("substitutes and sense", "substitute is a synonym", "substitute is a hypernym")
GUESSES, AVERAGED = 400, 40  # the likeliest tokens that are looked at, and those whose vectors count
UNLIKELY = -9.0  # the log probability of any other word


class Substitutes:
    def __init__(self, guesser: Guesser, vocabulary: Vocabulary) -> None:
        self._guesser, self._vocabulary = guesser, vocabulary
        self._known = cache(self._row_and_lemma)

    def __call__(self, text: str, span: Span, candidates: Sequence[Candidate]) -> Vectors:
        """[candidates, SUBSTITUTES]. In "the bank or ___ of a river", the word itself stays in view."""
        guessed = self._guesser.between(f"{text[: span[1]]} or ", text[span[1] :])
        own = {each.word.lower() for each in candidates}
        known = (
            (token, *found) for token in best(guessed, GUESSES).tolist() if (found := self._known(token))
        )
        if not (others := [each for each in known if each[2] not in own]):
            return np.zeros((len(candidates), len(SUBSTITUTES)), np.float32)
        tokens, rows, lemmas = map(list, zip(*others, strict=True))
        chances = guessed[tokens] - np.logaddexp.reduce(guessed[tokens])
        vector = unit(
            np.exp(chances[:AVERAGED] / 2) @ unit(self._vocabulary.vectors[np.array(rows[:AVERAGED])])
        )
        by_lemma = dict(zip(lemmas[::-1], chances[::-1].clip(UNLIKELY).tolist(), strict=True))

        def likeliest(words: Sequence[str]) -> float:
            return max((by_lemma.get(word, UNLIKELY) for word in words), default=UNLIKELY) / -UNLIKELY

        return np.array(
            [
                (each.vector @ vector, likeliest(each.sense.synonyms), likeliest(each.sense.hypernyms))
                for each in candidates
            ],
            np.float32,
        )

    def _row_and_lemma(self, token: int) -> tuple[int, str] | None:
        word = self._guesser.words[token]
        row = self._vocabulary.row(word) if word.isalpha() and len(word) > 2 else None
        return None if row is None else (row, lemma(word, "en"))
