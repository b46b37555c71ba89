"""Finds the senses that are explained by a typed text itself: a gloss, a reversal or a scientific name.

The static site repeats it in JavaScript.
"""

import re
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple
from unicodedata import normalize

import numpy as np
from numpy.typing import NDArray

from dictemb.dictionaries.entry import Sense
from dictemb.lexicon.store.glosses import Glosses
from dictemb.lexicon.store.index import SenseIndex
from dictemb.lexicon.store.model import Stored
from dictemb.text.folding import fold, plain, unaccented
from dictemb.text.lemmas import is_word, lemma
from dictemb.text.tokens import primary, split

MAX_WORDS = 12  # of a text that can be a gloss
MAX_MEANT = 20
MAX_READ = 400  # senses, the shortest first, for a word that very many use
MAX_ENDING = 2
# The words that a gloss may or may not open with.
OPENERS = {
    "en": ["to", "a", "an", "the"],
    "pt": ["o", "a", "os", "as", "um", "uma"],
    "es": ["el", "la", "los", "las", "un", "una"],
    "fr": ["le", "la", "l", "les", "un", "une"],
    "de": ["der", "die", "das", "ein", "eine"],
}
BRACKETS = r"[(\[（][^()\[\]（）]*[)\]）]"
SEPARATORS = r"[,;/،؛、，；]"
_WORD = re.compile(r"(?<![\w\u0300-\u036f])[^\W\d_]+(?![\w\u0300-\u036f])")

EXACT, UNACCENTED, INFLECTED = range(3)


class Place(NamedTuple):
    row: int
    sense: int  # its place in the entry


@dataclass(frozen=True)
class Wording:
    meant: tuple[Place, ...] = ()  # the senses of which the text is a whole gloss, the likeliest first
    used: bool = False  # whether it is at least a part of one


class _Word(NamedTuple):
    """By the grades of a match."""

    exact: str
    unaccented: str
    lemma: str


