"""Entries from flat or nested records: the rows of a table, or JSON objects."""

import json
import re
from collections.abc import Iterable, Iterator
from typing import Any

from dictemb.dictionaries import columns, urban
from dictemb.dictionaries.cleaning import clean
from dictemb.dictionaries.columns import Roles
from dictemb.dictionaries.entry import Entry, Sense
from dictemb.dictionaries.reading import Reading

Record = dict[str, Any]

_QUOTED = re.compile(r"""'((?:[^'\\]|\\.)*)'|"((?:[^"\\]|\\.)*)\"""")
_NUMBER = re.compile(r"([-+]?\d{1,12})(?:\.0*)?")
_THOUSANDS = re.compile(r"[,.'\s](?=\d{3}\b)")


class RecordReader:
    def __init__(self, reading: Reading) -> None:
        self.reading = reading
        self.named = columns.chosen(reading.source.columns, "columns", columns.NAMES)
        self._roles: dict[tuple[str, ...], Roles] = {}
        self._urban = "urban" in (reading.source.format, reading.source.name)

    def roles(self, record: Iterable[str]) -> Roles:
        names = tuple(record)
        if names not in self._roles:
            roles = self._roles[names] = columns.assign(names, self.named)
            for role, found in roles.items():
                self.reading.report.columns.setdefault(role, ", ".join(found))
            self._urban = self._urban or urban.has_its_columns(names)
        return self._roles[names]

    def entry(self, line: int, record: Record) -> Iterator[Entry]:
        roles = self.roles(record)
        values = {role: [record[name] for name in names] for role, names in roles.items()}
        senses = [self._sense(line, text, values) for text in _texts(values.get("definition"))]
        return self.reading.entry(line, _first(values.get("word")), senses, _items(values.get("forms")))

    def _sense(self, line: int, definition: str, values: dict[str, Any]) -> Sense:
        examples, tags = _texts(values.get("examples")), _items(values.get("tags"))
        if self._urban:
            definition, examples = urban.plain_text(definition), [*map(urban.plain_text, examples)]
            tags = [tag.strip().removeprefix("#") for tag in tags]
        votes, up, down, homograph = (
            self._number(line, role, values[role]) if role in values else None
            for role in ("votes", "up", "down", "homograph")
        )
        if up is not None or down is not None:
            votes = (up or 0) - (down or 0)
        return self.reading.sense(
            definition,
            examples=examples,
            tags=tags,
            synonyms=_items(values.get("synonyms")),
            antonyms=_items(values.get("antonyms")),
            votes=votes,
            homograph=homograph,
            **{
                role: clean(_first(values[role])) or None
                for role in ("pos", "author", "id", "entry_id", "base")
                if role in values
            },
        )

    def _number(self, line: int, role: str, value: Any) -> int | None:
        text = _first(value).strip().replace("−", "-")
        if match := _NUMBER.fullmatch(_THOUSANDS.sub("", text)):
            return int(match[1])
        if text:
            self.reading.report.skip(f"value for {role!r} that is not a whole number", line)
        return None


def _texts(value: Any) -> list[str]:
    if isinstance(value, str):
        return [value]
    if isinstance(value, list):
        return [text for item in value for text in _texts(item)]
    if isinstance(value, dict):
        return _texts(value.get("text") or value.get("word"))
    return [] if value is None else [json.dumps(value)]


def _first(value: Any) -> str:
    return next(iter(_texts(value)), "")


def _items(cells: list[Any] | None) -> list[str]:
    """A JSON list as it is. A cell is split, whether it reads `a, b` or `['a', 'b']`."""
    items = []
    for cell in cells or ():
        if not isinstance(cell, str):
            items += _texts(cell)
        elif cell.strip().startswith(("['", '["', "[u'", "[]")):
            items += [re.sub(r"\\(.)", r"\1", single or double) for single, double in _QUOTED.findall(cell)]
        else:
            items += re.split(r"[,;|\n、，；]", cell)
    return items
