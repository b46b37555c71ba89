"""A trained dictionary, ready for queries."""

from __future__ import annotations

import logging
import os
from collections.abc import Iterable, Iterator
from dataclasses import replace
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Any

import numpy as np

from dictemb.dictionaries.cleaning import part_of_speech
from dictemb.dictionaries.entry import Entry, Sense
from dictemb.errors import DictembError, check_text
from dictemb.lexicon.embedders.base import Embedder
from dictemb.lexicon.homographs import senses_of
from dictemb.lexicon.lookup import Lookup, Meant, UnknownWordError
from dictemb.lexicon.results import Gloss, Match, SenseGroup
from dictemb.lexicon.search.filters import Filters
from dictemb.lexicon.search.neighbours import Neighbours
from dictemb.lexicon.search.similar import Flags, Hit, Similar, in_thesaurus_order
from dictemb.lexicon.senses import SenseTable
from dictemb.lexicon.spellings import Found, Spellings
from dictemb.lexicon.store.model import Stored
from dictemb.lexicon.wordings import Wordings
from dictemb.vectors import Vector, Vectors, best

if TYPE_CHECKING:
    from dictemb.lexicon.glossing.glosser import Glosser
    from dictemb.lexicon.search.confidence import Chance
    from dictemb.lexicon.search.reverse import Ranking, Reverse

log = logging.getLogger(__name__)

MAX_DESCRIPTION = 2000
MAX_TEXT = 10_000_000  # characters


def load(path: str | os.PathLike[str]) -> Lexicon:
    """Open a run folder, or its `model/` folder."""
    return Lexicon(Stored(Path(path).expanduser()))


