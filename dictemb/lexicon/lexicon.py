"""A trained dictionary, ready for queries."""

from __future__ import annotations

import logging
import os
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Any

import numpy as np
from numpy.typing import NDArray

from dictemb.dictionaries.entry import Entry, Sense, to_record
from dictemb.errors import DictembError, check_text
from dictemb.geometry import Vector, Vectors, unit
from dictemb.lexicon.homographs import senses_of
from dictemb.lexicon.lookup import Lookup, UnknownWordError
from dictemb.lexicon.search.filters import Filters
from dictemb.lexicon.search.neighbours import Neighbours, best
from dictemb.lexicon.spellings import Found, Spellings
from dictemb.lexicon.store.model import Stored

if TYPE_CHECKING:
    from dictemb.lexicon.search.reverse import Ranking, Reverse

log = logging.getLogger(__name__)

MAX_DESCRIPTION = 2000


def load(path: str | os.PathLike[str]) -> Lexicon:
    """Open a run folder, or its `model/` folder."""
    return Lexicon(Stored(Path(path).expanduser()))


@dataclass(frozen=True)
class Match:
    word: str
    score: float
    sense: Sense | None  # the one that fits best; its `homograph` and `entry_id` tell homographs apart

    def record(self) -> dict[str, Any]:
        """As the commands and the server give it."""
        sense = self.sense and to_record(Entry(self.word, (self.sense,)))["senses"][0]
        return {"word": self.word, "score": round(self.score, 6), "sense": sense}


