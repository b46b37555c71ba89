"""Where the texts use the dictionary's entries, in any inflection."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from dictemb.dictionaries.cleaning import looks_like_affix
from dictemb.dictionaries.entry import Entry
from dictemb.editing.checks.context import CheckContext
from dictemb.editing.shared_words import spellings
from dictemb.editing.texts.affixes import Affixes
from dictemb.editing.texts.corpus import Corpus, Gap, words_of
from dictemb.text.lemmas import is_word

LONGEST = 32  # words in a name, or characters in a script without spaces
_HOMOGRAPH = re.compile(r"(?<=[^\W\d])[¹²³⁴⁵⁶⁷⁸⁹₁-₉]$")


class Use(NamedTuple):
    at: int  # its first word in the corpus
    length: int
    name: str  # the headword or form, as the dictionary writes it


@dataclass(slots=True)
class _Node:
    following: "dict[str, _Node]" = field(default_factory=dict)
    names: list[tuple[int, str]] = field(default_factory=list)  # that end here, with their entries


class Uses:
    def __init__(self, corpus: Corpus, entries: Sequence[Entry]) -> None:
        self.corpus = corpus
        self.of_entry: list[list[Use]] = [[] for _ in entries]  # in prose, and not as a part of a longer term
        self.within_terms: set[int] = set()  # the entries that are used as such a part, or as an affix
        self.in_code: set[int] = set()
        self._lengths = np.zeros(len(corpus), np.int8)  # of the longest name that starts at each word
        self._ends = np.zeros(len(corpus), np.int64)  # a bit for the length of each such name
        self._root, self._affixes = _Node(), Affixes(entries, corpus.key)
        for number, entry in enumerate(entries):
            for name in _names(entry):
                self._add(number, name)
        self._keys = [
            self._keys_of(word, base) for word, base in zip(corpus.spellings, corpus.bases, strict=True)
        ]
        self._find()

    @classmethod
    def of(cls, checked: CheckContext) -> "Uses":
        return cls(checked.once(Corpus.of), checked.senses.entries)

    @property
    def reach(self) -> NDArray[np.intp]:
        """For each word of the corpus, where the uses end that it is in. That is its own place if in none."""
        return np.maximum.accumulate(np.arange(len(self._lengths)) + self._lengths)

    @property
    def is_explained(self) -> NDArray[np.bool_]:
        """For each word of the corpus, whether it is within a use."""
        return self.reach > np.arange(len(self._lengths))

    def are_names(self, places: NDArray[np.intp], length: int) -> NDArray[np.bool_]:
        """Whether so many words, from each of these places on, are a name of an entry."""
        return self._ends[places] >> length & 1 > 0

    def _add(self, entry: int, name: str) -> None:
        words = words_of(name)[1]
        if not 0 < len(words) <= LONGEST or looks_like_affix(name):
            return
        keys = [*map(self.corpus.key, words)]
        # `Containers` is used as `container`, and `byte code` as `bytecode`.
        singular = [*keys[:-1], self.corpus.base(words[-1])] if self.corpus.language == "en" else keys
        for path in {tuple(keys), tuple(singular), ("".join(keys),)}:
            node = self._root
            for key in path:
                node = node.following.setdefault(key, _Node())
            node.names.append((entry, name))

    def _keys_of(self, word: str, base: str) -> tuple[str, ...]:
        key = self.corpus.key(word)
        keys = dict.fromkeys((key, base, key if word.isupper() else self.corpus.lemma(key)))
        if self._root.following.keys().isdisjoint(keys) and (
            found := self._affixes.parsed(key, self._is_stem)
        ):
            self.within_terms.update(found[1])
            keys[found[0]] = None
        return tuple(keys)

    def _is_stem(self, key: str) -> bool:
        return key in self._root.following and bool(self._root.following[key].names)

    def _find(self) -> None:
        corpus, first = self.corpus, self._root.following.keys()
        opens = np.array([not first.isdisjoint(keys) for keys in self._keys], bool)
        words, gaps, is_prose = corpus.words.tolist(), corpus.gaps.tolist(), corpus.is_prose.tolist()
        covered = 0
        for at in np.flatnonzero(opens[corpus.words]).tolist():
            found = [each for each in self._starting(at, words, gaps) if self._fits(at, *each[1:])]
            longest = max((length for _, length, _ in found), default=0)
            for entry, (length, name) in {each[0]: each[1:] for each in found}.items():
                if not is_prose[at]:
                    self.in_code.add(entry)
                elif length < longest or at + length <= covered:
                    self.within_terms.add(entry)
                else:
                    self.of_entry[entry].append(Use(at, length, name))
            self._ends[at] = sum({1 << length for _, length, _ in found})
            self._lengths[at], covered = longest, max(covered, at + longest)

    def _starting(self, at: int, words: list[int], gaps: list[int]) -> Iterator[tuple[int, int, str]]:
        """Each entry, length and name that starts at this word, the shortest first."""
        nodes, end = [self._root], at
        while nodes and end < len(words) and (end == at or gaps[end] < Gap.STOP):
            keys = self._keys[words[end]]
            nodes = [node.following[key] for node in nodes for key in keys if key in node.following]
            end += 1
            yield from ((entry, end - at, name) for node in nodes for entry, name in node.names)

    def _fits(self, at: int, length: int, name: str) -> bool:
        """`IT` is not `it`, and no term runs across a comma that it does not have."""
        corpus = self.corpus
        if length > 1:
            return corpus.gaps[at + 1 : at + length].max() <= Gap.SPACE or not name.replace(" ", "").isalnum()
        if not name.isupper() or len(name) > 5 or corpus.spellings[corpus.words[at]].startswith(name):
            return True
        return len(name) > 2 and not is_word(name.lower(), corpus.language)


def _names(entry: Entry) -> set[str]:
    return {_HOMOGRAPH.sub("", name) for each in (entry.word, *entry.forms) for name in spellings(each)}
