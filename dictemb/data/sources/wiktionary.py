"""Wiktionary, as wiktextract writes it."""

from collections.abc import Iterable, Iterator
from dataclasses import replace

from dictemb.data.sources.base import Dictionary
from dictemb.dictionaries.entry import Entry

# wiktextract adds these itself. They are no editor's labels, and `Sense.base` says the same.
POINTER_TAGS = ("form-of", "alt-of")


class WiktionaryDictionary(Dictionary):
    licence = "CC BY-SA, by Wiktionary's contributors"

    @property
    def selection(self) -> object:
        return ["wiktionary", POINTER_TAGS]

    def select(self, entries: Iterable[Entry], notes: list[str]) -> Iterator[Entry]:
        for entry in entries:
            if any(tag in POINTER_TAGS for sense in entry.senses for tag in sense.tags):
                senses = tuple(
                    replace(sense, tags=tuple(tag for tag in sense.tags if tag not in POINTER_TAGS))
                    for sense in entry.senses
                )
                entry = replace(entry, senses=senses)
            yield entry
