"""Where the records are in a JSON or YAML document, and which keys matter, going by its beginning."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import replace
from itertools import islice
from typing import Any

from dictemb.dictionaries.source import option
from dictemb.dictionaries.tabular import cells, columns
from dictemb.dictionaries.tabular.choosing import hints
from dictemb.dictionaries.tabular.choosing.choice import ROWS_JUDGED, choose
from dictemb.dictionaries.tabular.choosing.content import HOLDS, Column, is_part_of_speech
from dictemb.dictionaries.tabular.columns import Usual
from dictemb.dictionaries.tabular.layout import by_language
from dictemb.dictionaries.tabular.records import Record, RecordReader
from dictemb.dictionaries.tabular.table import WIDEST

# An object with more keys than this is a map of words, even if `word` and `list` are among them.
FEW_KEYS = 30
DEEPEST = 6  # levels of wrappers and categories
KEYS = "the keys"  # of a map, as one more column beside those of its records
_ABOUT = cells.word_set("meta metadata info about config settings header license licence source author")

Keyed = list[tuple[str | None, Any]]  # values, each with the key that it is under


class Survey:
    """Tells the reader which keys to read, or refuses."""

    def __init__(self, reader: RecordReader, start: Any, line: int) -> None:
        self._reader, self._line = reader, line
        self.wrappers: set[str] = set()  # keys under which the entries are
        self.has_listed_maps = False  # as in `[{"cat": "a pet"}, {"dog": "a pet"}]`
        self._look([(None, start)], DEEPEST)

    def _look(self, siblings: Keyed, depth: int) -> None:
        items = [(key, item) for key, value in siblings for item in _listed(value)]
        found = list(
            islice(((key, item) for key, item in items if isinstance(item, dict) and item), ROWS_JUDGED)
        )
        is_listed = any(isinstance(value, list) for _, value in siblings)
        if 2 * len(found) < min(len(items), ROWS_JUDGED) or not found or not depth:
            self._check_pairs(siblings)
        elif self._are_records([item for _, item in found], is_listed):
            self._look_at_records([(key, by_language(item)) for key, item in found], depth)
        else:
            self.has_listed_maps |= is_listed and not any(self._reader.roles(item) for _, item in found[:1])
            maps = [item for _, item in found]
            self._look(self._entries_in(maps[0]) if len(maps) == 1 else _children(maps), depth - 1)

    def _are_records(self, found: list[Record], is_listed: bool) -> bool:
        """Records have the same keys again and again, while each map has words of its own."""
        if 2 * sum(map(self._names_both, found)) >= len(found) and (is_listed or len(found) > 1):
            return True
        keys = Counter(key for record in found for key in record)
        if len(found) == 1:
            return is_listed and 1 < len(keys) <= FEW_KEYS
        return 2 * sum(count for count in keys.values() if 2 * count > len(found) or count > 4) > keys.total()

    def _names_both(self, record: Record) -> bool:
        roles = self._reader.roles(record) if len(record) <= WIDEST else {}
        return "word" in roles and ("definition" in roles or "senses" in roles)

    def _entries_in(self, outer: Record) -> Keyed:
        """Leaves out what stands beside the entries, such as a title or a licence."""
        held = {key: value for key, value in outer.items() if _holds_many(value) and not _is_about(key)}
        lists = {key: value for key, value in held.items() if isinstance(value, list)}
        most = 0.6 * _leaves(outer)
        if len(outer) > FEW_KEYS:
            return _children([outer])
        if len(lists) > 1 and _leaves(lists) >= most:
            # Beside a title or a version, the keys name parts of the file, and are no headwords.
            return [(key if len(lists) == len(outer) else None, value) for key, value in lists.items()]
        key = next(iter(lists or held), None)
        is_alone = sum(isinstance(value, dict) and not _is_about(name) for name, value in outer.items()) < 2
        if key is None or _leaves(outer[key]) < most or not (lists or is_alone):
            return _children([outer])
        if lists or self._is_map_of_words(outer[key], is_alone=len(outer) == 1):
            is_table = isinstance(outer[key], list) and isinstance(outer[key][0], list)
            self.wrappers |= {key} if is_table or not lists else set()
        return [(None, outer[key])]

    def _is_map_of_words(self, value: Record, is_alone: bool) -> bool:
        """False for one word's record. A large map that stands alone is taken for a category."""
        known = sum(
            bool(self._reader.says(key).role) or is_part_of_speech(key) for key in islice(value, FEW_KEYS)
        )
        return 2 * known < min(len(value), FEW_KEYS) and not (is_alone and len(value) > FEW_KEYS)

    def _look_at_records(self, found: Keyed, depth: int) -> None:
        records = [record for _, record in found]
        self._reader.key_counts.update(key for record in records for key in record)
        nested = self._nested_key(records)
        if nested is None:
            self._choose(found, [])
        elif self._are_categories(records, nested):
            self._reader.key_counts.clear()
            self.wrappers.add(nested)
            self._look([(None, record[nested]) for record in records if nested in record], depth - 1)
        else:
            path = [nested]
            for _ in range(2):  # Senses may be grouped, as by part of speech.
                found = list(islice(_with_each_sense(found, path[-1]), ROWS_JUDGED))
                if (deeper := self._nested_key([record for _, record in found])) is None:
                    break
                path.append(deeper)
            self._choose(found, path)

    def _nested_key(self, records: list[Record]) -> str | None:
        """The key under which most of the text is, in records of its own."""
        sizes = Counter[str]()
        for record in records:
            sizes.update({key: _leaves(value) for key, value in record.items() if _holds_records(value)})
        said = {key: self._role(key) for key in sizes}
        keys = [
            key
            for key, _ in sizes.most_common()
            if said[key] in (None, "word", "senses", "definition", "translation")
        ]
        meanings = [key for key in keys if said[key] not in (None, "word")]
        if meanings:
            return meanings[0]
        defines = any(
            self._role(key) == "definition" and not self._reader.says(key).rank for key in records[0]
        )
        return keys[0] if keys and not defines and 5 * sizes[keys[0]] >= 2 * _leaves(records) else None

    def _role(self, key: str) -> str | None:
        return next(iter(self._reader.roles([key])), None) or hints.hint(key).role

    def _are_categories(self, records: list[Record], nested: str) -> bool:
        """Or else they are entries, with their senses under that key."""
        inner = [item for record in records for item in _listed(record.get(nested)) if isinstance(item, dict)]
        if self._role(nested) not in (None, "word"):
            return False
        if self._role(nested) == "word" and any(isinstance(record.get(nested), list) for record in records):
            return True
        has_word = any(
            self._role(key) == "word" and self._reader.says(key).rank < 2
            for key in records[0]
            if key != nested
        )
        holds_words = any(self._role(key) == "word" for item in inner[:5] for key in by_language(item))
        is_list = any(isinstance(record.get(nested), list) for record in records)
        is_many = _leaves(inner) >= 6 * len(records) and (is_list or len(inner[0]) > 8)
        return not has_word and (is_many or (holds_words and is_list))

    def _choose(self, found: Keyed, path: list[str]) -> None:
        """`path` are the keys that lead from an entry to its senses."""
        reader, records = self._reader, [record for _, record in found]
        is_named = 2 * sum(map(self._names_both, records)) >= len(records)
        if is_named:  # Some may say `word` and others `term`.
            names = list(
                Counter(tuple(each) for each in records if self._names_both(each)).most_common(1)[0][0]
            )
        else:
            names = list(dict.fromkeys(key for record in records for key in record))
        table = [Column(name, (_text(record.get(name)) for record in records)) for name in names[:WIDEST]]
        is_keyed = not is_named and any(key is not None for key, _ in found)
        if is_keyed:
            table.insert(0, Column(KEYS, (key or "" for key, _ in found)))
        choice = choose(table, reader.reading.source, reader.named)
        roles = reader.roles([*names, *path])
        are_given = ("definition" in roles or "senses" in roles) and (is_keyed or "word" in roles)
        if choice.refusal and are_given and not is_named:
            return  # The names will do, and what they cannot read is reported.
        guessed = {name: said for name, said in choice.guessed.items() if name != KEYS}
        # Senses that are numbered keys have no one key for the definition.
        if (found_in := choice.needed.get("definition", "")) == KEYS or (path and found_in.isdecimal()):
            columns.check(reader.reading, self._line, names, {}, ["definition"])
        if choice.needed.get("definition") not in reader.key_counts:  # It is one of the senses' keys.
            guessed |= {key: Usual("senses", 0, None) for key in path if not reader.says(key).role}
        if not choice.is_named:  # The first record may lack them.
            reader.reading.report.columns |= choice.needed
        note = None if choice.needed.get("word") == KEYS and not guessed else choice.note
        reader.adopt(self._line, replace(choice, guessed=guessed, note=note))
        if not path:  # Most records settle the languages, and not the first.
            reader.layout(
                self._line, [name for name, count in reader.key_counts.items() if 2 * count > len(records)]
            )

    def _check_pairs(self, siblings: Keyed) -> None:
        """A map from words to counts or to ids is no dictionary."""
        pairs = [(key, value) for key, value in siblings[:ROWS_JUDGED] if key is not None]
        values = Column("", (_text(value) for _, value in pairs))
        reading = self._reader.reading
        if (
            len(values.filled) >= 5
            and values.kind in HOLDS
            and values.kind != "code"
            and not reading.source.format
        ):
            raise reading.error(
                self._line,
                f"the keys stand for {HOLDS[values.kind]}, such as {values.filled[0][:40]!r}, and not for "
                "definitions. To read them all the same, set "
                f"{option('format', reading.report.format or 'json')}.",
            )


def _listed(value: Any) -> list[Any]:
    return value if isinstance(value, list) else [value]


def _children(maps: Iterable[Record]) -> Keyed:
    return [pair for each in maps for pair in each.items()]


def _holds_records(value: Any) -> bool:
    return any(isinstance(item, dict) for item in _listed(value)[:1])


def _holds_many(value: Any) -> bool:
    if isinstance(value, list):
        return bool(value) and isinstance(value[0], dict | list)
    return isinstance(value, dict) and len(value) >= 3


def _is_about(key: str) -> bool:
    return key.startswith(("_", "$")) or columns.plain(key) in _ABOUT


def _leaves(value: Any) -> int:
    if isinstance(value, dict | list):
        return sum(map(_leaves, value.values() if isinstance(value, dict) else value))
    return 1


def _text(value: Any) -> str:
    return "; ".join(cells.texts(value)[:20])


def _with_each_sense(found: Keyed, nested: str) -> Iterable[tuple[str | None, Record]]:
    for key, record in found:
        outer = {name: value for name, value in record.items() if name != nested}
        for sense in _listed(record.get(nested)):
            yield key, outer | (by_language(sense) if isinstance(sense, dict) else {nested: sense})
