"""All the words of the owner's texts, as arrays."""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from enum import IntEnum
from functools import cache, cached_property

import numpy as np
from numpy.typing import NDArray

from dictemb.dictionaries.detection import detect
from dictemb.dictionaries.languages import short_code
from dictemb.editing.checks.context import CheckContext
from dictemb.editing.texts.prose import Look, Text, texts_in
from dictemb.text.folding import fold, plain
from dictemb.text.lemmas import has_lemmas, is_word, lemma
from dictemb.text.tokens import spans

Numbers = NDArray[np.int32]
# Of a word that the lemmatiser does not list, such as `docstrings`. Not `https` or `ldaps`.
_PLURAL = re.compile(r"[a-z]{4,}[^isuf]s")


class Gap(IntEnum):
    """What stands before a word."""

    NOTHING = 0  # as in a script without spaces
    HYPHEN = 1  # or the mark in `TCP/IP`, `Node.js` and `don't`
    SPACE = 2
    BRACKET = 3  # that opens
    COMMA = 4  # or any other mark within a sentence
    STOP = 5


@cache
def _gap(text: str) -> int:
    if len(text) < 2 and text in "-‐‑/._'’ ":
        return Gap.SPACE if text == " " else Gap.HYPHEN if text else Gap.NOTHING
    if any(mark in text for mark in "\n!?。！？।") or ". " in text or ": " in text:
        return Gap.STOP
    return Gap.BRACKET if text in (" (", "（") else Gap.SPACE if text.isspace() else Gap.COMMA


def words_of(text: str) -> tuple[list[int], list[str], list[int]]:
    """Where each word starts, its letters, and the gap before it. `C++` and `C#` keep their signs."""
    starts, words, gaps, end = [], [], [], 0
    for start, stop in spans(text):
        gaps.append(_gap(text[end : min(start, end + 6)]) if end else Gap.STOP)
        if text[stop : stop + 1] in "+#" and not text[stop + 1 : stop + 2].isalnum():
            stop += 2 if text[stop : stop + 2] == "++" else text[stop : stop + 1] == "#"
        starts.append(start)
        words.append(text[start:stop])
        end = stop
    return starts, words, gaps


@dataclass(frozen=True)
class Sentence:
    text: str
    span: tuple[int, int]  # of the word in question
    file: str
    line: int


class Corpus:
    """Each array has an item for each word of the texts, in order."""

    def __init__(self, texts: Iterable[Text], language: str | None) -> None:
        self.texts: list[Text] = []
        numbers: dict[str, int] = {}
        columns: list[list[NDArray]] = [[np.zeros(0, np.int32)] for _ in range(4)]
        for text in texts:
            starts, words, gaps = words_of(text.prose)
            at, looks = np.array(starts, np.int32), np.zeros(len(starts), np.int32)
            bounds = at.searchsorted([each[:2] for each in text.looks]).reshape(-1, 2).tolist()
            for (first, last), (_, _, look) in zip(bounds, text.looks, strict=True):
                looks[first:last] |= int(look)
            ids = np.array([numbers.setdefault(word, len(numbers)) for word in words], np.int32)
            for column, values in zip(columns, (at, ids, np.array(gaps, np.int32), looks), strict=True):
                column.append(values)
            self.texts.append(text)
        self.spellings = list(numbers)  # each distinct word, as it is written
        self.starts, self.words, self.gaps, self.looks = map(np.concatenate, columns)
        sizes = [len(part) for part in columns[0][1:]]
        self.files = np.repeat(np.arange(len(self.texts), dtype=np.int32), sizes)
        self.is_prose = (self.looks & int(Look.CODE)) == 0
        self.language = language or self._guessed_language()

    def __len__(self) -> int:
        return len(self.words)

    @classmethod
    def of(cls, checked: CheckContext) -> "Corpus":
        """The texts are taken to be in the language of the headwords."""
        project, languages = checked.project, checked.senses.languages
        code = short_code(languages.headwords)
        stated = None if code == "und" and not languages.bilingual else code
        return cls(texts_in(project.checking.texts, project.inputs), stated)

    def key(self, word: str) -> str:
        return plain(fold(word, self.language))

    def base(self, word: str) -> str:
        """The word without its inflection. In English that is only the plural: `logging` is not `log`."""
        key = self.key(word)
        if len(word) > 2 and word[-1] == "s" and word[:-1].isupper():
            return key[:-1]
        if self.language != "en":
            return key if word.isupper() else self.lemma(key)
        if not key.endswith("s") or word.isupper() or len(key) < 4:
            return key
        if (found := self.lemma(key)) == key and _PLURAL.fullmatch(key) and not is_word(key, "en"):
            return key[:-1]
        return found if found[:-2] in key else key

    def lemma(self, key: str) -> str:
        return plain(lemma(key, self.language)) if has_lemmas(self.language) and key.isalpha() else key

    @cached_property
    def bases(self) -> list[str]:
        """Of each of `spellings`."""
        return list(map(self.base, self.spellings))

    def written(self, at: int, length: int = 1) -> str:
        start, end = self._offsets(at, length)
        return self.texts[self.files[at]].prose[start:end]

    def sentence(self, at: int, length: int = 1) -> Sentence:
        text, (start, end) = self.texts[self.files[at]], self._offsets(at, length)
        first, last = text.sentence_at(start, end)
        return Sentence(
            text.prose[first:last], (start - first, end - first), str(text.path), text.line_at(start)
        )

    def _offsets(self, at: int, length: int) -> tuple[int, int]:
        last = at + length - 1
        return int(self.starts[at]), int(self.starts[last]) + len(self.spellings[self.words[last]])

    def _guessed_language(self) -> str | None:
        step = max(1, len(self) // 200)
        return detect([self.sentence(at).text for at in range(0, len(self), step)]) if len(self) else None