class Lexicon:
    """Made by `dictemb.load`. Its public members are those in docs/using.md."""

    def __init__(self, stored: Stored) -> None:
        self.stored = stored
        self.about, self.path, self.senses = stored.about, stored.folder.path, SenseTable(stored)
        self.vocabulary = stored.vocabulary
        self.words, self.headwords = stored.vocabulary.words, stored.vocabulary.headwords
        self.spellings, self.wordings = Spellings(stored), Wordings(stored)
        self._similar = Similar(stored, self.spellings)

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
            found = self._spelled(word)
        except UnknownWordError as error:
            return Lookup(word, "unknown", suggestions=tuple(error.suggestions), meant=error.meant)
        meaning, meant = self._described(word, found), self._meant(word)
        return replace(meaning, suggestions=(), meant=meant) if meant else meaning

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
        return self.stored.entry_vectors(self.vocabulary.index[entry.word])

    def similar(
        self,
        word: str,
        k: int = 10,
        *,
        homograph: int | None = None,
        pos: str | None = None,
        tag: str | None = None,
        pattern: str | None = None,
        other: Lexicon | None = None,
    ) -> list[tuple[str, float]]:
        """The other headwords that are nearest in meaning, or those of the dictionary `other`."""
        found, filters = self.find(word, homograph), Filters(pos, tag, pattern)
        if other is not None:
            return [(match.word, match.score) for match in self._matches_in(other, word, found, k, filters)]
        return [
            (self.words[row], score)
            for row, score in self._similar.nearest(found, _count(found, k), self.allowed(filters))
        ]

    def similar_senses(
        self,
        word: str,
        k: int = 10,
        *,
        homograph: int | None = None,
        pos: str | None = None,
        tag: str | None = None,
        pattern: str | None = None,
        other: Lexicon | None = None,
    ) -> list[Match]:
        """As `similar`, with each result's nearest sense."""
        found, filters = self.find(word, homograph), Filters(pos, tag, pattern)
        return (
            self.matches(found, k, filters)
            if other is None
            else self._matches_in(other, word, found, k, filters)
        )

    def thesaurus(
        self,
        word: str,
        k: int = 10,
        *,
        homograph: int | None = None,
        pos: str | None = None,
        tag: str | None = None,
        pattern: str | None = None,
    ) -> list[SenseGroup]:
        """Up to `k` neighbours for each sense of the word, by part of speech and the commonest first."""
        found, filters = self.find(word, homograph), Filters(pos, tag, pattern)
        if (listed := self._entry_of(found)) is None or not found.vector.any():
            groups = [SenseGroup(word, None, self.matches(found, k, filters))]
        else:
            groups, allowed = [], self.allowed(filters)
            for entry in (listed, *map(self.stored.entry, found.others)):
                places = in_thesaurus_order(
                    entry, (entry is listed and found.senses) or range(len(entry.senses))
                )
                for place, hits in self._similar.by_sense(
                    self.index[entry.word], places, _positive(k), allowed
                ):
                    groups.append(SenseGroup(entry.word, entry.senses[place], list(map(self._match, hits))))
        return [group for group in groups if group.matches]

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
        """As `search`, with the sense that matched, and a confidence."""
        ranking = self.ranking(text, Filters(pos, tag, pattern))
        return [
            Match(
                self.words[row],
                float(ranking.scores[row]),
                self.stored.entry(row).senses[ranking.sense(row)],
                self.chance.confidence(ranking.fits.get(row, 0)),
            )
            for row in best(ranking.scores, _positive(k)).tolist()
        ]

    def disambiguate(
        self, text: str, word: str, span: tuple[int, int] | None = None, pos: str | None = None
    ) -> list[Match]:
        """The headword's senses, the best for this text first. A score is that sense's chance.

        `span` is the word's start and end in the text. Without it the word is looked for, in any inflection.
        """
        text, found = _passage(text), self.spellings.find(word)
        if found.row is None or found.row >= len(self.headwords):
            raise DictembError(f"{word!r} has no entry, and so no senses to choose from.")
        rows = tuple(dict.fromkeys((found.row, self.spellings.base(found.row), *found.others)))
        pos = None if pos is None else part_of_speech(check_text(pos, "pos"))
        question = self.glosser.question(text, word, rows, _span_in(text, span), pos)
        return [choice.match for choice in self.glosser.ranked(question)]

    def gloss(self, text: str) -> list[Gloss]:
        """Each word and listed phrase of the text, with the sense that fits. Numbers are passed over."""
        glosses = []
        for (start, end, _), choice in self.glosser.gloss(_passage(text)):
            if choice:
                match = choice.match
                glosses.append(Gloss(start, end, match.word, match.score, match.sense, match.fits))
            elif not text[start:end].isnumeric():
                glosses.append(Gloss(start, end, text[start:end]))
        return glosses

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

    @property
    def embedder(self) -> Embedder:
        return self.stored.embedder

    @property
    def embedder_kind(self) -> str:
        """Known without loading the embedder."""
        return self.stored.kind

    @property
    def neighbours(self) -> Neighbours:
        return self._similar.headwords

    @cached_property
    def reverse(self) -> Reverse:
        from dictemb.lexicon.search.reverse import Reverse

        return Reverse(self.stored, self.neighbours)

    @cached_property
    def chance(self) -> Chance:
        from dictemb.lexicon.search.confidence import Chance

        return Chance.of(self.stored, self.reverse)

    @cached_property
    def glosser(self) -> Glosser:
        from dictemb.lexicon.glossing.glosser import Glosser

        return Glosser(self.stored, self.spellings)

    def warm_up(self) -> None:
        """Load now what the first search would, so that a missing extra or encoder is reported at once."""
        self.embed(["a"])
        _ = self.chance, self.neighbours.cosines(self.vocabulary.vectors[0]), self.spellings.named("?")

    def ranking(self, text: str, filters: Filters) -> Ranking:
        """A text that is itself a term, such as `C++` or `ACL`, or a whole gloss, finds that first."""
        from dictemb.lexicon.search.reverse import UnknownTextError

        text = _description(text)
        named = [] if self.about.bilingual else self.spellings.named(text)
        meant = self.wordings.find(text).meant
        try:
            ranking = self.reverse.rank(self.wordings.respelled(text), filters)
        except UnknownTextError:
            if not (named or meant):
                raise
            row, place = (named[0], 0) if named else meant[0]
            ranking = self.reverse.rank(self.stored.entry(row).senses[place].definition, filters)
        passes = ranking.allowed
        meant = tuple(one for one in meant if passes is None or passes[ranking.offsets[one.row] + one.sense])
        ranking.senses.update(reversed(meant))
        named = list(dict.fromkeys([*named, *(each.row for each in meant)]))
        for row in reversed(named):
            ranking.fits[row] = 1
            if -np.inf < ranking.scores[row] < ranking.scores.max():
                ranking.scores[row] = ranking.scores.max() + 1e-3
        return ranking

    def find(self, word: str, homograph: int | None = None) -> Found:
        """The vector that `similar` starts from. Logs how the word was read."""
        found = self._spelled(word)
        if homograph is not None:
            places = senses_of(self.entry(word) or Entry(word, ()), homograph)
            found = replace(found, vector=self.sense_vectors(word)[places].mean(axis=0), senses=tuple(places))
        elif found.row is not None and (base := self.spellings.base(found.row)) != found.row:
            found = Found(self.vocabulary.vectors[base], base, "form")
        meaning = self._described(word, found)
        if meaning.note:
            log.log(logging.INFO if len(meaning.entries) == 1 else logging.WARNING, "%s", meaning.note)
        return found

    def allowed(self, filters: Filters | None) -> Flags | None:
        """A flag per sense, or None if there is no filter."""
        if not filters:
            return None
        return filters.allowed(self.stored.index, lambda: self.vocabulary.keys, self.about.language)

    def matches(self, found: Found, k: int, filters: Filters | None = None) -> list[Match]:
        return list(
            map(self._match, self._similar.nearest_senses(found, _count(found, k), self.allowed(filters)))
        )

    def _spelled(self, word: str) -> Found:
        """A gloss is no misspelt headword, and no vector is composed for it."""
        if self.spellings.resolve(check_text(word, "The word")) is None and (meant := self._meant(word)):
            raise UnknownWordError(word, [], meant)
        return self.spellings.find(word)

    def _meant(self, text: str) -> tuple[Meant, ...]:
        places = self.wordings.find(text).meant
        return tuple(Meant(self.words[row], self.stored.entry(row).senses[at]) for row, at in places)

    def form_of(self, row: int) -> int | None:
        return self._similar.form_of(row)

    def hits(self, found: Found, k: int) -> list[Hit]:
        """As `matches`, by rows and places, without reading the entries."""
        return list(self._similar.nearest_senses(found, _count(found, k), None))

    def _matches_in(self, other: Lexicon, typed: str, found: Found, k: int, filters: Filters) -> list[Match]:
        from dictemb.lexicon.search.across import Across

        if not isinstance(other, Lexicon):
            raise DictembError(f"other is of type {type(other).__name__}. Give what dictemb.load returns.")
        entry = self._entry_of(found) or Entry(typed, (Sense(typed, language=self.about.language),))
        if found.senses:
            entry = replace(entry, senses=tuple(entry.senses[place] for place in found.senses))
        across = Across(self.stored, other.stored, other._similar)
        scores = across.scores(entry, _positive(k), other.allowed(filters))
        if not filters and scores.max() == -np.inf:
            log.warning("The other model knows no word of this word's definitions.")
        return list(map(other._match, other._similar.hits(scores, k)))

    def _match(self, hit: Hit) -> Match:
        senses = self.stored.entry(hit.row).senses
        return Match(self.words[hit.row], hit.score, senses[hit.sense] if senses else None)

    def _entry_of(self, found: Found) -> Entry | None:
        entry = (
            None if found.row is None or found.row >= len(self.headwords) else self.stored.entry(found.row)
        )
        return entry if entry and entry.senses else None

    def _described(self, typed: str, found: Found) -> Lookup:
        word = None if found.row is None else self.words[found.row]
        if found.row is None or found.row >= len(self.headwords):
            return Lookup(typed, found.how, word, suggestions=tuple(self.spellings.suggest(typed, 1)))
        return Lookup(typed, found.how, word, tuple(map(self.stored.entry, (found.row, *found.others))))


