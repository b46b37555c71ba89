"""What a reader is given: the source, its text, and the one way to make senses and entries."""

import logging
from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import fields, replace
from functools import cached_property
from operator import attrgetter
from pathlib import Path
from typing import Any

from dictemb.dictionaries import limits
from dictemb.dictionaries.cleaning import clean, distinct, looks_like_affix, part_of_speech
from dictemb.dictionaries.entry import Entry, Example, Heading, Place, Sense, Translations, Variant
from dictemb.dictionaries.io import encodings, streams
from dictemb.dictionaries.languages import UNNAMED_DEFINITIONS, UNNAMED_HEADWORDS, short_code
from dictemb.dictionaries.report import Report
from dictemb.dictionaries.source import Source, option
from dictemb.errors import DictembError

log = logging.getLogger(__name__)

# `qaa` is what FieldWorks writes for a language that it has no code for.
UNNAMED = (UNNAMED_HEADWORDS, UNNAMED_DEFINITIONS, "qaa")
_NO_HEADING = Heading()
_SENSE_FIELDS = [each.name for each in fields(Sense)]
_SENSE_VALUES, _HEADING_AT = attrgetter(*_SENSE_FIELDS), _SENSE_FIELDS.index("heading")


class Reading:
    def __init__(self, source: Source, report: Report) -> None:
        self.source, self.report, self.path = source, report, source.path
        self.language = source.language
        self.definition_language = source.definition_language or source.language
        self.lacking = "a definition"  # what a skipped sense is said to lack
        # What is being read, where that is a part of a folder, an archive or a workbook.
        self.file: str | None = None
        self.sheet: str | None = None
        self.passes = 0  # some readers go through the text twice, and only one pass may report
        self._meaning_is_chosen = source.definition_language or any(
            (source.columns | source.markers).get(role) for role in ("definition", "gloss")
        )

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

    def beside(self, path: Path) -> "Reading":
        """For a file that belongs to this one."""
        return Reading(replace(self.source, path=path), self.report)

    def note(self, choice: str) -> None:
        """Tell the user of a choice made on their behalf."""
        if choice not in self.report.notes:
            self.report.notes.append(choice)
            log.info("%s: %s", self.path.name, choice)

    def file_says(self, language: str | None, definition_language: str | None = None) -> None:
        """Take the languages that the file states, where the user has stated none."""
        self.language = self.source.language or language
        self.definition_language = self.source.definition_language or definition_language or self.language

    def pick(self, key: str, counts: Counter[str]) -> str | None:
        """Of the tags that the file uses for its headwords or its definitions, the one to read.

        `key` is the option that decides: `language` or `definition_language`. Without it, the commonest wins.
        """
        asked: str | None = getattr(self.source, key)
        tags = [tag for tag, _ in counts.most_common()]
        if not tags:
            return None
        what = "headwords" if key == "language" else "definitions"
        listed = ", ".join(f"{tag} ({count:,})" for tag, count in counts.most_common(20))
        fitting = tags
        if asked:
            fitting = [tag for tag in tags if tag.lower() == asked.lower()]
            fitting += [tag for tag in tags if short_code(tag) == short_code(asked)]
            fitting += [tag for tag in tags if short_code(tag) in UNNAMED]
        if not fitting:
            raise self.error(
                None,
                f"no {what} are in {asked!r}. The file has {listed}. Pick one with {option(key, 'CODE')}.",
            )
        if len(tags) > 1 and not asked:
            self.note(f"The {what} are in {listed}. Read {tags[0]}; for another, set {option(key, 'CODE')}.")
        if len(tags) > 1 and key != "language":
            self.lacking = f"a definition in {fitting[0]}"
        return fitting[0]

    def place(self, line: int | None) -> Place:
        return Place(line, self.file, self.sheet)

    def error(self, line: int | None, message: str) -> DictembError:
        return DictembError(f"{self.path}{f', line {line}' if line else ''}: {message}")

    def sense(
        self,
        definition: str,
        *,
        examples: Iterable[str | Example] = (),
        tags: Iterable[str] = (),
        synonyms: Iterable[str] = (),
        antonyms: Iterable[str] = (),
        hypernyms: Iterable[str] = (),
        references: Iterable[str] = (),
        glosses: Iterable[tuple[str, str]] = (),
        reversals: Iterable[tuple[str, str]] = (),
        labels: Iterable[str] = (),
        pos: str | None = None,
        **others: Any,
    ) -> Sense:
        """`glosses` are (language tag, text) pairs, with those of the definition's own language."""
        definition = clean(definition)
        texts, details = _examples(examples) if examples else ((), ())
        return Sense(
            definition,
            texts,
            distinct(tags) if tags else (),
            part_of_speech(pos) if pos else None,
            synonyms=distinct(synonyms) if synonyms else (),
            antonyms=distinct(antonyms) if antonyms else (),
            hypernyms=distinct(hypernyms) if hypernyms else (),
            references=distinct(references) if references else (),
            glosses=_glosses(definition, glosses) if glosses else (),
            reversals=_pairs(reversals) if reversals else (),
            labels=distinct(labels) if labels else (),
            example_details=details,
            source=self.source.name,
            language=self.definition_language,
            **others,
        )

    def glossed(self, meanings: list[tuple[str, str]], tag: str | None, **others: Any) -> Sense:
        """A sense from (language tag, text) pairs, best first. Its definition is the first in `tag`.

        With none, another language stands in, unless the user has chosen what to read.
        """
        meanings = [(own, text) for own, text in meanings if text]
        definition = next((text for own, text in meanings if own == tag), "")
        if not self._meaning_is_chosen:
            self.lacking = "a definition"
        if definition or self._meaning_is_chosen or not meanings:
            return self.sense(definition, glosses=meanings if len(meanings) > 1 else (), **others)
        self.note("Some senses have their text only in another language, and are read in that.")
        own, definition = meanings[0]
        return replace(self.sense(definition, glosses=meanings, **others), language=short_code(own))

    def entry(
        self,
        line: int | None,
        word: str,
        senses: list[Sense],
        forms: Iterable[str] = (),
        affix: bool | None = None,
        heading: Heading | None = None,
    ) -> Iterator[Entry]:
        """Yield the entry, or report why there is none. `affix` is None if the file does not say.

        Each sense gets the `heading`, whose variants join `forms`, and the entry's place if it has none.
        """
        word, place = clean(word), self.place(line)
        if heading:
            if heading.variants:
                heading = replace(heading, variants=_variants(word, heading.variants))
            forms = [*forms, *(variant.text for variant in heading.variants)]
        others = tuple([form for form in distinct(forms) if form != word]) if forms else ()
        if len(longest := max(word, *others, key=len) if others else word) > limits.MAX_HEADWORD:
            raise limits.too_long(self.path, line, longest)
        defined = tuple([sense for sense in self._headed(senses, heading, others) if sense.definition])
        if not word:
            self.report.skip("record without a headword", place)
        elif not self.source.affixes and (looks_like_affix(word) if affix is None else affix):
            self.report.leave_out("affix, left out as asked", line)
        elif not defined:
            self.report.skip(f"entry without {self.lacking}", place, word)
        else:
            for sense in senses:
                if not sense.definition:
                    self.report.skip(f"sense without {self.lacking}", sense.place or place, word)
            if line or self.file:
                for sense in defined:
                    # No comparison or hash sees the place, and copying each sense would slow every reader.
                    object.__setattr__(sense, "place", sense.place or place)
            yield Entry(word, defined, self.language, others)

    def _headed(self, senses: list[Sense], heading: Heading | None, forms: tuple[str, ...]) -> list[Sense]:
        if heading and heading != _NO_HEADING:
            senses = [_with_heading(sense, heading) for sense in senses]
        marks = [*(heading.withheld if heading else ()), *(name for each in senses for name in each.marks())]
        if not marks:
            return senses
        self.report.withheld += [name for name in dict.fromkeys(marks) if name not in self.report.withheld]
        # Homographs are merged, so the forms of one that may be withheld have to be known as its own.
        heading = heading or _NO_HEADING
        listed = {variant.text for variant in heading.variants}
        more = tuple(Variant(form) for form in forms if form not in listed)
        heading = replace(heading, variants=heading.variants + more)
        return [replace(sense, heading=heading) for sense in senses] if more else senses

    def _begin_pass(self) -> str:
        self.passes += 1
        self.report.encoding = self.encoding
        if not self.source.encoding and not self.encoding.startswith("utf"):
            self.note(f"Read as {self.encoding}. If letters look wrong, set {option('encoding', 'NAME')}.")
        return self.encoding


