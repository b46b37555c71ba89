"""An owner's dictionary: a file, or entries that were taken from one."""

from collections.abc import Iterable, Sequence
from functools import cached_property
from pathlib import Path
from typing import Any

from dictemb.data.sources.base import Dictionary
from dictemb.dictionaries.entry import Entry, to_record
from dictemb.dictionaries.source import Source, fingerprint
from dictemb.errors import DictembError
from dictemb.storage.cache import digest
from dictemb.text.guessing import with_languages


class OwnDictionary(Dictionary):
    """A user's file, which need not state its language."""

    def __init__(self, source: Source, like: Entry | None = None) -> None:
        """`like` is as in `with_languages`."""
        super().__init__(source, phrases=True)
        self._like = like

    @property
    def selection(self) -> object:
        return "languages guessed"

    def select(self, entries: Iterable[Entry], notes: list[str]) -> Iterable[Entry]:
        before = self.fingerprint
        yield from with_languages(entries, notes, self._like)
        # Otherwise the cache would give this text for the file as it was, if the edit were undone.
        if fingerprint(self.source) != before:
            raise DictembError(f"{self.source.path} was saved while it was being read. Try again.")


class ListedDictionary(Dictionary):
    """Entries that are at hand, such as a dictionary's public part. `sources` says where they came from."""

    def __init__(self, entries: Sequence[Entry], sources: list[dict[str, Any]]) -> None:
        super().__init__(Source(Path()), phrases=True)
        self._entries, self._sources = entries, sources

    @cached_property
    def key(self) -> str:
        return digest([digest(to_record(entry)) for entry in self._entries])

    def entries(self, notes: list[str]) -> Iterable[Entry]:
        return self._entries

    def provenance(self, notes: list[str]) -> list[dict[str, Any]]:
        return self._sources
