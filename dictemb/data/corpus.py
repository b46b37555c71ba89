"""A dictionary, tokenised once and mapped from disk."""

import json
from collections.abc import Iterable, Iterator
from functools import cached_property
from itertools import compress
from pathlib import Path
from typing import Any

import numpy as np

from dictemb.data.ragged import Ints, Ragged, open_array
from dictemb.dictionaries.entry import Entry, from_record
from dictemb.dictionaries.languages import Languages
from dictemb.text.tokens import Tokenizer
from dictemb.vectors import distinct

# Folded text has no capitals, so these cannot clash with a word.
SPECIAL_TOKENS = ("UNK", "SEP", "MASK")
UNK, SEP, MASK = range(3)
# Marks a headword's token in a bilingual dictionary, where a gloss word spelled the same is unrelated.
FOREIGN = "HEADWORD:"
NO_HEADWORD = "\0"  # starts the placeholder headwords of running text
NO_VOTES = np.iinfo(np.int64).min

SENSE_LISTS = ("definitions", "examples", "masked_examples", "tag_text", "tags", "authors")
SENSE_VALUES = ("sense_rank", "sense_pos", "sense_source", "sense_hash")
HEADWORD_VALUES = ("headword_tokens", "sense_counts", "votes")


class Corpus:
    """A row is a headword's place in `words`. Senses are numbered in the order of `entries()`."""

    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self.key = folder.name  # names the content and the settings
        about = self._json("about")
        self.language: str | None = about["language"]
        self.definition_language: str | None = about["definition_language"]
        self.phrases: bool = about["phrases"]
        self.max_tokens: int = about["max_tokens"]
        self.notes: list[str] = about["notes"]  # what was skipped, and why
        self.gloss_languages: dict[str, int] = about.get("gloss_languages", {})  # senses in each
        self.words: list[str] = self._json("words")
        self.tokens: list[str] = self._json("tokens")
        self.names: dict[str, list[str]] = self._json("names")  # of tags, authors, pos and sources

        # A row for each headword.
        self.joined = Ragged.open(folder, "joined")  # what the encoder reads: mixed senses with SEP, cut
        self.headword_tokens = self._array("headword_tokens")
        self.votes = self._array("votes")  # summed over senses, or NO_VOTES
        self.sense_offsets = np.concatenate([[0], np.cumsum(self._array("sense_counts"))])

        # A row for each sense.
        self.definitions = Ragged.open(folder, "definitions")
        self.examples = Ragged.open(folder, "examples")  # each example ends with SEP
        self.masked_examples = Ragged.open(folder, "masked_examples")  # with MASK, without SEP
        self.tag_text = Ragged.open(folder, "tag_text")  # the tags as tokens
        self.tags = Ragged.open(folder, "tags")
        self.authors = Ragged.open(folder, "authors")
        self.sense_rank = self._array("sense_rank")  # within its source and part of speech, from 0
        self.sense_pos = self._array("sense_pos")
        self.sense_source = self._array("sense_source")
        self.sense_hash = self._array("sense_hash")  # equal where the definition's text is

    def __len__(self) -> int:
        return len(self.words)

    def entries(self, wanted: Iterable[bool] | None = None) -> Iterator[Entry]:
        """Stream the entries, one for each of `words`, or for each that is `wanted`."""
        with (self.folder / "entries.jsonl").open("rb") as lines:
            for line in lines if wanted is None else compress(lines, wanted):
                yield from_record(json.loads(line))

    def bases(self) -> list[tuple[int, str]]:
        """The senses that only point at another word, each with that word."""
        return self._json("bases")

    def by_headword(self, senses: Ragged) -> Ragged:
        return senses.grouped(self.sense_offsets)

    @property
    def bilingual(self) -> bool:
        return Languages(self.language, self.definition_language).bilingual

    @property
    def defined(self) -> int:
        """How many headwords have a sense: all, unless whole entries are held out."""
        return int(np.count_nonzero(np.diff(self.sense_offsets)))

    @property
    def sense_owners(self) -> Ints:
        """For each sense, its headword's row."""
        return np.repeat(np.arange(len(self)), np.diff(self.sense_offsets))

    @cached_property
    def tokenizer(self) -> Tokenizer:
        return Tokenizer(self.definition_language, self.words if self.phrases else ())

    @cached_property
    def token_ids(self) -> dict[str, int]:
        return {token: number for number, token in enumerate(self.tokens)}

    @cached_property
    def counts(self) -> Ints:
        """How often each token occurs in definitions and examples; 0 for the special tokens."""
        counts = self.definitions.counts(len(self.tokens)) + self.examples.counts(len(self.tokens))
        counts[: len(SPECIAL_TOKENS)] = 0
        return counts

    @cached_property
    def entry_counts(self) -> Ints:
        """For each token, the number of entries whose definitions or examples use it."""
        size = len(self.tokens)
        counts = np.zeros(size, np.int64)
        texts = self.by_headword(self.definitions), self.by_headword(self.examples)
        for rows in np.array_split(np.arange(len(self)), 1 + int(self.counts.sum()) // 2_000_000):
            parts = [text.take(rows) for text in texts]
            uses = distinct(np.concatenate([part.owners * size + part.values for part in parts]))
            counts += np.bincount(uses % size, minlength=size)
        return counts

    def other_words(self, tokens: Ints) -> Ints:
        """Those of `tokens` that a model lists after the headwords: the words without an entry."""
        if self.bilingual:
            return tokens[:0]
        return tokens[(tokens >= len(SPECIAL_TOKENS)) & ~np.isin(tokens, self.headword_tokens)]

    def _json(self, name: str) -> Any:
        return json.loads((self.folder / f"{name}.json").read_bytes())

    def _array(self, name: str) -> Ints:
        return open_array(self.folder / name, "q")


def most_frequent(counts: Ints, size: int) -> Ints:
    """The ids of up to `size` items that occur, commonest first."""
    return np.argsort(-counts, kind="stable")[: min(size, np.count_nonzero(counts))]