class Wordings:
    def __init__(self, stored: Stored) -> None:
        self._stored, self._bilingual = stored, stored.about.bilingual
        self._language = primary(stored.about.text_language)

    @cached_property
    def languages(self) -> list[str]:
        return list(dict.fromkeys([self._language, *self._stored.glosses.languages]))

    def find(self, text: str) -> Wording:
        if not (self._bilingual or self._stored.glosses.terms):
            return Wording()
        if not 0 < len(typed := split(text, None)) <= MAX_WORDS:
            return Wording()
        asked = {
            language: self._words(split(text, language), language, typed=True) for language in self.languages
        }
        found, used = [], False
        offsets, ranks = self._stored.sense_offsets, self._stored.index.ranks
        for number in self._candidates(asked).tolist():
            row = int(np.searchsorted(offsets, number, side="right")) - 1
            place = Place(row, number - int(offsets[row]))
            for language, wording in self.wordings(self._stored.entry(row).senses[place.sense]):
                wanted = asked.get(language) or self._words(typed, language, typed=True)
                used = used or _holds(self._words(split(wording, language), language), wanted)
                for at, piece in enumerate(re.split(SEPARATORS, re.sub(BRACKETS, " ", wording))):
                    grade = _grade(self._words(split(piece, language), language), wanted, language)
                    if grade is not None:
                        found.append((grade, at > 0, int(ranks[number]), len(wording), place))
        # Whoever types no accents may mean a word with them too. Otherwise a looser match is a last resort.
        loosest = min((grade for grade, *_ in found), default=EXACT)
        if all(plain(word) == unaccented(word) for word in typed):
            loosest = max(loosest, UNACCENTED)
        meant = dict.fromkeys(each[-1] for each in sorted(found) if each[0] <= loosest)
        return Wording(tuple(meant)[:MAX_MEANT], used or bool(meant))

    def wordings(self, sense: Sense) -> Iterator[tuple[str, str]]:
        """With their languages. In a monolingual dictionary, the definition is no other name of the word."""
        if self._bilingual:
            yield primary(sense.language or self._language), sense.definition
        for language, text in (*sense.glosses, *sense.reversals):
            if text != sense.definition:
                yield primary(language), text
        if sense.scientific_name:
            yield primary(None), sense.scientific_name

    def respelled(self, text: str) -> str:
        """With the accents that the dictionary's own texts give to its words: `mão` for `mao`."""
        return _WORD.sub(lambda match: self._accented(fold(match[0])) or match[0], normalize("NFC", text))

    def accents(self) -> dict[str, str]:
        """For the site: each spelling that `respelled` changes, but for inflections."""
        return {key: word for key in self._with_accents if (word := self._listed_accents(key))}

    def _accented(self, word: str) -> str | None:
        if found := self._listed_accents(word):
            return found
        for cut in range(1, 1 + MAX_ENDING):
            if (stem := self._listed_accents(word[:-cut])) and not self._is_known(word):
                form = stem + word[-cut:]
                if any(is_word(form, each) and lemma(form, each) == stem for each in self.languages):
                    return form
        return None

    def _listed_accents(self, word: str) -> str | None:
        """The English "ate" stays, though it is also how the Portuguese "até" is typed."""
        if word not in self._with_accents or self._is_known(word):
            return None
        found = self._with_accents[word]
        is_another = any(is_word(word, each) and not is_word(found, each) for each in self.languages)
        return None if is_another and len(self.languages) > 1 else found

    def _is_known(self, word: str) -> bool:
        """As a word of the texts, or as a monolingual dictionary's headword."""
        return word in self._terms or (not self._bilingual and self._stored.vocabulary.row(word) is not None)

    @cached_property
    def _terms(self) -> set[str]:
        return {*self._stored.index.terms, *self._stored.glosses.terms}

    @cached_property
    def _with_accents(self) -> dict[str, str]:
        """The commonest word of the texts for each spelling without accents."""
        found = []
        for part in (self._stored.index, self._stored.glosses):
            counts = np.bincount(part.term_ids, minlength=len(part.terms))
            found += [(counts[at], term) for at, term in enumerate(part.terms) if not term.isascii()]
        return {key: term for _, term in sorted(found) if (key := unaccented(term)) != plain(term)}

    def _words(self, tokens: list[str], language: str, typed: bool = False) -> list[_Word]:
        bases = (lemma((typed and self._accented(token)) or token, language) for token in tokens)
        return [
            _Word(plain(token), unaccented(token), unaccented(base))
            for token, base in zip(tokens, bases, strict=True)
        ]

    def _candidates(self, asked: dict[str, list[_Word]]) -> NDArray:
        """The numbers of the senses that use the text's last word. Its first may be a mere opener."""
        keys = {key for words in asked.values() for word in words[-1:] for key in word[UNACCENTED:]}
        senses, sizes = [], []
        for part, owners, table in self._parts:
            tokens = np.flatnonzero(np.isin(part.term_ids, [at for key in keys for at in table.get(key, ())]))
            texts = np.searchsorted(part.term_offsets, tokens, side="right") - 1
            senses.append(texts if owners is None else owners[texts])
            sizes.append(part.term_offsets[texts + 1] - part.term_offsets[texts])
        size, least = np.concatenate(sizes), min(map(len, asked.values())) - 1
        order = np.argsort(size + MAX_WORDS * (size < least), kind="stable")
        return np.unique(np.concatenate(senses)[order[:MAX_READ]])

    @cached_property
    def _parts(self) -> list[tuple[SenseIndex | Glosses, NDArray | None, dict[str, list[int]]]]:
        """Each index of texts, with the texts' senses, and its terms by their spellings and lemmas."""
        glosses = self._stored.glosses
        parts: list[tuple[SenseIndex | Glosses, NDArray | None]] = [(glosses, glosses.senses)]
        parts += [(self._stored.index, None)] * self._bilingual
        return [(part, owners, _by_spelling(part.terms, part.lemmas)) for part, owners in parts]


def _by_spelling(terms: list[str], lemmas: list[str]) -> dict[str, list[int]]:
    table = defaultdict(list)
    for at, spellings in enumerate(zip(terms, lemmas, strict=True)):
        for key in filter(None, spellings):
            table[unaccented(key)].append(at)
    return table


def _match(words: list[_Word], wanted: list[_Word]) -> int | None:
    """The grade of the word that matches worst."""
    if len(words) != len(wanted):
        return None
    worst = EXACT
    for word, other in zip(words, wanted, strict=True):
        if word.unaccented == other.unaccented:
            worst = max(worst, EXACT if word.exact == other.exact else UNACCENTED)
        elif {word.unaccented, word.lemma}.isdisjoint((other.unaccented, other.lemma)):
            return None
        else:
            worst = INFLECTED
    return worst


def _grade(words: list[_Word], wanted: list[_Word], language: str) -> int | None:
    def opened(some: list[_Word]) -> list[_Word]:
        return some[1:] if len(some) > 1 and some[0].exact in OPENERS.get(language, ()) else some

    return _match(opened(words), opened(wanted))


def _holds(words: list[_Word], wanted: list[_Word]) -> bool:
    return any(_match(words[at : at + len(wanted)], wanted) is not None for at in range(len(words)))
