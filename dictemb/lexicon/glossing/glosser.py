"""Chooses a sense for each word of a text. docs/measurements/senses.md gives the method."""

import json
import re
from collections.abc import Iterator, Sequence
from functools import cache
from itertools import islice
from pathlib import Path
from threading import Lock
from typing import NamedTuple

import numpy as np

from dictemb.lexicon.glossing.evidence import KINDS, Candidate, Evidence
from dictemb.lexicon.glossing.order import trust_in_order
from dictemb.lexicon.glossing.substitutes import SUBSTITUTES, Substitutes
from dictemb.lexicon.glossing.views import Span, View, Viewer
from dictemb.lexicon.glossing.words import Rows, Word, WordFinder
from dictemb.lexicon.results import Match
from dictemb.lexicon.spellings import Spellings
from dictemb.lexicon.store.model import Stored
from dictemb.text.tokens import primary
from dictemb.vectors import Vector, Vectors, best

WEIGHTS = Path(__file__).with_name("weights.json")  # `make weights` writes it
# The senses of a word in a text whose examples are read: so many, and so far behind the best by the quick
# evidence. In other languages than English that evidence is weak.
SHORTLISTS = {"english": (3, 1.5), "other": (5, np.inf)}
MAX_READ = 100  # senses of a word that is asked about
SHORTEST, LONGEST = 80, 500  # characters of a passage
PASSAGES = 64  # that are read at once
_SENTENCE_END = re.compile(r"(?<=[.!?…])\s+|(?<=[。！？])|\n\s*\n")


class Choice(NamedTuple):
    candidate: Candidate
    chance: float  # among the word's senses
    confidence: float | None  # that this sense fits at all; None where the model cannot tell

    @property
    def match(self) -> Match:
        return Match(self.candidate.word, self.chance, self.candidate.sense, self.confidence)


class Question(NamedTuple):
    view: View
    candidates: list[Candidate]
    place: tuple[str, Span] | None = None  # of a word that is asked about alone, which is worth a slower look


