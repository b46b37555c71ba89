"""JSON values with their lines: from JSON Lines, or one at a time from inside a large document."""

import math
import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import suppress
from decimal import Decimal
from functools import partial
from itertools import chain, islice
from typing import Any

import ijson
from pydantic_core import from_json

from dictemb.dictionaries import limits
from dictemb.dictionaries.io.streams import HEAD
from dictemb.dictionaries.reading import Reading

Event = tuple[str, Any]  # as ijson's `basic_parse` gives them
Batch = tuple[int, int, Sequence[Event]]  # a line, its characters and its events

END: Event = ("end", None)
EVENTS_SKETCHED = 20_000
_LINES = partial(bytes.splitlines, keepends=True)
_RECORD_START = re.compile(rb"(\n(?: |  |    |\t)?)(?=\{)")
_STRING = r'"(?:[^"\\]++|\\.)*+"'
_UP_TO_LAST_STRING = re.compile(rf'(?:[^"]*+{_STRING})*+', re.DOTALL)
# Not JSON, but Python writes NaN, and people leave a comma after the last item.
_LAX = re.compile(r"NaN|,(?=\s*[\]}])")
_STRING_OR_LAX = re.compile(f"{_STRING}|{_LAX.pattern}")
_MENDED = {"NaN": "9e999", ",": ""}


def json_lines(reading: Reading) -> Iterator[tuple[int, dict[str, Any]]]:
    for number, line in enumerate(reading.lines(strict=False), 1):
        if line.isspace() or not line:
            continue
        try:
            record = from_json(line)
        except (ValueError, TypeError) as error:
            if "recursion limit" in str(error):  # the parser's own is MAX_DEPTH
                raise limits.too_deep(reading.path, number) from None
            record = None
            with suppress(ValueError, TypeError):  # as when the lines were cut from an array
                record = from_json(_STRING_OR_LAX.sub(lambda m: m[0] * (m[0] != ","), line).rstrip(", \n"))
        if isinstance(record, dict):
            yield number, record
        else:
            reading.report.skip("line that is not a valid JSON object", number)


def json_records(reading: Reading) -> Iterator[tuple[int, dict[str, Any]]]:
    """As `json_lines`, but the records may also have been gathered into an array, or indented."""
    start = reading.head.lstrip()
    if not start.startswith(("[", "{\n")):
        yield from json_lines(reading)
        return
    scanner = Scanner(reading, _batches(reading, _RECORD_START.split))
    for _ in scanner.children() if start[0] == "[" else iter(scanner.peek, "end"):
        line, record = scanner.line, scanner.value()
        if isinstance(record, dict):
            yield line, record
        else:
            reading.report.skip("record that is not a valid JSON object", line)


class Scanner:
    """Walks through a document and holds no more of it than one value. `batches` may come from any parser."""

    def __init__(self, reading: Reading, batches: Iterable[Batch] | None = None) -> None:
        self._reading, self.line, self._size = reading, 1, 0
        self.key_lines: dict[str, int] = {}  # of the last value's own keys
        batches, start, size = iter(_batches(reading) if batches is None else batches), [], 0
        for batch in batches:
            start.append(batch)
            if (size := size + batch[1]) > HEAD or len(start) > EVENTS_SKETCHED:
                break
        first = islice(chain.from_iterable(events for _, _, events in start), EVENTS_SKETCHED)
        self.sketch = self._built(next(first, END), first, 0)  # the first value, cut short if it is large
        self._events = self._counted(chain(start, batches))
        self._next = next(self._events, END)

    def peek(self) -> str:
        """The kind of the next event, such as `start_map`; `end` after the last."""
        return self._next[0]

    def value(self) -> Any:
        self._size = 0
        self.key_lines.clear()
        value = self._built(self._next, self._events, 0)
        self._next = next(self._events, END)
        return value

    def children(self) -> Iterator[str | None]:
        """Enter an object or an array. At each key (None in an array) the caller must take one value."""
        self._next = next(self._events, END)
        while self._next[0] not in ("end_map", "end_array", "end"):
            key = None
            if self._next[0] == "map_key":
                key, self._next = self._next[1], next(self._events, END)
            yield key
        self._next = next(self._events, END)

    def _counted(self, batches: Iterable[Batch]) -> Iterator[Event]:
        for self.line, size, events in batches:
            self._size += size
            if self._size > limits.MAX_RECORD:
                raise limits.too_large(self._reading.path, self.line)
            yield from events

    def _built(self, first: Event, events: Iterator[Event], depth: int) -> Any:
        kind, value = first
        if kind != "start_map" and kind != "start_array":
            if type(value) is Decimal:
                return number if math.isfinite(number := float(value)) else math.nan
            return value
        if depth >= limits.MAX_DEPTH:
            raise limits.too_deep(self._reading.path, self.line)
        items: Any = {} if kind == "start_map" else []
        for event in events:
            kind, value = event
            if kind == "map_key":
                if not depth:
                    self.key_lines[value] = self.line
                event = next(events, END)
                items[value] = event[1] if event[0] == "string" else self._built(event, events, depth + 1)
            elif kind == "end_map" or kind == "end_array":
                break
            else:
                items.append(self._built(event, events, depth + 1))
        return items


def _batches(reading: Reading, split: Callable[[bytes], list[bytes]] = _LINES) -> Iterator[Batch]:
    """The parser knows no lines, so it is fed piece by piece."""
    events = ijson.sendable_list()
    parser = ijson.basic_parse_coro(events, multiple_values=True)
    line, cause = 1, ""
    try:
        for block in _mended(reading):
            for piece in filter(None, split(block.encode())):
                parser.send(piece)
                yield line, len(piece), events[:]
                events.clear()
                line += piece.count(10)
        cause = "the file ends too early"
        parser.close()
        yield line, 0, events
    except (ijson.JSONError, ValueError, ArithmeticError) as error:
        cause = cause or re.split(r"\n|\\n", str(error))[0].rpartition("error: ")[2].rstrip(".")[:100]
        raise reading.error(
            line, f"the JSON is truncated or malformed ({cause}). Mend it, or export it again."
        ) from None


def _mended(reading: Reading) -> Iterator[str]:
    """The text as strict JSON, in blocks that end outside any string."""
    rest, line = "", 1
    for block in chain(reading.blocks(), [""]):
        text = rest + block
        end = _UP_TO_LAST_STRING.match(text).end() if block else len(text)  # type: ignore[union-attr]
        text, rest = text[:end], text[end:]
        line += text.count("\n")
        if len(rest) > limits.MAX_RECORD:
            raise limits.too_large(reading.path, line)
        yield _STRING_OR_LAX.sub(lambda m: _MENDED.get(m[0], m[0]), text) if _LAX.search(text) else text
