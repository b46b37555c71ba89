"""YAML glossaries, in any shape that JSON may have. No tag is acted on, so loading never runs code."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

import yaml

from dictemb.dictionaries import limits
from dictemb.dictionaries.entry import Entry
from dictemb.dictionaries.formats.json_shapes import read_json
from dictemb.dictionaries.io.json_values import Batch, Event
from dictemb.dictionaries.reading import Reading
from dictemb.dictionaries.tabular.columns import usual

LOADER = getattr(yaml, "CBaseLoader", yaml.BaseLoader)
NULLS = ("", "~", "null", "Null", "NULL")
MAX_REPEATS = 10  # times the file's size that its aliases may add
EVENT_SIZE = 32  # what a repeated value counts for beside its characters, so that an empty one is not free


@dataclass(slots=True)
class Collection:
    is_map: bool
    is_merged: bool = False  # its keys go to the map around it, as after `<<:`
    key: str | None = None  # that waits for its value


def read_yaml(reading: Reading) -> Iterator[Entry]:
    entries: list[Entry] = []
    for entry in read_json(reading, _batches(reading)):
        entries.append(entry)
        reading.report.senses = len(entries)  # by which the reader knows that the keys fit
    reading.report.senses = 0
    # Glossaries for web sites point at each other's entries by their ids.
    words = {sense.id: entry.word for entry in entries for sense in entry.senses}
    for entry in entries:
        senses = (
            replace(s, references=tuple(words.get(to, to) for to in s.references)) for s in entry.senses
        )
        yield replace(entry, senses=tuple(senses))


def _batches(reading: Reading) -> Iterator[Batch]:
    """Every scalar is text, so `no`, `007` and `1e3` stay as they are written."""
    stack = [Collection(is_map=False)]
    for line, event in _events(reading):
        outer, size = stack[-1], 0
        found: list[Event] = []
        is_merge = outer.key == "<<" or (outer.is_merged and not outer.is_map)
        if isinstance(event, yaml.CollectionEndEvent):
            found = [] if stack.pop().is_merged else [("end_map" if outer.is_map else "end_array", None)]
        elif outer.is_map and outer.key is None:
            if not isinstance(event, yaml.ScalarEvent):
                raise reading.error(line, "a key is a list or a map. If it is text, put quotes around it.")
            outer.key = event.value
        else:
            if outer.key is not None and not (is_merge and isinstance(event, yaml.CollectionStartEvent)):
                found, size = [("map_key", outer.key)], len(outer.key)
            if isinstance(event, yaml.ScalarEvent):
                # A programming glossary has `term: null`.
                is_word = event.value and usual(outer.key or "").role == "word"
                is_null = event.value in NULLS and not (event.style or is_word)
                if not (is_null and not outer.is_map):
                    found.append(("null", None) if is_null else ("string", event.value))
                size += len(event.value)
                found = [] if is_merge else found
            else:
                stack.append(inner := Collection(isinstance(event, yaml.MappingStartEvent), is_merge))
                found += [] if is_merge else [("start_map" if inner.is_map else "start_array", None)]
                if len(stack) > limits.MAX_DEPTH + 1:
                    raise limits.too_deep(reading.path, line)
            outer.key = None
        if found:
            yield line, size, found


def _events(reading: Reading) -> Iterator[tuple[int, yaml.Event]]:
    """The events of the values, with each alias written out."""
    text = "".join(reading.lines())
    kept: list[yaml.Event] = []  # those within an anchor
    anchors: dict[str, slice] = {}
    unfinished: list[tuple[str, int, int]] = []  # anchor, depth, and start in `kept`
    depth, allowed = 0, max(limits.MB, MAX_REPEATS * len(text))
    for event in _parsed(reading, text):
        line, events = event.start_mark.line + 1 if event.start_mark else 1, [event]
        if isinstance(event, yaml.AliasEvent):
            if event.anchor not in anchors:
                raise reading.error(line, f"*{event.anchor} is no known alias. If it is text, quote it.")
            events = kept[anchors[event.anchor]]
            allowed -= sum(EVENT_SIZE + len(getattr(each, "value", "")) for each in events)
            if allowed < 0:
                raise reading.error(
                    line,
                    f"the aliases add more than the limit of {MAX_REPEATS} times its size. Write them out.",
                )
        elif isinstance(event, yaml.NodeEvent):
            unfinished += [(event.anchor, depth, len(kept))] if event.anchor else []
            depth += isinstance(event, yaml.CollectionStartEvent)
        elif isinstance(event, yaml.CollectionEndEvent):
            depth -= 1
        else:
            continue
        if unfinished:
            kept += events
            if unfinished[-1][1] == depth:
                anchor, _, start = unfinished.pop()
                anchors[anchor] = slice(start, len(kept))
        for each in events:
            yield line, each


def _parsed(reading: Reading, text: str) -> Iterator[yaml.Event]:
    try:
        yield from yaml.parse(text, LOADER)
    except yaml.YAMLError as error:
        mark = getattr(error, "problem_mark", None)
        cause = getattr(error, "problem", None) or getattr(error, "reason", "")
        line = mark.line + 1 if mark else text.encode()[: getattr(error, "position", 0)].count(b"\n") + 1
        if "nesting depth" in str(cause):
            raise limits.too_deep(reading.path, line) from None
        raise reading.error(
            line,
            f"the YAML is malformed ({cause}). Indent with spaces, and put quotes around a text with ': '.",
        ) from None