class Glosser:
    def __init__(self, stored: Stored, spellings: Spellings) -> None:
        self.finder = WordFinder(stored, spellings)
        self.viewer = Viewer(stored, self.finder)
        self.table = "english" if primary(stored.about.language) == "en" else "other"
        # The other languages' weight for the order is borrowed from English, where it was fitted.
        order = 1.0 if self.table == "english" else trust_in_order(stored)
        self.evidence = Evidence(stored, self.finder, self.viewer, order)
        self._turn = Lock()
        guesser = getattr(stored.embedder, "guesser", None) if self.viewer.reads else None
        self.substitutes = Substitutes(guesser, stored.vocabulary) if guesser else None

    def question(self, text: str, word: str, rows: Rows, span: Span | None, pos: str | None) -> Question:
        """If the word is not in the text, all of the text stands for it."""
        found = span or self.finder.find(text, word, rows)
        start, end = found or (0, len(text))
        first, last = next((each for each in passages(text) if start < each[1]), (0, len(text)))
        passage, within = text[first : max(last, end)], (start - first, end - first)
        ((view,),) = self.viewer.views([(passage, [within])])
        candidates = self.candidates(rows)
        fitting = [each for each in candidates if pos is None or each.sense.pos in (pos, None)]
        return Question(view, fitting, (passage, within) if found else None)

    def candidates(self, rows: Rows) -> list[Candidate]:
        """A sense such as "plural of goose" gives way to those of the word that it points at."""
        found = [each for row in rows for each in self.evidence.candidates(row)]
        words = {each.word for each in found}
        return [each for each in found if each.sense.base not in words] or found

    def ranked(self, question: Question) -> list[Choice]:
        """Past the limit, senses follow in the order of the quick evidence, with no chance."""
        with self._turn:
            order = question.candidates
            if len(order) > MAX_READ:
                order = [order[at] for at in best(self._quick(question), len(order))]
            read = self._choices(question._replace(candidates=order[:MAX_READ])) if order else []
        return read + [Choice(each, 0.0, None) for each in order[MAX_READ:]]

    def gloss(self, text: str) -> Iterator[tuple[Word, Choice | None]]:
        """Each word of the text, with its best sense if it has an entry."""
        parts = passages(text)
        while block := [(first, text[first:last]) for first, last in islice(parts, PASSAGES)]:
            with self._turn:
                found = list(self._glossed(block))
            yield from found

    def _glossed(self, block: list[tuple[int, str]]) -> Iterator[tuple[Word, Choice | None]]:
        words = [self.finder.words(passage) for _, passage in block]
        asked = [(text, [word[:2] for word in own]) for (_, text), own in zip(block, words, strict=True)]
        questions = []
        for (first, _), own, views in zip(block, words, self.viewer.views(asked), strict=True):
            for word, view in zip(own, views, strict=True):
                question, share = self._shortened(Question(view, self.candidates(word.rows)))
                questions.append((Word(first + word.start, first + word.end, word.rows), question, share))
        self.evidence.read([each for _, question, _ in questions for each in question.candidates])
        for word, question, share in questions:
            choice = self._choices(question)[0] if question.candidates else None
            yield word, choice and choice._replace(chance=share * choice.chance)

    def _shortened(self, question: Question) -> tuple[Question, float]:
        """With the chance that the right sense is still among its candidates."""
        if len(question.candidates) <= 1:
            return question, 1.0
        (size, margin), scores = SHORTLISTS[self.table], self._quick(question)
        kept = [at for at in best(scores, size).tolist() if scores[at] >= scores.max() - margin]
        chances = np.exp(scores - scores.max())
        share = min(float(chances[kept].sum() / chances.sum()), 1.0)
        return question._replace(candidates=[question.candidates[at] for at in kept]), share

    def _quick(self, question: Question) -> Vector:
        return self.evidence.quick(question.view, question.candidates) @ _weights(self.table, "shortlist")

    def _choices(self, question: Question) -> list[Choice]:
        view, candidates, place = question
        evidence = self.evidence.whole(view, candidates)
        if self.substitutes and place and len(candidates) > 1:
            more = np.hstack([evidence, self.substitutes(*place, candidates)])
            scores = more @ _weights(self.table, "choice with substitutes")
        else:
            scores = evidence @ _weights(self.table, "choice")
        chances = np.exp(scores - scores.max())
        confidences = self._confidences(evidence)
        return [
            Choice(question.candidates[at], float(chances[at] / chances.sum()), confidences[at])
            for at in best(scores, len(scores))
        ]

    def _confidences(self, evidence: Vectors) -> Sequence[float | None]:
        """The words around it alone say too little to rule a sense out."""
        if not self.viewer.reads:
            return [None] * len(evidence)
        weights = _weights(self.table, "fit")
        return (0.5 + 0.5 * np.tanh((evidence @ weights[:-1] + weights[-1]) / 2)).tolist()


def passages(text: str) -> Iterator[Span]:
    """Sentences, of which a short one takes in the next, and an endless one is cut at a space."""
    first = 0
    for last in [*(found.end() for found in _SENTENCE_END.finditer(text)), len(text)]:
        while last - first > LONGEST:
            cut = text.rfind(" ", first + SHORTEST, first + LONGEST - SHORTEST) + 1
            yield first, (first := cut or first + LONGEST - SHORTEST)
        if last > first and (last == len(text) or min(last - first, len(text) - last) >= SHORTEST):
            yield first, (first := last)


@cache
def _weights(table: str, use: str) -> Vector:
    """In the order of KINDS, as far as that use has them, and then its constant."""
    weights = json.loads(WEIGHTS.read_bytes())[table][use]
    return np.array([weights[kind] for kind in (*KINDS, *SUBSTITUTES, "any") if kind in weights], np.float32)
