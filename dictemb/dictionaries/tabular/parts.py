"""A sense, with all its parts, from the values of one record."""

import json
import re
from dataclasses import fields, replace
from functools import cache
from typing import Any

from dictemb.dictionaries.cleaning import clean, distinct
from dictemb.dictionaries.entry import (
    EVERY_PUBLICATION,
    Example,
    Heading,
    Media,
    Note,
    Pronunciation,
    Sense,
    Variant,
)
from dictemb.dictionaries.languages import UNNAMED_DEFINITIONS, language_named, short_code
from dictemb.dictionaries.markup import plain_text
from dictemb.dictionaries.reading import Reading
from dictemb.dictionaries.tabular import cells, columns, marks, urban

Values = dict[str, list[Any]]  # by role

LINKS = ("synonyms", "antonyms", "hypernyms", "references")
SINGLE = ("pos", "author", "id", "entry_id", "base")
NUMBERS = ("votes", "up", "down", "homograph")
MARKS = ("private", "publish")
OF_THE_HEADING = frozenset(("pronunciation", "reading", "sound", "etymology", "discouraged"))
_SENSE_FIELDS = frozenset(each.name for each in fields(Sense))
# A sense with one of these was written by `inspect --entries`.
_OUR_PARTS = frozenset(("heading", "example_details", "place"))
_HAN = re.compile("[\u3400-\u9fff]")


class Senses:
    def __init__(self, reading: Reading) -> None:
        self._reading = reading
        self.is_urban = reading.source.name == "urban"

    def sense(self, line: int, definition: str, values: Values, groups: list[str]) -> Sense:
        """`groups` are the categories that the record stands under."""
        plain = urban.plain_text if self.is_urban else plain_text
        parts: dict[str, Any] = {"tags": groups} if groups else {}
        for role, value in values.items():
            if role == "examples":
                parts[role] = [
                    plain(each) if type(each) is str else self._example(each) for each in cells.flat(value)
                ]
            elif role == "tags":
                tags = cells.items(value)
                parts[role] = (
                    [tag.strip().removeprefix("#") for tag in tags]
                    if self.is_urban
                    else groups + _unbunched(tags)
                )
            elif role in SINGLE:
                parts[role] = clean(cells.first(value)) or None
            elif role in NUMBERS:
                parts[role] = self._number(line, role, value)
            elif role in LINKS:
                parts[role] = [word for word in map(plain, cells.items(value)) if "://" not in word]
            else:
                _add_rarer_part(parts, role, values)
        if "up" in parts or "down" in parts:
            up, down = parts.pop("up", None), parts.pop("down", 0)
            parts["votes"] = None if up is None or down is None else up - down
        if "glosses" not in values and "equivalents" not in values:
            return self._reading.sense(plain(definition), **parts)
        own = short_code(self._reading.definition_language)
        meanings = [(own, definition), *values.get("glosses", ())]
        if any(text.strip() for _, text in meanings):  # The term in another language is no definition.
            meanings += values.get("equivalents", ())
        return self._reading.glossed([(code, plain(text).strip()) for code, text in meanings], own, **parts)

    def restored(self, line: int, item: dict[str, Any]) -> Sense | None:
        """A sense as `inspect --entries` prints it, or None if this is no such thing."""
        if _OUR_PARTS.isdisjoint(item) or not item.keys() <= _SENSE_FIELDS:
            return None
        try:
            sense: Sense = _validator().validate_python(item)
        except ValueError:
            if not isinstance(item.get("heading"), dict) and "example_details" not in item:
                return None
            # Read in part, it could lose a mark that withholds it.
            self._reading.report.skip("sense whose parts are not as dictemb writes them", line)
            return self._reading.sense("")
        language = self._reading.definition_language or sense.language
        name = self._reading.source.name
        return replace(sense, definition=clean(sense.definition), source=name, language=language, place=None)

    def marked_as(self, sense: Sense, values: Values) -> Sense:
        """A sense that is whole already is still withheld with its entry."""
        parts: dict[str, Any] = {}
        for role in values.keys() & {*MARKS, "status"}:
            _add_rarer_part(parts, role, values)
        return replace(sense, withheld=parts["withheld"]) if "withheld" in parts else sense

    def _example(self, value: Any) -> str | Example:
        plain = urban.plain_text if self.is_urban else plain_text
        if isinstance(value, Example):
            return replace(value, text=plain(value.text))
        text = plain(cells.first(value))
        if not isinstance(value, dict):
            return text
        roles = columns.assign(value, {})
        text = text or next((plain(cells.first(value[key])) for key in roles.get("examples", ())), "")
        spoken = {key: code for key in value if (code := _language_of_key(key))}
        if not text and spoken:
            original = next((key for key, code in spoken.items() if code != "en"), next(iter(spoken)))
            text = plain(cells.first(value[original]))
            del spoken[original]
        keys = [key for key in value if columns.plain(key) in ("translation", "gloss", "meaning")]
        spoken |= dict.fromkeys(keys, self.translations_language)
        translations = tuple((code, plain(cells.first(value[key]))) for key, code in spoken.items())
        sounds = _media([value[key] for key in roles.get("sound", ())])
        return Example(text, translations, sounds=sounds, withheld=_withheld(value))

    @property
    def translations_language(self) -> str:
        return self._reading.definition_language or UNNAMED_DEFINITIONS

    def _number(self, line: int, role: str, value: Any) -> int | None:
        text = cells.first(value).strip()
        number = cells.whole_number(text)
        if text and number is None:
            self._reading.report.skip(f"value for {role!r} that is not a whole number", line)
        return number


