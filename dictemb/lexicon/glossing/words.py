"""Finds a dictionary's headwords in running text: phrases first, and in any inflection."""

import re
from collections.abc import Iterator
from functools import cached_property, lru_cache
from typing import NamedTuple

from dictemb.lexicon.spellings import Spellings
from dictemb.lexicon.store.model import Stored
from dictemb.text.folding import APOSTROPHES, fold, plain
from dictemb.text.lemmas import has_lemmas, lemma
from dictemb.text.names import has_names, names
from dictemb.text.tokens import MAX_UNSPACED_UNITS, spans, split

MIN_STEM = 3
MAX_PREFIXES, MAX_SUFFIXES = 3, 2
SHORT = 4  # letters, up to which a word in small letters is not read as an abbreviation
_JOINED = re.compile(rf"(?:[^\S\n]*\n?[^\S\n]*|[-‐‑/.&{APOSTROPHES}]|[{APOSTROPHES}]\s)")
_SYMBOLS = re.compile(rf"\+\+|[+#{APOSTROPHES}]")
_LEAD = re.compile(rf"(?<!\w)[.{APOSTROPHES}]")

Rows = tuple[int, ...]


class Word(NamedTuple):
    start: int
    end: int
    rows: Rows  # the headwords that it may be; none if it has no entry


class WordFinder:
    def __init__(self, stored: Stored, spellings: Spellings) -> None:
        self._vocabulary, self._spellings, self._entry = stored.vocabulary, spellings, stored.entry
        self._language, self._points = stored.about.language, stored.points
        # A passage's words are asked for again, as each other's neighbours.
        self.words = lru_cache(1 << 7)(self._words)
        self.rows = lru_cache(1 << 16)(self._rows)
        self._phrase_units = lru_cache(1 << 16)(self._longest_from)

    def _words(self, text: str) -> list[Word]:
        """Every word of the text, in order and without overlap."""
        units, found, at = spans(text), [], 0
        while at < len(units):
            known = (each for each in self._candidates(text, units, at) if each[0].rows)
            word, size = next(known, (Word(*units[at], ()), 1))
            found.append(word)
            at += size
        return found

    def find(self, text: str, headword: str, rows: Rows, others: Rows = ()) -> tuple[int, int] | None:
        """Where the text has one of `rows`, or else one of `others`, or else a word much like `headword`."""
        units = spans(text)
        readings = [
            word for at in range(len(units)) for word, _ in self._candidates(text, units, at) if word.rows
        ]
        for wanted in (set(rows), set(others)):
            if found := next((word for word in readings if not wanted.isdisjoint(word.rows)), None):
                return found.start, found.end
        from rapidfuzz.distance import LCSseq

        key = plain(fold(headword, self._language)).strip("-=")

        def shared(unit: tuple[int, int]) -> float:
            own = plain(fold(text[slice(*unit)], self._language))
            return LCSseq.similarity(own, key) - 0.1 * abs(len(own) - len(key))

        likest = max(units, key=shared, default=None)
        return likest if likest and shared(likest) >= max(MIN_STEM - 0.5, 0.6 * len(key)) else None

    def _candidates(self, text: str, units: list[tuple[int, int]], at: int) -> Iterator[tuple[Word, int]]:
        """The readings that start at a unit, each with its number of units. The longest is first."""
        start, size = units[at][0], 1
        longest = min(self._phrase_units(text[slice(*units[at])]), len(units) - at)
        while size < longest and _JOINED.fullmatch(text, units[at + size - 1][1], units[at + size][0]):
            size += 1
        for length in range(size, 0, -1):
            end = units[at + length - 1][1]
            # `C++`, `.NET` and `'ika` are other words than their letters.
            lead = start - bool(start and _LEAD.match(text, start - 1))
            tail = symbols.end() if (symbols := _SYMBOLS.match(text, end)) else end
            for span in (
                dict.fromkeys([(lead, tail), (lead, end), (start, tail)]) if tail - lead > end - start else ()
            ):
                if span != (start, end) and (rows := self._spellings.named(text[slice(*span)])):
                    yield Word(*span, tuple(rows)), length
            yield Word(start, end, self.rows(" ".join(text[start:end].split()))), length

    def _rows(self, written: str) -> Rows:
        """`saw` is its own entry and that of `see`, and the text must choose."""
        key = fold(written, self._language)
        first, space, rest = key.partition(" ")
        base = lemma(first, self._language) + space + rest
        rows = [row for each in dict.fromkeys((written, key, base)) for row in self._resolved(each)]
        rows += self._spellings.forms.get(plain(key), [])
        words = self._vocabulary.words
        if len(key) <= SHORT and written.islower():
            rows = [row for row in rows if written.upper() not in re.findall(r"\w\w+", words[row])]
        if space:  # A look-up reads `a head` as `ahead`, which a text does not mean.
            rows = [row for row in rows if plain(self._vocabulary.keys[row]) not in _run_together(key, base)]
        rows += [base for row in rows for base in self._bases(row)]
        return tuple(dict.fromkeys(rows or self._stems(key)))

    def _resolved(self, written: str) -> list[int]:
        found = self._spellings.resolve(written)
        if not found or found.row is None or found.row >= len(self._vocabulary.headwords):
            return []
        return [found.row, *found.others]

    def _bases(self, row: int) -> list[int]:
        """The words that its senses point at, as "past tense of see" does."""
        senses = self._entry(row).senses if self._points(row).any() else ()
        bases = dict.fromkeys(sense.base for sense in senses if sense.base)
        return [found for base in bases for found in self._resolved(base)[:1]]

    def _stems(self, key: str) -> list[int]:
        """For a language without a lemmatiser: the longest headword that the listed affixes leave."""
        if has_lemmas(self._language) or " " in key:
            return []
        prefixes, suffixes = self._affixes
        stems = {key}
        for _ in range(MAX_PREFIXES):
            stems |= {stem[cut:] for stem in stems for cut in range(1, len(stem)) if stem[:cut] in prefixes}
        for _ in range(MAX_SUFFIXES):
            stems |= {stem[:cut] for stem in stems for cut in range(1, len(stem)) if stem[cut:] in suffixes}
        for stem in sorted(stems, key=lambda each: (-len(each), each)):
            spelled = (stem, f"-{stem}", f"{stem}-") if len(stem) >= MIN_STEM else ()
            if rows := [row for each in spelled for row in self._spellings.named(each)]:
                return rows
        return []

    def _longest_from(self, unit: str) -> int:
        key = plain(fold(unit, self._language))
        return max(self._longest.get(each, 1) for each in (key, plain(lemma(key, self._language))))

    @cached_property
    def _affixes(self) -> tuple[set[str], set[str]]:
        keys = self._vocabulary.keys[: len(self._vocabulary.headwords)]
        prefixes = {key.strip("-=") for key in keys if key.endswith(("-", "="))}
        return prefixes, {key.strip("-=") for key in keys if key.startswith(("-", "="))}

    @cached_property
    def _longest(self) -> dict[str, int]:
        """By its first unit, the most units that a name has."""
        longest: dict[str, int] = {}
        for word in (*self._vocabulary.headwords, *self._spellings.forms):
            if word.isascii() and word.isalnum():
                continue
            for name in (word, *names(word).sure) if has_names(word) else (word,):
                units = split(plain(fold(name, self._language)), None)
                if 1 < len(units) <= MAX_UNSPACED_UNITS and len(units) > longest.get(units[0], 1):
                    longest[units[0]] = len(units)
        return longest


def _run_together(*phrases: str) -> set[str]:
    return {plain(phrase).replace(" ", "") for phrase in phrases}
