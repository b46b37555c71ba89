"""The evidence that a word in a sentence has a sense: from its definition, its examples and its place."""

import math
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import lru_cache

import numpy as np

from dictemb.dictionaries.entry import Sense
from dictemb.dictionaries.merging import sense_ranks
from dictemb.lexicon.embedders.sentence import sentence
from dictemb.lexicon.glossing.views import Span, View, Viewer
from dictemb.lexicon.glossing.words import WordFinder
from dictemb.lexicon.store.model import Stored
from dictemb.vectors import Vector, Vectors, unit

# What the model stores already, and what the dictionary's order says.
STORED = ("hint and sense", "word and sense", "near words and sense", "far words and sense")
PRIORS = ("rank", "senses", "examples")
# What needs the sense's definition and examples to be read first.
READ = (
    "word and sentences",
    "word and uses",
    "window and uses",
    "sentence and sentences",
    "far words and examples",
    "letters",
    "form",
)
KINDS = (*STORED, *PRIORS, *READ)
MAX_EXAMPLES = 12
MAX_CHARACTERS = 500  # of a definition or an example
KEPT = 20_000  # senses whose uses stay in memory


@dataclass(frozen=True, eq=False)
class Candidate:
    row: int
    place: int  # among its headword's senses
    word: str
    sense: Sense
    vector: Vector
    priors: tuple[float, float, float]


@dataclass(frozen=True)
class _Uses:
    """A sense's definition and examples together."""

    words: Vector
    sentences: Vector
    neighbours: Vector
    letters: list[frozenset[str]]
    forms: set[frozenset[str]]


class Evidence:
    def __init__(self, stored: Stored, finder: WordFinder, viewer: Viewer, order: float) -> None:
        """`order` says how much the order of the senses counts, up to 1."""
        self._stored, self._finder, self._viewer, self._order = stored, finder, viewer, order
        self._uses: dict[tuple[int, int], _Uses] = {}
        self.candidates = lru_cache(1 << 13)(self._candidates)

    def quick(self, view: View, candidates: Sequence[Candidate]) -> Vectors:
        """[candidates, STORED and PRIORS]."""
        stored = (
            np.array([each.vector for each in candidates])
            @ np.array([view.hint, view.word, view.near, view.far]).T
        )
        return np.hstack([stored, np.array([each.priors for each in candidates], np.float32)])

    def whole(self, view: View, candidates: Sequence[Candidate]) -> Vectors:
        """[candidates, KINDS]."""
        self.read(candidates)
        rows = [
            (
                view.word @ uses.sentences,
                view.word @ uses.words,
                view.window @ uses.words,
                view.sentence @ uses.sentences,
                view.far @ uses.neighbours,
                _likest(view.letters, uses.letters),
                _likest(view.form, uses.forms),
            )
            for uses in (self._uses[each.row, each.place] for each in candidates)
        ]
        return np.hstack([self.quick(view, candidates), np.array(rows, np.float32)])

    def read(self, candidates: Sequence[Candidate]) -> None:
        """Many senses at once are read far sooner than one at a time."""
        if all((each.row, each.place) in self._uses for each in candidates):
            return
        if len(self._uses) > KEPT:
            self._uses.clear()
        new = {
            (each.row, each.place): each for each in candidates if (each.row, each.place) not in self._uses
        }
        texts = [self._texts(each) for each in new.values()]
        views = iter(self._viewer.views([(text, [span]) for own in texts for text, span in own]))
        for (key, candidate), own in zip(new.items(), texts, strict=True):
            definition, *examples = seen = [next(views)[0] for _ in own]
            self._uses[key] = _Uses(
                _mean([each.word for each in seen]),
                _mean([each.sentence for each in seen]),
                _mean([candidate.vector, *(each.far for each in examples), *self._translations(candidate)]),
                [each.letters for each in examples or [definition]],
                {each.form for each in examples or [definition]},
            )

    def _texts(self, candidate: Candidate) -> list[tuple[str, Span]]:
        """The definition and then the examples, each with the place of the word in it."""
        word, sense, bilingual = candidate.word, candidate.sense, self._stored.about.bilingual
        text = sentence(word, sense.definition[:MAX_CHARACTERS], bilingual)
        texts = [(text, (0, len(text if bilingual else word)))]
        # WordNet's examples are shared by synonyms, and may have any one of them.
        synonyms = tuple(row for each in sense.synonyms for row in self._finder.rows(each)[:1])
        for example in (each[:MAX_CHARACTERS] for each in sense.examples[:MAX_EXAMPLES]):
            span = self._finder.find(example, word, (candidate.row,), synonyms)
            texts.append((example, span or (0, len(example))))
        return texts

    def _translations(self, candidate: Candidate) -> Iterable[Vector]:
        """An example's translation is in the glosses' language, which the model reads best."""
        language = self._stored.about.text_language
        details = candidate.sense.example_details[:MAX_EXAMPLES] if self._stored.about.bilingual else ()
        texts = [text for each in details for code, text in each.translations if code == language]
        return unit(self._stored.embed(texts, [None] * len(texts))) if texts else ()

    def _candidates(self, row: int) -> list[Candidate]:
        entry = self._stored.entry(row)
        sizes = Counter((sense.source, sense.pos) for sense in entry.senses)
        parts = zip(
            entry.senses, unit(self._stored.entry_vectors(row)), sense_ranks(entry.senses), strict=True
        )
        return [
            Candidate(
                row,
                place,
                entry.word,
                sense,
                vector,
                # A word's commonest part of speech has the most senses, and a common sense the most examples.
                (
                    -self._order * math.log1p(rank),
                    math.log(sizes[sense.source, sense.pos]),
                    math.log1p(len(sense.examples)),
                ),
            )
            for place, (sense, vector, rank) in enumerate(parts)
        ]


def _mean(vectors: list[Vector]) -> Vector:
    return unit(np.sum(vectors, axis=0))


def _likest(own: frozenset[str], others: Iterable[frozenset[str]]) -> float:
    return max(len(own & other) / math.sqrt(len(own) * len(other)) for other in others)
