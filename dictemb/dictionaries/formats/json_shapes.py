"""Dictionaries in JSON: records in a list or on lines, a map from word to definition, or a table.

They may be wrapped, or grouped by category or by letter.
"""

from collections import Counter
from collections.abc import Iterable, Iterator
from itertools import chain, islice
from typing import Any

from dictemb.dictionaries.entry import Entry
from dictemb.dictionaries.formats import json_tables
from dictemb.dictionaries.formats.json_survey import FEW_KEYS, Survey
from dictemb.dictionaries.io.json_values import Batch, Scanner, json_lines
from dictemb.dictionaries.reading import Reading
from dictemb.dictionaries.tabular import columns, glossary_info
from dictemb.dictionaries.tabular.cells import word_set
from dictemb.dictionaries.tabular.choosing import hints
from dictemb.dictionaries.tabular.choosing.choice import ROWS_JUDGED
from dictemb.dictionaries.tabular.layout import by_language
from dictemb.dictionaries.tabular.records import RecordReader

WRAPPERS = word_set("list entries words terms dictionary glossary lexicon data items results")


def read_json_lines(reading: Reading) -> Iterator[Entry]:
    lines = json_lines(reading)
    start = list(islice(lines, ROWS_JUDGED))
    shapes = _Shapes(reading, [record for _, record in start], start[0][0] if start else 1)
    is_map = bool(start) and shapes.is_one_word(start[0][1])
    for line, record in chain(start, lines):
        if is_map:
            for word, value in record.items():
                yield from shapes.item(line, word, value)
        else:
            yield from shapes.item(line, None, record)
    shapes.reader.finish()


def read_json(reading: Reading, batches: Iterable[Batch] | None = None) -> Iterator[Entry]:
    """`batches` are the events of a document in another syntax, such as YAML."""
    scanner = Scanner(reading, batches)
    if json_tables.has_columns(scanner.sketch):
        yield from json_tables.read_columns(reading, scanner)
        return
    if table := json_tables.keyed_table(reading, scanner.sketch):
        yield from table.entries(rows=json_tables.keyed_rows(scanner))
        return
    shapes = _Shapes(reading, scanner.sketch, scanner.line)
    shapes.reader.line_of = scanner.key_lines.get
    while scanner.peek() != "end":  # replies that were saved one after another make several documents
        yield from shapes.collection(scanner, scanner.sketch)
    shapes.reader.finish()