def heading(word: str, values: Values) -> Heading | None:
    if OF_THE_HEADING.isdisjoint(values):
        return None
    banned = [
        value for value in values.get("discouraged", ()) if not marks.is_yes(value) | marks.is_no(value)
    ]
    variants = [Variant(text, status="forbidden") for text in distinct(map(plain_text, cells.items(banned)))]
    spoken = _texts(values.get("pronunciation"))
    if _HAN.search(word):  # Such a word is looked up by its reading.
        variants += [Variant(text, "reading") for text in distinct(cells.items(values.get("reading")))]
    else:
        spoken += tuple(text for text in _texts(values.get("reading")) if text != word)
    sounds = _media(values.get("sound"))
    first, *others = spoken or ("",)
    pronunciations = [Pronunciation(first, sounds)] * bool(first or sounds) + [*map(Pronunciation, others)]
    return Heading(tuple(pronunciations), tuple(variants), " ".join(_texts(values.get("etymology"))) or None)


def with_translations(example: Any, translations: list[tuple[str, Any]]) -> Any:
    """The cell of an example, with the cells that translate it and their languages."""
    texts = cells.texts(example)
    given = [(code, found) for code, value in translations if any(found := cells.texts(value))]
    if not given:
        return example
    return [
        Example(text, tuple((code, plain_text(found[at])) for code, found in given if at < len(found)))
        for at, text in enumerate(texts)
    ]


def _add_rarer_part(parts: dict[str, Any], role: str, values: Values) -> None:
    value = values[role]
    if role == "notes":
        notes = (Note(name, text) for name, cell in value if (text := _note_text(cell)))
        parts["notes"] = (*parts.get("notes", ()), *notes)
    elif role in MARKS:
        if any(marks.withholds(role, cell) for cell in value):
            parts["withheld"] = (EVERY_PUBLICATION,)
    elif role == "status":
        for text in _texts(value):
            if marks.status_withholds(text):
                parts["withheld"] = (EVERY_PUBLICATION,)
            if status := marks.status(text):
                parts.setdefault("status", status)
            else:
                parts["notes"] = (*parts.get("notes", ()), Note("status", text))
    elif role == "discouraged" and any(map(marks.is_yes, value)):  # of the headword itself
        parts["status"] = "forbidden"
    elif role in ("scientific_name", "preferred"):
        parts[role] = next(iter(_texts(value)), None)
    elif role == "labels":
        parts[role] = distinct(cells.items(value))
    elif role == "picture":
        parts["pictures"] = _media(value, next(iter(_texts(values.get("caption"))), None))


def _language_of_key(key: str) -> str | None:
    """As in `{"ja": …, "en": …}`."""
    is_code = len(key) == 2 and not columns.usual(key).role
    return language_named(key) if is_code else columns.language_of(key)


def _unbunched(tags: list[str]) -> list[str]:
    """Anki puts spaces between tags, and so `_` within them."""
    return [part for tag in tags for part in (tag.split() if "_" in tag or "::" in tag else [tag])]


def _texts(value: Any) -> tuple[str, ...]:
    return distinct(map(plain_text, cells.texts(value)))


def _note_text(cell: Any) -> str:
    if isinstance(cell, str):
        return clean(cell)
    leaves = cells.flat(cell)
    texts = (
        json.dumps(each, ensure_ascii=False, default=str) if isinstance(each, dict) else cells.first(each)
        for each in leaves
        if each != {}
    )
    return clean("; ".join(filter(None, texts)))


def _media(value: Any, caption: str | None = None) -> tuple[Media, ...]:
    found = []
    for item in cells.flat(value):
        keys = item if isinstance(item, dict) else {"path": item}
        cell = next((cells.first(keys[key]) for key in ("path", "url", "src", "file") if key in keys), "")
        own = clean(cells.first(keys.get("caption") or keys.get("alt"))) or caption
        found += [Media(path, own, _withheld(keys)) for path in cells.paths(cell)]
    return tuple(found)


def _withheld(part: dict[str, Any]) -> tuple[str, ...]:
    """For a part of a sense that has keys of its own."""
    roles = columns.assign(part, {})
    is_marked = any(marks.withholds(role, part[key]) for role in MARKS for key in roles.get(role, ()))
    return (EVERY_PUBLICATION,) * is_marked


@cache
def _validator() -> Any:
    from pydantic import TypeAdapter

    return TypeAdapter(Sense)
