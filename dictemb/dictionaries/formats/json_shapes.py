"""Dictionaries in JSON: records in a list or on lines, or a map from word to definition.

They may be wrapped, or grouped by category or by letter.
"""

from collections import Counter
from collections.abc import Iterable, Iterator
from typing import Any

from dictemb.dictionaries.entry import Entry
from dictemb.dictionaries.io.json_values import Batch, Scanner, json_lines
from dictemb.dictionaries.reading import Reading
from dictemb.dictionaries.tabular import columns
from dictemb.dictionaries.tabular.layout import by_language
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


def read_json(reading: Reading, batches: Iterable[Batch] | None = None) -> Iterator[Entry]:
    """`batches` are the events of a document in another syntax, such as YAML."""
    reader, scanner = RecordReader(reading), Scanner(reading, batches)
    while scanner.peek() != "end":  # replies that were saved one after another make several documents
        yield from _collection(reader, scanner, scanner.sketch)
    reader.finish()


def _collection(reader: RecordReader, scanner: Scanner, start: Any) -> Iterator[Entry]:
    """`start` is the beginning of this value, or of one like it. It tells the shape."""
    start = start if isinstance(start, dict) else {}
    if not scanner.peek().startswith("start") or (
        scanner.peek() == "start_map" and _is_record(reader, start)
    ):
        yield from _item(reader, scanner.line, None, scanner.value())
    elif (about := _about_groups(reader, start)) is not None:
        yield from _groups(reader, scanner, start, about)
    else:
        wrapper = _wrapper_key(reader, start)
        for key in scanner.children():
            if wrapper is not None and key == wrapper:
                yield from _collection(reader, scanner, start[key])
                continue
            line, value = scanner.line, scanner.value()
            if wrapper is None or _holds_records(reader, value):
                yield from _item(reader, line, key, value)
            else:
                reader.reading.report.leave_out(f"key beside {wrapper!r}, which holds the entries", line)


def _groups(
    reader: RecordReader, scanner: Scanner, start: dict[str, Any], about: set[str]
) -> Iterator[Entry]:
    """Maps of words, each under its category. `about` are the keys that describe a category."""
    model = next(value for value in start.values() if isinstance(value, dict))
    are_nested = _wrapper_key(reader, model) in about or _about_groups(reader, model) is not None
    outer = reader.groups
    for name in scanner.children():
        reader.groups = _within(outer, name)
        if scanner.peek() != "start_map":
            reader.reading.report.leave_out("key beside the categories, which hold the entries", scanner.line)
            scanner.value()
        elif are_nested:
            yield from _collection(reader, scanner, start.get(name or "", model))
        else:
            for word in scanner.children():
                line, value = scanner.line, scanner.value()
                if word in about or (word == "description" and reader.groups):
                    reader.reading.report.leave_out(f"{word!r} of a category", line)
                else:
                    yield from _item(reader, line, word, value)
    reader.groups = outer


def _about_groups(reader: RecordReader, value: dict[str, Any]) -> set[str] | None:
    """The keys that the categories share, or None if the values are no categories.

    Records have the same keys again and again, while each category has words of its own.
    """
    groups = [item for item in value.values() if isinstance(item, dict) and item]
    if 2 * len(groups) <= len(value) or columns.plain(_wrapper_key(reader, value) or "") in WRAPPERS:
        return None
    keys = Counter(key for group in groups for key in group)
    shared = {key for key, count in keys.items() if 2 * count > len(groups) > 1}
    if shared & WRAPPERS and all(_wrapper_key(reader, group) for group in groups):
        return shared
    if len(groups) == 1:
        return set() if len(keys) > FEW_KEYS else None
    if _defines(reader, shared):
        return None
    words = [key for key, count in keys.items() if count == 1 and not columns.usual(key).role]
    return shared if 2 * len(words) > keys.total() else None


def _item(reader: RecordReader, line: int, word: str | None, value: Any) -> Iterator[Entry]:
    """An element of a list, or what a map has under `word`."""
    if isinstance(value, dict):
        if WRAPPERS.isdisjoint(value) or (key := _key_of_records(reader, value)) is None:
            yield from reader.entry(line, value, word)
            return
        # A category with its terms, or a reply from Urban Dictionary's API.
        outer = reader.groups
        reader.groups = _within(
            outer, next(filter(None, map(value.get, ("category", "name", "title"))), None)
        )
        for record in value[key]:
            yield from _item(reader, line, word, record)
        reader.groups = outer
    elif _holds_records(reader, value):
        for record in value:
            yield from _item(reader, line, word, record)
    elif word is not None:
        yield from reader.pair(line, word, value)
    elif isinstance(value, list) and len(value) == 2 and isinstance(value[0], str):
        yield from reader.pair(line, *value)
    else:
        reader.reading.report.skip("record that is not a valid JSON object", line)


def _within(groups: list[str], name: Any) -> list[str]:
    """A letter of the alphabet is no category."""
    return [*groups, name] if isinstance(name, str) and len(name) > 1 else groups


def _key_of_records(reader: RecordReader, value: dict[str, Any]) -> str | None:
    if _defines(reader, value):
        return None
    keys = (key for key in value if key in WRAPPERS)
    return next((key for key in keys if value[key] == [] or _holds_records(reader, value[key])), None)


def _defines(reader: RecordReader, keys: Iterable[str]) -> bool:
    """A category may have a `description`, but only an entry has a `definition`."""
    found = reader.roles(keys).get("definition", ())
    return any(columns.usual(key).rank == 0 or "definition" in reader.named for key in found)


def _is_record(reader: RecordReader, value: dict[str, Any]) -> bool:
    if len(value) > FEW_KEYS or not _names_both(roles := reader.roles(value)):
        return False
    all_known = sum(map(len, roles.values())) == len(value)
    all_text = all(isinstance(item, str) for item in value.values())
    return isinstance(value[roles["word"][0]], str) and (all_known or not all_text)


def _holds_records(reader: RecordReader, value: Any) -> bool:
    first = value[0] if isinstance(value, list) and value else None
    if not isinstance(first, dict):
        return False
    return _names_both(reader.roles(by_language(first))) or _key_of_records(reader, first) is not None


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
