"""JSON values with their lines: from JSON Lines, or one at a time from inside a large document."""

import json
import re
from bisect import bisect_left
from collections.abc import Iterator
from typing import Any

from pydantic_core import from_json

from dictemb.dictionaries import limits
from dictemb.dictionaries.reading import Reading
from dictemb.errors import DictembError

_SPACE = re.compile(r"\s*")
_DECODER = json.JSONDecoder()
LOOKAHEAD = 64  # so that a number or an escape is never judged by its first half


def json_lines(reading: Reading) -> Iterator[tuple[int, dict[str, Any]]]:
    for number, line in enumerate(reading.lines(strict=False), 1):
        if line.isspace() or not line:
            continue
        record = _parse(reading, number, line)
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
    scanner = Scanner(reading)
    for _ in scanner.children() if start[0] == "[" else iter(scanner.peek, ""):
        line, record = scanner.line, scanner.value()
        if isinstance(record, dict):
            yield line, record
        else:
            reading.report.skip("record that is not a valid JSON object", line)


def sketch(reading: Reading) -> Any:
    """The document as far as the head of the file holds it, and as far as it is well-formed."""

    def up_to(end: int) -> Any:
        return _parse(reading, 1, reading.head[:end], partial=True)

    ends = range(reading.head.find("{") + 1, len(reading.head))
    return up_to(ends.stop) or up_to(
        ends.start + bisect_left(ends, True, key=lambda end: up_to(end) is None) - 1
    )


def _parse(reading: Reading, line: int, text: str, partial: bool = False) -> Any:
    """The value, or None if the text is not JSON. The parser's own limit on nesting is MAX_DEPTH."""
    try:
        return from_json(text, allow_partial=partial)
    except (ValueError, TypeError) as error:
        if "recursion limit" in str(error):
            raise limits.too_deep(reading.path, line) from None
        return None


class Scanner:
    """Walks through a document and holds no more of it than one value."""

    def __init__(self, reading: Reading) -> None:
        self._reading, self._blocks = reading, reading.blocks()
        self._text, self._at, self.line = "", 0, 1

    def peek(self) -> str:
        """The next character that is not a space; empty at the end."""
        while True:
            self._advance(_SPACE.match(self._text, self._at).end())  # type: ignore[union-attr]
            if self._at < len(self._text) or not self._fill():
                return self._text[self._at : self._at + 1]

    def value(self) -> Any:
        self.peek()
        while True:
            try:
                _, end = _DECODER.raw_decode(self._text, self._at)
                if end + LOOKAHEAD < len(self._text) or not self._fill():
                    break
            except RecursionError:
                raise limits.too_deep(self._reading.path, self.line) from None
            except json.JSONDecodeError as error:
                cut = error.msg.startswith("Unterminated") or error.pos + LOOKAHEAD > len(self._text)
                if not (cut and self._fill()):
                    self._advance(error.pos)
                    raise self._invalid(error.msg.removesuffix(" at").removesuffix(" starting")) from None
            except ValueError:
                raise self._invalid("a number is too long") from None
        # Parsed once more, so that the limits and the strictness are those of JSON Lines.
        value = _parse(self._reading, self.line, self._text[self._at : end])
        self._advance(end)
        return value

    def children(self) -> Iterator[str | None]:
        """Enter an object or an array. At each key (None in an array) the caller must take one value."""
        closing = "}" if self._take("{[") == "{" else "]"
        while self.peek() != closing:
            key = None
            if closing == "}":
                if self.peek() != '"':
                    raise self._invalid("expected a key in double quotes")
                key = self.value() or ""
                self._take(":")
            self.peek()
            yield key
            if self.peek() != closing:
                self._take(",")
        self._take(closing)

    def _take(self, allowed: str) -> str:
        found = self.peek()
        if not found or found not in allowed:
            raise self._invalid(f"expected {' or '.join(map(repr, allowed))}")
        self._at += 1
        return found

    def _advance(self, to: int) -> None:
        self.line += self._text.count("\n", self._at, to)
        self._at = to

    def _fill(self) -> bool:
        if len(self._text) - self._at > limits.MAX_RECORD:
            raise limits.too_large(self._reading.path, self.line)
        if block := next(self._blocks, ""):
            self._text, self._at = self._text[self._at :] + block, 0
        return bool(block)

    def _invalid(self, cause: str) -> DictembError:
        if self._at >= len(self._text):
            cause = "the file ends too early"
        return self._reading.error(
            self.line, f"the JSON is truncated or malformed ({cause.lower()}). Mend it, or export it again."
        )
