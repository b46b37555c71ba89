"""Any dictionary file, as entries and as a corpus."""

import json
from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace
from functools import cached_property
from typing import Annotated, Any

from dictemb.data.corpus import Corpus
from dictemb.data.packer import EntryStream, prepare
from dictemb.dictionaries.entry import Entry
from dictemb.dictionaries.readers import Report, read
from dictemb.dictionaries.source import Source, fingerprint
from dictemb.storage.cache import digest


class _Positive:
    """As pydantic's mark, for a training run's settings. An update has no time to import that."""

    def __get_pydantic_core_schema__(self, kind: type, schema_of: Callable[[type], dict]) -> dict:
        return schema_of(kind) | {"gt": 0}


PositiveInt = Annotated[int, _Positive()]


class Dictionary:
    licence: str | None = None

    def __init__(
        self,
        source: Source,
        *,
        phrases: bool = False,
        max_tokens: PositiveInt = 100,
        vote_weights: bool = False,
        limit: PositiveInt | None = None,
    ) -> None:
        self.source = source
        self.phrases, self.max_tokens, self.vote_weights = phrases, max_tokens, vote_weights
        self.limit = limit
        self.report = Report()  # of the latest reading

    def select(self, entries: Iterable[Entry], notes: list[str]) -> Iterable[Entry]:
        """The dictionary's own filters. Whatever they depend on belongs in `selection`."""
        return entries

    @property
    def selection(self) -> object:
        return None

    def pretraining_corpus(self) -> Corpus:
        return self.corpus

    @cached_property
    def key(self) -> str:
        """A hash of the file's content and of the settings that pick its entries. Stored runs hold it."""
        return digest([self.fingerprint, self.selection, *([self.limit] if self.limit else [])])

    @cached_property
    def fingerprint(self) -> str:
        return fingerprint(self.source)

    @cached_property
    def corpus(self) -> Corpus:
        return self.prepared(self.key, self.limited)

    def prepared(self, key: object, entries: EntryStream) -> Corpus:
        return prepare(key, entries, phrases=self.phrases, max_tokens=self.max_tokens)

    def limited(self, notes: list[str]) -> Iterator[Entry]:
        """`entries`, as far as the first `limit` headwords go."""
        words: set[str] = set()
        for entry in self.entries(notes):
            if self.limit:
                words.add(entry.word)
                if len(words) > self.limit:
                    notes.append(f"Kept the first {self.limit:,} headwords (dictionary.limit), for a trial.")
                    return
            yield entry

    def entries(self, notes: list[str]) -> Iterable[Entry]:
        return self.select(self.read(notes), notes)

    def read(self, notes: list[str], whole: bool = False) -> Iterator[Entry]:
        """The file's entries, less the senses that were voted down unless `whole`."""
        self.report = report = Report()
        voted_down = 0
        for entry in read(self.source, report):
            kept = tuple(sense for sense in entry.senses if whole or (sense.votes or 0) >= 0)
            voted_down += len(entry.senses) - len(kept)
            if kept:
                yield entry if len(kept) == len(entry.senses) else replace(entry, senses=kept)
        notes += [f"{self.source.path.name}: {line}" for line in report.summary()]
        if voted_down:
            notes.append(
                f"{self.source.path.name}: Left out {voted_down:,} senses with more down- than up-votes"
            )
        if report.withheld:
            notes.append(self._withheld_note + json.dumps(report.withheld, ensure_ascii=False))
        if report.licence:
            notes.append(self._licence_note + report.licence)

    def provenance(self, notes: list[str]) -> list[dict[str, Any]]:
        """The notes are cached with the corpus, so they also carry what only reading the file finds out."""

        def noted(start: str) -> str | None:
            return next((note.removeprefix(start) for note in notes if note.startswith(start)), None)

        return [
            {
                "name": self.source.name,
                "file": self.source.path.name,
                "licence": self.source.licence or noted(self._licence_note) or self.licence,
                "hash": self.key,
                "withheld": json.loads(noted(self._withheld_note) or "[]"),
            }
        ]

    @property
    def _licence_note(self) -> str:
        return f"Licence of {self.source.name}: "

    @property
    def _withheld_note(self) -> str:
        return f"Parts of {self.source.name} are withheld from publication in "