class _Shapes:
    def __init__(self, reading: Reading, start: Any, line: int) -> None:
        self.reader, self._report = RecordReader(reading), reading.report
        about = glossary_info.of_keys(start) if isinstance(start, dict) else {}
        glossary_info.take(reading, about)
        self._is_pyglossary = bool(about)
        self._survey = Survey(self.reader, start, line)
        self._wrappers = WRAPPERS | self._survey.wrappers

    def collection(self, scanner: Scanner, start: Any, beside: Iterable[Any] = ()) -> Iterator[Entry]:
        """`start` is the beginning of this value, or of one like it. It tells the shape."""
        if scanner.peek() == "start_array" and json_tables.has_rows(start):
            yield from json_tables.read_rows(self.reader, scanner, beside)
            return
        start = start if isinstance(start, dict) else {}
        if not scanner.peek().startswith("start") or (
            scanner.peek() == "start_map" and self._is_record(start)
        ):
            yield from self.item(scanner.line, None, scanner.value())
        elif (about := self._about_groups(start)) is not None:
            yield from self._groups(scanner, start, about)
        else:
            wrapper = self._wrapper_key(start)
            lists = (
                [key for key, value in start.items() if self._holds_records(value)]
                if len(start) <= FEW_KEYS
                else []
            )
            holder = wrapper or next(iter(lists), None)
            for key in scanner.children():
                if wrapper is not None and key == wrapper:
                    yield from self.collection(scanner, start[key], start.values())
                    continue
                line, value = scanner.line, scanner.value()
                if holder is None or key is None or self._holds_records(value):
                    yield from self.item(line, key, value)
                elif json_tables.is_large(value):
                    self._report.skip(
                        f"large part beside {holder!r}, in another shape than its entries", line
                    )
                else:
                    self._report.leave_out(f"key beside {holder!r}, which holds the entries", line)

    def item(self, line: int, word: str | None, value: Any) -> Iterator[Entry]:
        """An element of a list, or what a map has under `word`."""
        reader = self.reader
        if _is_remark(word) or (
            self._is_pyglossary and word is not None and (not word or glossary_info.is_key(word))
        ):
            self._report.leave_out("key about the dictionary", line)
        elif isinstance(value, dict):
            if word is None and self._survey.has_listed_maps:
                for key, item in value.items():
                    yield from self.item(line, key, item)
            elif self._wrappers.isdisjoint(value) or (key := self._key_of_records(value)) is None:
                yield from reader.entry(line, value, word)
            else:  # a category with its terms, or a reply from Urban Dictionary's API
                outer = reader.groups
                reader.groups = _within(outer, self._name_of_category(value))
                for record in value[key]:
                    yield from self.item(line, word, record)
                reader.groups = outer
        elif self._holds_records(value):
            for record in value:
                yield from self.item(line, word, record)
        elif word is not None:
            word, *forms = word.split("|") if self._is_pyglossary else [word]
            yield from reader.pair(line, word, value, forms)
        elif isinstance(value, list) and len(value) == 2 and isinstance(value[0], str):
            yield from reader.pair(line, *value)
        else:
            self._report.skip("record that is not a valid JSON object", line)

    def is_one_word(self, record: dict[str, Any]) -> bool:
        return len(record) == 1 and not self.reader.roles(record) and not self._wrapper_key(record)

    def _groups(self, scanner: Scanner, start: dict[str, Any], about: set[str]) -> Iterator[Entry]:
        """Maps of words, each under its category. `about` are the keys that describe a category."""
        model = next(value for value in start.values() if isinstance(value, dict))
        are_nested = self._wrapper_key(model) in about or self._about_groups(model) is not None
        outer = self.reader.groups
        for name in scanner.children():
            self.reader.groups = _within(outer, name)
            if scanner.peek() != "start_map":
                self._report.leave_out("key beside the categories, which hold the entries", scanner.line)
                scanner.value()
            elif are_nested:
                yield from self.collection(scanner, start.get(name or "", model))
            else:
                for word in scanner.children():
                    line, value = scanner.line, scanner.value()
                    if word in about or (word == "description" and self.reader.groups):
                        self._report.leave_out(f"{word!r} of a category", line)
                    else:
                        yield from self.item(line, word, value)
        self.reader.groups = outer

    def _about_groups(self, value: dict[str, Any]) -> set[str] | None:
        """The keys that the categories share, or None if the values are no categories.

        Records have the same keys again and again, while each category has words of its own.
        """
        groups = [item for item in value.values() if isinstance(item, dict) and item]
        if 2 * len(groups) <= len(value) or self._is_wrapper(self._wrapper_key(value) or ""):
            return None
        keys = Counter(key for group in groups for key in group)
        shared = {key for key, count in keys.items() if 2 * count > len(groups) > 1}
        if shared & self._wrappers and all(map(self._wrapper_key, groups)):
            return shared
        if len(groups) == 1:
            return set() if len(keys) > FEW_KEYS else None
        if self._defines(shared):
            return None
        words = [key for key, count in keys.items() if count == 1 and not self.reader.says(key).role]
        return shared if 2 * len(words) > keys.total() else None

    def _name_of_category(self, value: dict[str, Any]) -> Any:
        keys = ("category", "name", "title", *(key for key in value if hints.hint(key) == ("tags", True)))
        return next(filter(None, map(value.get, keys)), None)

    def _key_of_records(self, value: dict[str, Any]) -> str | None:
        if self._defines(value):
            return None
        keys = (key for key in value if key in self._wrappers)
        return next((key for key in keys if value[key] == [] or self._holds_records(value[key])), None)

    def _defines(self, keys: Iterable[str]) -> bool:
        """A category may have a `description`, but only an entry has a `definition`."""
        found = self.reader.roles(keys).get("definition", ())
        return any(self.reader.says(key).rank <= 0 or "definition" in self.reader.named for key in found)

    def _is_record(self, value: dict[str, Any]) -> bool:
        if len(value) > FEW_KEYS or not _names_both(roles := self.reader.roles(value)):
            return False
        all_known = sum(map(len, roles.values())) == len(value)
        all_text = all(isinstance(item, str) for item in value.values())
        is_wrapper = not self._defines(value) and any(map(self._holds_entries, value.items()))
        return isinstance(value[roles["word"][0]], str) and (all_known or not all_text) and not is_wrapper

    def _holds_entries(self, pair: tuple[str, Any]) -> bool:
        """As `terms` does beside a glossary's own `title` and `description`."""
        key, value = pair
        return self.reader.says(key).role in (None, "word") and (
            key in self._survey.wrappers or self._holds_records(value)
        )

    def _holds_records(self, value: Any) -> bool:
        first = value[0] if isinstance(value, list) and value else None
        if not isinstance(first, dict):
            return False
        return _names_both(self.reader.roles(by_language(first))) or self._key_of_records(first) is not None

    def _is_wrapper(self, key: str) -> bool:
        return key in self._wrappers or columns.plain(key) in WRAPPERS

    def _wrapper_key(self, value: dict[str, Any]) -> str | None:
        """The one key under which all the entries are, if there is one."""
        if len(value) > FEW_KEYS:
            return None
        keys = [key for key, item in value.items() if self._holds_records(item)]
        keys = keys or [key for key in self._survey.wrappers if isinstance(value.get(key), dict | list)]
        keys = keys or [key for key, item in value.items() if self._may_wrap(key, item)]
        return keys[0] if len(keys) == 1 else None

    def _may_wrap(self, key: str, value: Any) -> bool:
        """False for what a map would have under the headword `list`: text, or senses."""
        inner = value[0] if isinstance(value, list) and value else value
        if not isinstance(inner, dict) or (not self._is_wrapper(key) and len(value) <= FEW_KEYS):
            return False
        roles = self.reader.roles(inner)
        mostly_known = 2 * sum(map(len, roles.values())) >= len(inner)
        if "word" in roles and inner[roles["word"][0]] != key:
            return True
        return not (mostly_known and roles.keys() & {"definition", "senses"})


def _is_remark(key: str | None) -> bool:
    """JSON has no comments, so people write `_comment_1` or `_nota`. `__init__` is a headword."""
    if not key or key[0] not in "_$/":
        return False
    return key in ("$schema", "//") or (not key.endswith("__") and hints.hint(key[1:]).role == "notes")


def _within(groups: list[str], name: Any) -> list[str]:
    """A letter of the alphabet is no category."""
    return [*groups, name] if isinstance(name, str) and len(name) > 1 else groups


def _names_both(roles: columns.Roles) -> bool:
    return "word" in roles and ("definition" in roles or "senses" in roles)
