"""The whole entry, as every reader yields it. A new field is private until `project.public` lists it."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, field, fields
from functools import cache
from itertools import compress
from operator import attrgetter
from typing import Any, Literal

EVERY_PUBLICATION = "*"  # in `withheld`, for a mark that names no publication
OUTSIDE = "points outside"  # the kind of note with what a definition cites that is no term

Status = Literal["preferred", "admitted", "deprecated", "forbidden", "draft"]
DISCOURAGED = ("deprecated", "forbidden")
Translations = tuple[tuple[str, str], ...]  # (language, text)
Publications = tuple[str, ...]


@dataclass(frozen=True, slots=True)
class Place:
    """Where something stands in the dictionary."""

    line: int | None = None  # or a sheet's row
    file: str | None = None  # within the dictionary's folder or archive; None is the file that was named
    sheet: str | None = None


@dataclass(frozen=True, slots=True)
class Media:
    path: str  # as the dictionary writes it, which may lead anywhere or nowhere
    caption: str | None = None
    withheld: Publications = ()


@dataclass(frozen=True, slots=True)
class Example:
    text: str
    translations: Translations = ()
    source: str | None = None  # who said or wrote it
    sounds: tuple[Media, ...] = ()
    withheld: Publications = ()


@dataclass(frozen=True, slots=True)
class Pronunciation:
    text: str = ""  # empty if there is only a recording
    sounds: tuple[Media, ...] = ()
    withheld: Publications = ()


@dataclass(frozen=True, slots=True)
class Variant:
    """Another form of the headword. It is among the entry's `forms` too."""

    text: str
    label: str | None = None  # such as "plural" or "dialectal"
    status: Status | None = None
    hidden: bool = False  # it finds the entry, and is never shown
    withheld: Publications = ()


@dataclass(frozen=True, slots=True)
class Note:
    """A working note, or a field or column that has no other place."""

    kind: str  # as the file names it, such as "anthropology" or a column's header
    text: str
    language: str | None = None


@dataclass(frozen=True, slots=True)
class Heading:
    """What one of the file's entries says above its senses. Each homograph has its own."""

    pronunciations: tuple[Pronunciation, ...] = ()
    variants: tuple[Variant, ...] = ()
    etymology: str | None = None
    parent: str | None = None  # of a subentry: the headword that it stands under
    notes: tuple[Note, ...] = ()
    withheld: Publications = ()  # those that must leave out the whole entry


@dataclass(frozen=True, slots=True)
class Sense:
    definition: str
    examples: tuple[str, ...] = ()
    tags: tuple[str, ...] = ()
    pos: str | None = None
    votes: int | None = None  # up-votes minus down-votes; None is unknown, not zero
    author: str | None = None
    source: str | None = None  # the name of the dictionary
    id: str | None = None
    # Entries are merged by headword, so a sense remembers which of the file's entries it was in.
    entry_id: str | None = None
    homograph: int | None = None
    synonyms: tuple[str, ...] = ()
    antonyms: tuple[str, ...] = ()
    hypernyms: tuple[str, ...] = ()
    base: str | None = None  # the word that this sense only points at, as in "plural of cat"
    language: str | None = None  # of the definition
    glosses: Translations = ()  # in every language that explains the sense; empty if the definition is all
    references: tuple[str, ...] = ()  # the words under "see also"
    heading: Heading | None = None
    example_details: tuple[Example, ...] = ()  # those of `examples` that have more than their text
    pictures: tuple[Media, ...] = ()
    reversals: Translations = ()  # the words under which a reversal index lists the sense
    scientific_name: str | None = None
    labels: tuple[str, ...] = ()  # of usage, such as "archaic"
    notes: tuple[Note, ...] = ()
    status: Status | None = None  # of the headword in this sense
    preferred: str | None = None  # the term to use in place of a discouraged one
    withheld: Publications = ()  # those that must leave out this sense
    withheld_links: tuple[tuple[str, str], ...] = ()  # (word, publication), where its target is withheld
    place: Place | None = field(default=None, compare=False)

    @property
    def whole_examples(self) -> tuple[Example, ...]:
        details = {example.text: example for example in self.example_details}
        return tuple(details.get(text) or Example(text) for text in self.examples)

    @property
    def all_withheld(self) -> Publications:
        """Its own marks, with those of its entry."""
        return self.withheld + (self.heading.withheld if self.heading else ())

    def marks(self) -> Iterator[str]:
        """The publications from which this sense, its entry or any part of them is withheld."""
        yield from self.withheld
        yield from (name for _, name in self.withheld_links)
        if not (self.heading or self.example_details or self.pictures):
            return
        parts: list[Any] = [*self.example_details, *self.pictures]
        if self.heading:
            parts += [self.heading, *self.heading.pronunciations, *self.heading.variants]
        for part in parts:
            yield from part.withheld
            yield from (name for sound in getattr(part, "sounds", ()) for name in sound.withheld)


@dataclass(frozen=True, slots=True)
class Entry:
    word: str
    senses: tuple[Sense, ...]
    language: str | None = None  # of the headword
    forms: tuple[str, ...] = ()  # inflections and variant spellings

    @property
    def variants(self) -> tuple[Variant, ...]:
        """Each of `forms`, with what the headings say of it."""
        said = {each.text: each for sense in self.senses if sense.heading for each in sense.heading.variants}
        return tuple(said.get(form) or Variant(form) for form in self.forms)


# The class of each field that holds one part, or a tuple of them.
_PARTS: dict[str, type] = {
    "senses": Sense,
    "heading": Heading,
    "place": Place,
    "example_details": Example,
    "pronunciations": Pronunciation,
    "variants": Variant,
    "notes": Note,
    "pictures": Media,
    "sounds": Media,
}
_PAIRS = ("glosses", "reversals", "translations", "withheld_links")


def to_record(part: Any) -> dict[str, Any]:
    """An entry, or any part of one, as JSON-ready data without its empty fields."""
    names, values = _fields(part.__class__)
    own = values(part)
    # Most fields are empty, and `compress` passes over them with no loop in Python.
    record = dict(compress(zip(names, own, strict=True), own))
    if 0 in own or "" in own:
        pairs = zip(names, own, strict=True)
        record = {name: value for name, value in pairs if value not in (None, ()) and value is not False}
    for name in record.keys() & _PARTS.keys():
        value = record[name]
        record[name] = list(map(to_record, value)) if isinstance(value, tuple) else to_record(value)
    if isinstance(part, Entry):
        record.setdefault("senses", [])
    return record


def from_record(record: dict[str, Any]) -> Entry:
    return _restored(Entry, record)


def _restored(kind: type, record: dict[str, Any]) -> Any:
    values = dict(record)
    for name, value in record.items():
        if isinstance(value, dict):
            values[name] = _restored(_PARTS[name], value)
        elif not isinstance(value, list | tuple):
            continue
        elif name in _PARTS:
            values[name] = tuple([_restored(_PARTS[name], each) for each in value])
        else:
            values[name] = tuple(map(tuple, value) if name in _PAIRS else value)
    return kind(**values)


@cache
def _fields(kind: type) -> tuple[tuple[str, ...], Callable[[Any], tuple[Any, ...]]]:
    names = tuple(each.name for each in fields(kind))
    return names, attrgetter(*names)
