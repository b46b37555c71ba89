"""What a reader is given: the source, its text, and the one way to make senses and entries."""

import logging
from collections.abc import Iterable, Iterator
from functools import cached_property
from typing import Any

from dictemb.dictionaries.cleaning import clean, distinct, looks_like_affix, part_of_speech
from dictemb.dictionaries.entry import Entry, Sense
from dictemb.dictionaries.io import encodings, streams
from dictemb.dictionaries.report import Report
from dictemb.dictionaries.source import Source, option
from dictemb.errors import DictembError

log = logging.getLogger(__name__)


class Reading:
    def __init__(self, source: Source, report: Report) -> None:
        self.source, self.report, self.path = source, report, source.path
        self.language = source.language
        self.definition_language = source.definition_language or source.language
        self.lacking = "a definition"  # what a skipped sense is said to lack
        self.passes = 0  # some readers go through the text twice, and only one pass may report

    @cached_property
    def encoding(self) -> str:
        return encodings.encoding_of(self.path, self.source.encoding)

    @cached_property
    def head(self) -> str:
        """The start of the text, to recognise it by."""
        text = streams.head(self.path).decode(self.encoding, "replace").lstrip("\ufeff")
        return text.replace("\r\n", "\n").replace("\r", "\n")

    def lines(self, strict: bool = True) -> Iterator[str]:
        return encodings.lines(self.path, self._begin_pass(), strict=strict)

    def blocks(self) -> Iterator[str]:
        return encodings.blocks(self.path, self._begin_pass())

    def note(self, choice: str) -> None:
        """Tell the user of a choice made on their behalf."""
        if choice not in self.report.notes:
            self.report.notes.append(choice)
            log.info("%s: %s", self.path.name, choice)

    def file_says(self, language: str | None, definition_language: str | None = None) -> None:
        """Take the languages that the file states, where the user has stated none."""
        self.language = self.source.language or language
        self.definition_language = self.source.definition_language or definition_language or self.language

    def error(self, line: int | None, message: str) -> DictembError:
        return DictembError(f"{self.path}{f', line {line}' if line else ''}: {message}")

    def sense(
        self,
        definition: str,
        *,
        examples: Iterable[str] = (),
        tags: Iterable[str] = (),
        synonyms: Iterable[str] = (),
        antonyms: Iterable[str] = (),
        hypernyms: Iterable[str] = (),
        pos: str | None = None,
        **others: Any,
    ) -> Sense:
        return Sense(
            clean(definition),
            distinct(examples),
            distinct(tags),
            part_of_speech(pos) if pos else None,
            synonyms=distinct(synonyms),
            antonyms=distinct(antonyms),
            hypernyms=distinct(hypernyms),
            source=self.source.name,
            language=self.definition_language,
            **others,
        )

    def entry(
        self,
        line: int | None,
        word: str,
        senses: list[Sense],
        forms: Iterable[str] = (),
        affix: bool | None = None,
    ) -> Iterator[Entry]:
        """Yield the entry, or report why there is none. `affix` is None if the file does not say."""
        word = clean(word)
        defined = tuple([sense for sense in senses if sense.definition])
        if not word:
            self.report.skip("record without a headword", line)
        elif not self.source.affixes and (looks_like_affix(word) if affix is None else affix):
            self.report.skip("affix, left out as asked", line)
        elif not defined:
            self.report.skip(f"entry without {self.lacking}", line)
        else:
            for _ in range(len(senses) - len(defined)):
                self.report.skip(f"sense without {self.lacking}", line)
            others = tuple([form for form in distinct(forms) if form != word]) if forms else ()
            yield Entry(word, defined, self.language, others)

    def _begin_pass(self) -> str:
        self.passes += 1
        self.report.encoding = self.encoding
        if not self.source.encoding and not self.encoding.startswith("utf"):
            self.note(f"Read as {self.encoding}. If letters look wrong, set {option('encoding', 'NAME')}.")
        return self.encoding