def _positive(k: int) -> int:
    if not isinstance(k, int | np.integer) or k < 1:
        raise DictembError(f"k is {k!r}, but it is the number of results. Give a whole number, 1 or more.")
    return k


def _count(found: Found, k: int) -> int:
    """A vector of zeros has no neighbours."""
    if _positive(k) and not found.vector.any():
        log.warning("Nothing is related to this word: the model knows no word of its entry.")
        return 0
    return k


def _listed(items: Iterable[Any], name: str) -> list[Any]:
    if not isinstance(items, Iterable):
        raise DictembError(f"{name} is of type {type(items).__name__}. Give a list of strings.")
    return list(items)


def _description(text: str) -> str:
    return _within(
        text, "The description", MAX_DESCRIPTION, "Say in a few words what the word means.", "Shorten it."
    )


def _passage(text: str) -> str:
    return _within(
        text, "The text", MAX_TEXT, "Give a sentence in the language of the headwords.", "Give it in parts."
    )


def _within(text: str, name: str, limit: int, if_empty: str, if_long: str) -> str:
    if not check_text(text, name).strip():
        raise DictembError(f"{name} is empty. {if_empty}")
    if len(text) > limit:
        raise DictembError(f"{name} has {len(text):,} characters, over the limit of {limit:,}. {if_long}")
    return text


def _span_in(text: str, span: Any) -> tuple[int, int] | None:
    if span is None:
        return None
    whole = (
        isinstance(span, tuple | list)
        and len(span) == 2
        and all(isinstance(at, int | np.integer) for at in span)
    )
    if not (whole and 0 <= span[0] < span[1] <= len(text)):
        raise DictembError(
            f"The span is {span!r}, and the text has {len(text):,} characters. "
            "Give (start, end), so that text[start:end] is the word."
        )
    return int(span[0]), int(span[1])
