"""Dictionaries in JSON: records in a list or on lines, or a map from word to definition, perhaps wrapped."""

from collections.abc import Iterator
from typing import Any

from dictemb.dictionaries.entry import Entry
from dictemb.dictionaries.io.json_values import Scanner, json_lines, sketch
from dictemb.dictionaries.reading import Reading
from dictemb.dictionaries.tabular import columns
from dictemb.dictionaries.tabular.records import RecordReader

WRAPPERS = {
    "list",
    "entries",
    "words",
    "terms",
    "dictionary",
    "glossary",
    "lexicon",
    "data",
    "items",
    "results",
}
# An object with more keys than this is a map of words, even if `word` and `list` are among them.
FEW_KEYS = 30


def read_json_lines(reading: Reading) -> Iterator[Entry]:
    reader = RecordReader(reading)
    is_map = None
    for line, record in json_lines(reading):
        if is_map is None:
            is_map = len(record) == 1 and not reader.roles(record) and not _wrapper_key(reader, record)
        if is_map:
            for word, value in record.items():
                yield from _item(reader, line, word, value)
        else:
            yield from _item(reader, line, None, record)
    reader.finish()


def read_json(reading: Reading) -> Iterator[Entry]:
    reader, scanner = RecordReader(reading), Scanner(reading)
    start = sketch(reading)
    while scanner.peek():  # replies that were saved one after another make several documents
        yield from _collection(reader, scanner, start)
    reader.finish()


def _collection(reader: RecordReader, scanner: Scanner, start: Any) -> Iterator[Entry]:
    """`start` is as much of this value as the head of the file holds. It tells the shape."""
    if isinstance(start, dict) and _is_record(reader, start):
        yield from _item(reader, scanner.line, None, scanner.value())
        return
    wrapper = _wrapper_key(reader, start) if isinstance(start, dict) else None
    for key in scanner.children():
        if wrapper is None:
            yield from _item(reader, scanner.line, key, scanner.value())
        elif key == wrapper:
            yield from _collection(reader, scanner, start[key])
        else:
            reader.reading.report.skip(f"key beside {wrapper!r}, which holds the entries", scanner.line)
            scanner.value()


def _item(reader: RecordReader, line: int, word: str | None, value: Any) -> Iterator[Entry]:
    """An element of a list, or what a map has under `word`."""
    is_reply = isinstance(value, dict) and isinstance(value.get("list"), list)  # from Urban Dictionary's API
    if is_reply and "word" not in reader.roles(value):
        for record in value["list"]:
            yield from _item(reader, line, word, record)
    elif _holds_records(reader, value):
        for record in value:
            yield from _item(reader, line, word, record)
    elif isinstance(value, dict):
        yield from reader.entry(line, value, word)
    elif word is not None:
        yield from reader.pair(line, word, value)
    elif isinstance(value, list) and len(value) == 2 and isinstance(value[0], str):
        yield from reader.pair(line, *value)
    else:
        reader.reading.report.skip("record that is not a valid JSON object", line)


def _is_record(reader: RecordReader, value: dict[str, Any]) -> bool:
    roles = reader.roles(value)
    if len(value) > FEW_KEYS or not _names_both(roles):
        return False
    all_known = sum(map(len, roles.values())) == len(value)
    all_text = all(isinstance(item, str) for item in value.values())
    return isinstance(value[roles["word"][0]], str) and (all_known or not all_text)


def _holds_records(reader: RecordReader, value: Any) -> bool:
    first = value[0] if isinstance(value, list) and value else None
    return isinstance(first, dict) and _names_both(reader.roles(first))


def _names_both(roles: columns.Roles) -> bool:
    return "word" in roles and ("definition" in roles or "senses" in roles)


def _wrapper_key(reader: RecordReader, value: dict[str, Any]) -> str | None:
    """The one key under which all the entries are, if there is one."""
    if len(value) > FEW_KEYS:
        return None
    keys = [key for key, item in value.items() if _holds_records(reader, item)]
    if not keys:
        keys = [key for key, item in value.items() if _may_wrap(reader, key, item)]
    return keys[0] if len(keys) == 1 else None


def _may_wrap(reader: RecordReader, key: str, value: Any) -> bool:
    """False for what a map would have under the headword `list`: text, or senses."""
    inner = value[0] if isinstance(value, list) and value else value
    if not isinstance(inner, dict) or (columns.plain(key) not in WRAPPERS and len(value) <= FEW_KEYS):
        return False
    roles = reader.roles(inner)
    mostly_known = 2 * sum(map(len, roles.values())) >= len(inner)
    if "word" in roles and inner[roles["word"][0]] != key:
        return True
    return not (mostly_known and roles.keys() & {"definition", "senses"})