class Lexicon:
    """Made by `dictemb.load`. Its public members are those in docs/using.md."""

    def __init__(self, stored: Stored) -> None:
        self.stored = stored
        self.about = stored.about
        self.vocabulary = stored.vocabulary
        self.words, self.headwords = stored.vocabulary.words, stored.vocabulary.headwords
        self.spellings = Spellings(stored)

    def __repr__(self) -> str:
        return f"<Lexicon: {self.about.model}, {len(self.headwords):,} headwords, {len(self):,} words>"

    def __len__(self) -> int:
        return len(self.words)

    def __iter__(self) -> Iterator[str]:
        return iter(self.words)

    def __contains__(self, word: object) -> bool:
        """Whether the spelling stands for a word of the model, without composing."""
        return isinstance(word, str) and self.spellings.resolve(word) is not None

    def __getitem__(self, word: str) -> Vector:
        if (row := self.vocabulary.index.get(check_text(word, "The word"))) is not None:
            return self.vocabulary.vectors[row].copy()
        return self.find(word).vector.copy()

    @cached_property
    def vectors(self) -> Vectors:
        """A compact model makes this array on first use, and no query needs it."""
        return np.asarray(self.vocabulary.vectors)

    def look_up(self, word: str) -> Lookup:
        """What a typed word stands for. An unknown one is no error here."""
        try:
            return self._described(word, self.spellings.find(word))
        except UnknownWordError as error:
            return Lookup(word, "unknown", suggestions=tuple(error.suggestions))

    def entry(self, word: str) -> Entry | None:
        """None for a word that has a vector but no entry."""
        row = self.spellings.find(word).row
        return self.stored.entry(row) if row is not None and row < len(self.headwords) else None

    def sense_vectors(self, word: str) -> Vectors:
        """A unit-length row for each sense of `entry(word)`."""
        if (entry := self.entry(word)) is None:
            raise DictembError(
                f"{word!r} has no entry, and so no senses. Use lexicon[{word!r}] for its vector."
            )
        row = self.vocabulary.index[entry.word]
        if self.stored.has_sense_vectors and entry.senses:
            start, stop = self.stored.sense_offsets[row : row + 2].tolist()
            return self.stored.sense_vectors(slice(start, stop)).astype(np.float32)
        texts = [sense.definition for sense in entry.senses]
        vectors = self.stored.bag.embed(texts, [entry.word] * len(texts), self.vocabulary)
        vectors[~vectors.any(axis=1)] = self.vocabulary.vectors[row]
        return unit(vectors)

    def similar(
        self,
        word: str,
        k: int = 10,
        *,
        homograph: int | None = None,
        pos: str | None = None,
        tag: str | None = None,
        pattern: str | None = None,
    ) -> list[tuple[str, float]]:
        """The other headwords that are nearest in meaning. The filters are those of `search`."""
        found = self.find(word, homograph)
        return self.nearest(found.vector, k, found.row, self.allowed(Filters(pos, tag, pattern)))

    def similar_senses(
        self,
        word: str,
        k: int = 10,
        *,
        homograph: int | None = None,
        pos: str | None = None,
        tag: str | None = None,
        pattern: str | None = None,
    ) -> list[Match]:
        """As `similar`, with each result's nearest sense."""
        return self.matches(self.find(word, homograph), k, Filters(pos, tag, pattern))

    def search(
        self,
        text: str,
        k: int = 10,
        *,
        pos: str | None = None,
        tag: str | None = None,
        pattern: str | None = None,
    ) -> list[tuple[str, float]]:
        """The headwords that best fit a description. In `pattern`, `*` is any letters and `?` is one."""
        scores = self.ranking(text, Filters(pos, tag, pattern)).scores
        return [(self.words[row], float(scores[row])) for row in best(scores, _positive(k))]

    def search_senses(
        self,
        text: str,
        k: int = 10,
        *,
        pos: str | None = None,
        tag: str | None = None,
        pattern: str | None = None,
    ) -> list[Match]:
        """As `search`, with the sense that matched."""
        ranking = self.ranking(text, Filters(pos, tag, pattern))
        return [
            Match(
                self.words[row], float(ranking.scores[row]), self.stored.entry(row).senses[ranking.sense(row)]
            )
            for row in best(ranking.scores, _positive(k))
        ]

    def embed(self, texts: Iterable[str], headwords: Iterable[str | None] | None = None) -> Vectors:
        """A row for each definition, in the space of `vectors`. `headwords` are the words they define."""
        if isinstance(texts, str) or isinstance(headwords, str):
            raise DictembError(
                "embed takes lists, not one string. Write embed([text]) or embed([text], [word])."
            )
        texts = [check_text(text, "A text") for text in _listed(texts, "texts")]
        defined = [None] * len(texts) if headwords is None else _listed(headwords, "headwords")
        defined = [None if word is None else check_text(word, "A headword") for word in defined]
        if len(defined) != len(texts):
            raise DictembError(
                f"embed got {len(texts)} texts but {len(defined)} headwords. Give one for each."
            )
        if not texts:
            return np.zeros((0, self.vocabulary.vectors.shape[1]), np.float32)
        return self.stored.embed(texts, defined)

    # The rest serves the package itself.

    @property
    def index(self) -> dict[str, int]:
        return self.vocabulary.index

    @cached_property
    def neighbours(self) -> Neighbours:
        return Neighbours(self.vocabulary.vectors, len(self.headwords))

    @cached_property
    def reverse(self) -> Reverse:
        # SciPy is too slow an import for `dictemb similar`.
        from dictemb.lexicon.search.reverse import Reverse

        return Reverse(self.stored, self.neighbours)

    def warm_up(self) -> None:
        """Load now what the first search would, so that a missing extra or encoder is reported at once."""
        self.embed(["a"])
        _ = self.reverse, self.neighbours

    def ranking(self, text: str, filters: Filters) -> Ranking:
        """A text that is itself a term, such as `C++` or `ACL`, finds that term first."""
        from dictemb.lexicon.search.reverse import UnknownTextError

        text = _checked(text)
        named = [] if self.about.bilingual else self.spellings.named(text)
        try:
            ranking = self.reverse.rank(text, filters)
        except UnknownTextError:
            if not named:
                raise
            ranking = self.reverse.rank(self.stored.entry(named[0]).senses[0].definition, filters)
        for row in reversed(named):
            if -np.inf < ranking.scores[row] < ranking.scores.max():
                ranking.scores[row] = ranking.scores.max() + 1e-3
        return ranking

    def find(self, word: str, homograph: int | None = None) -> Found:
        """The vector that `similar` starts from. Logs how the word was read."""
        found = self.spellings.find(word)
        if homograph is not None:
            places = senses_of(self.entry(word) or Entry(word, ()), homograph)
            found = replace(found, vector=self.sense_vectors(word)[places].mean(axis=0))
        elif found.row is not None and (base := self.spellings.base(found.row)) != found.row:
            found = Found(self.vocabulary.vectors[base], base, "form")
        meaning = self._described(word, found)
        if meaning.note:
            log.log(logging.INFO if len(meaning.entries) == 1 else logging.WARNING, "%s", meaning.note)
        return found

    def allowed(self, filters: Filters | None) -> NDArray[np.bool_] | None:
        """A flag per sense, or None if there is no filter."""
        if not filters:
            return None
        return filters.allowed(self.stored.index, lambda: self.vocabulary.keys, self.about.language)

    def nearest(
        self, vector: Vector, k: int, own: int | None = None, allowed: NDArray[np.bool_] | None = None
    ) -> list[tuple[str, float]]:
        """Leaves out the row `own`, and entries that only point at another, which would repeat it."""
        wanted = _positive(k) + 4
        if not vector.any():
            log.warning("Nothing is related to this word: the model knows no word of its entry.")
            return []
        scores = self.neighbours.cosines(vector)
        if allowed is not None:
            passed = np.concatenate([[0], allowed.cumsum()])[self.stored.sense_offsets]
            scores[np.diff(passed) == 0] = -np.inf
        while True:
            rows = best(scores, wanted).tolist()
            kept = [row for row in rows if row != own and self.spellings.base(row) == row]
            if len(kept) >= k or len(rows) < wanted:
                return [(self.words[row], min(float(scores[row]), 1.0)) for row in kept[:k]]
            wanted *= 2

    def matches(self, found: Found, k: int, filters: Filters | None = None) -> list[Match]:
        matches, allowed = [], self.allowed(filters)
        for word, score in self.nearest(found.vector, k, found.row, allowed):
            entry = self.stored.entry(row := self.vocabulary.index[word])
            fits = self.sense_vectors(word) @ found.vector if len(entry.senses) > 1 else np.zeros(1)
            if allowed is not None:
                fits[~allowed[slice(*self.stored.sense_offsets[row : row + 2])]] = -np.inf
            matches.append(Match(word, score, entry.senses[fits.argmax()] if entry.senses else None))
        return matches

    def _described(self, typed: str, found: Found) -> Lookup:
        word = None if found.row is None else self.words[found.row]
        if found.row is None or found.row >= len(self.headwords):
            return Lookup(typed, found.how, word, suggestions=tuple(self.spellings.suggest(typed, 1)))
        return Lookup(typed, found.how, word, tuple(map(self.stored.entry, (found.row, *found.others))))


def _positive(k: int) -> int:
    if not isinstance(k, int | np.integer) or k < 1:
        raise DictembError(f"k is {k!r}, but it is the number of results. Give a whole number, 1 or more.")
    return k


def _listed(items: Iterable[Any], name: str) -> list[Any]:
    if not isinstance(items, Iterable):
        raise DictembError(f"{name} is of type {type(items).__name__}. Give a list of strings.")
    return list(items)


def _checked(description: str) -> str:
    if not check_text(description, "The description").strip():
        raise DictembError("The description is empty. Say in a few words what the word means.")
    if len(description) > MAX_DESCRIPTION:
        raise DictembError(
            f"The description has {len(description):,} characters, over the limit of {MAX_DESCRIPTION:,}. "
            "Shorten it."
        )
    return description
