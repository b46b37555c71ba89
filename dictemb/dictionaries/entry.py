"""The one entry type that every reader yields."""

from dataclasses import dataclass, fields
from typing import Any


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
    # (language, text) in every language that explains the sense. Empty if the definition is all there is.
    glosses: tuple[tuple[str, str], ...] = ()
    references: tuple[str, ...] = ()  # the words under "see also"


@dataclass(frozen=True, slots=True)
class Entry:
    word: str
    senses: tuple[Sense, ...]
    language: str | None = None  # of the headword
    forms: tuple[str, ...] = ()  # inflections and variant spellings


_SENSE_FIELDS = tuple(field.name for field in fields(Sense))


def to_record(entry: Entry) -> dict[str, Any]:
    """The entry as JSON-ready data, without its empty fields."""
    senses = [
        {name: value for name in _SENSE_FIELDS if (value := getattr(sense, name)) not in (None, ())}
        for sense in entry.senses
    ]
    record = {"word": entry.word, "senses": senses, "language": entry.language, "forms": entry.forms or None}
    return {name: value for name, value in record.items() if value is not None}


def from_record(record: dict[str, Any]) -> Entry:
    senses = tuple(Sense(**_with_tuples(sense)) for sense in record["senses"])
    return Entry(record["word"], senses, record.get("language"), tuple(record.get("forms", ())))


def _with_tuples(record: dict[str, Any]) -> dict[str, Any]:
    values = {name: tuple(value) if isinstance(value, list) else value for name, value in record.items()}
    if "glosses" in values:
        values["glosses"] = tuple(map(tuple, values["glosses"]))
    return values
