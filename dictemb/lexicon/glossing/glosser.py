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
from dictemb.lexicon.glossing.views import Span, View, Viewer
from dictemb.lexicon.glossing.words import Rows, Word, WordFinder
from dictemb.lexicon.results import Match
from dictemb.lexicon.spellings import Spellings
from dictemb.lexicon.store.model import Stored
from dictemb.text.tokens import primary
from dictemb.vectors import Vector, Vectors, best

WEIGHTS = Path(__file__).with_name("weights.json")  # `make weights` writes it
SHORTLIST = 5  # senses of a word in a text whose examples are read
MAX_READ = 100  # and of a word that is asked about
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


class Glosser:
    def __init__(self, stored: Stored, spellings: Spellings) -> None:
        self.finder = WordFinder(stored, spellings)
        self.viewer = Viewer(stored, self.finder)
        self.evidence = Evidence(stored, self.finder, self.viewer)
        self.table = "english" if primary(stored.about.language) == "en" else "other"
        self._turn = Lock()

    def question(self, text: str, word: str, rows: Rows, span: Span | None, pos: str | None) -> Question:
        """If the word is not in the text, all of the text stands for it."""
        start, end = span or self.finder.find(text, word, rows) or (0, len(text))
        first, last = next((each for each in passages(text) if start < each[1]), (0, len(text)))
        last = max(last, end)
        ((view,),) = self.viewer.views([(text[first:last], [(start - first, end - first)])])
        candidates = self.candidates(rows)
        fitting = [each for each in candidates if pos is None or each.sense.pos in (pos, None)]
        return Question(view, fitting)

    def candidates(self, rows: Rows) -> list[Candidate]:
        """A sense such as "plural of goose" gives way to those of the word that it points at."""
        found = [each for row in rows for each in self.evidence.candidates(row)]
        words = {each.word for each in found}
        return [each for each in found if each.sense.base not in words] or found

    def ranked(self, question: Question) -> list[Choice]:
        """Past the limit, senses follow in the order of the quick evidence, with no chance."""
        with self._turn:
            order = self._by_quick_evidence(question, len(question.candidates))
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
                question = Question(view, self.candidates(word.rows))
                question = question._replace(candidates=self._by_quick_evidence(question, SHORTLIST))
                questions.append((Word(first + word.start, first + word.end, word.rows), question))
        self.evidence.read([each for _, question in questions for each in question.candidates])
        for word, question in questions:
            yield word, self._choices(question)[0] if question.candidates else None

    def _by_quick_evidence(self, question: Question, size: int) -> list[Candidate]:
        if len(question.candidates) <= 1:
            return question.candidates
        scores = self.evidence.quick(*question) @ _weights(self.table, "shortlist")
        return [question.candidates[at] for at in best(scores, size)]

    def _choices(self, question: Question) -> list[Choice]:
        evidence = self.evidence.whole(*question)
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
    return np.array([weights[kind] for kind in (*KINDS, "any") if kind in weights], np.float32)
