"""Several dictionaries, merged by headword."""

from collections.abc import Iterator
from functools import cached_property
from typing import Any

from dictemb.data.sources.base import Dictionary
from dictemb.dictionaries.entry import Entry
from dictemb.errors import DictembError
from dictemb.storage.cache import digest
from dictemb.text.tokens import primary


class MergedDictionary(Dictionary):
    def __init__(self, parts: list[Dictionary], **options: Any) -> None:
        super().__init__(parts[0].source, **options)
        self.parts = parts
        if len(languages := {primary(part.source.language) for part in parts} - {"und"}) > 1:
            raise DictembError(
                f"dictionary.sources mixes the languages {', '.join(sorted(languages))}. "
                "Only dictionaries of one language can be merged."
            )

    @cached_property
    def key(self) -> str:
        return digest([part.key for part in self.parts])

    def limited(self, notes: list[str]) -> Iterator[Entry]:
        """The limit is each part's, or the first part would use it up."""
        return self.entries(notes)

    def entries(self, notes: list[str]) -> Iterator[Entry]:
        for part in self.parts:
            yield from part.limited(notes)

    def provenance(self, notes: list[str]) -> list[dict[str, Any]]:
        return [source for part in self.parts for source in part.provenance(notes)]