def _with_heading(sense: Sense, heading: Heading) -> Sense:
    """As `replace` does, in less time. Most senses of most dictionaries pass through here."""
    values = list(_SENSE_VALUES(sense))
    values[_HEADING_AT] = heading
    return Sense(*values)


def _variants(word: str, variants: Iterable[Variant]) -> tuple[Variant, ...]:
    """One for each text, with the label of the first that has one. What is withheld once stays so."""
    found: dict[str, Variant] = {}
    for each in variants:
        if (text := clean(each.text)) not in ("", word):
            first = found.get(text, each)
            found[text] = Variant(
                text,
                first.label or each.label,
                first.status or each.status,
                first.hidden and each.hidden,
                tuple(dict.fromkeys(first.withheld + each.withheld)),
            )
    return tuple(found.values())


def _pairs(pairs: Iterable[tuple[str, str]]) -> Translations:
    return tuple(dict.fromkeys((short_code(tag), text) for tag, raw in pairs if (text := clean(raw))))


def _glosses(definition: str, pairs: Iterable[tuple[str, str]]) -> Translations:
    kept = _pairs(pairs)
    return () if len(kept) == 1 and kept[0][1] == definition else kept


def _examples(examples: Iterable[str | Example]) -> tuple[tuple[str, ...], tuple[Example, ...]]:
    """Their distinct texts, and those that have more than a text."""
    texts, details = [], dict[str, Example]()
    for example in examples:
        if isinstance(example, str):
            texts.append(example)
        elif text := clean(example.text):
            texts.append(text)
            earlier = details.get(text) or Example(text)
            whole = Example(
                text,
                _pairs(earlier.translations + example.translations),
                earlier.source or example.source,
                earlier.sounds + example.sounds,
                earlier.withheld + example.withheld,  # A text that is withheld once stays so.
            )
            if whole != Example(text):
                details[text] = whole
    return distinct(texts), tuple(details.values())
