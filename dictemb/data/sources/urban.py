"""Urban Dictionary, filtered to its commonly used headwords."""

from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path
from typing import Any, Literal

from pydantic import NonNegativeInt

from dictemb.data.corpus import Corpus
from dictemb.data.sources.base import Dictionary
from dictemb.dictionaries.entry import Entry
from dictemb.dictionaries.io.encodings import encoding_of, lines
from dictemb.dictionaries.source import Source
from dictemb.storage.cache import file_digest
from dictemb.text.tokens import fold


class UrbanDictionary(Dictionary):
    licence = "Urban Dictionary's terms; research use only"

    def __init__(
        self,
        source: Source,
        *,
        min_uses: NonNegativeInt = 5,
        word_list: str | None = None,
        pretrained_on: Literal["part", "full"] = "part",
        pretrain_voted_down: bool = False,
        **options: Any,
    ) -> None:
        super().__init__(source, **options)
        self.min_uses, self.pretrained_on = min_uses, pretrained_on
        self.pretrain_voted_down = pretrain_voted_down
        self.word_list = Path(word_list) if word_list else None

    @property
    def selection(self) -> object:
        return ["urban", self.phrases, file_digest(self.word_list) if self.word_list else self.min_uses]

    def pretraining_corpus(self) -> Corpus:
        return self.unfiltered(self.pretrain_voted_down) if self.pretrained_on == "full" else self.corpus

    def unfiltered(self, voted_down: bool = False) -> Corpus:
        def entries(notes: list[str]) -> Iterator[Entry]:
            # Authors capitalise a headword as they please.
            return (replace(entry, word=fold(entry.word)) for entry in self.read(notes, voted_down))

        return self.prepared([self.fingerprint, "urban", voted_down], entries)

    def entries(self, notes: list[str]) -> Iterator[Entry]:
        full = self.unfiltered()
        if self.word_list:
            listed = {fold(line.strip()) for line in lines(self.word_list, encoding_of(self.word_list))}
            common = [word in listed for word in full.words]
            rule = f"are in {self.word_list.name} (dictionary.word_list)"
        else:
            common = (full.counts[full.headword_tokens] >= self.min_uses).tolist()
            rule = f"are used at least {self.min_uses} times (dictionary.min_uses)"
        notes += [*full.notes, f"Kept the {sum(common):,} of {len(full):,} headwords that {rule}."]
        return full.entries(common)
