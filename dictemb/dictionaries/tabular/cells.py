"""A cell or a JSON value as text, a list or a number."""

import json
import math
import re
from typing import Any

_QUOTED = re.compile(r"""'((?:[^'\\]|\\.)*+)'?|"((?:[^"\\]|\\.)*+)"?""")
_LIST_START = re.compile(r"""\s*\[\s*(?:u?['"]|\])""")
_ESCAPE = re.compile(r"\\(u[0-9a-cA-Ce-fE-F][0-9a-fA-F]{3}|.)")
_SEPARATORS = re.compile(r"[,;|\n、，；]")
_EMBEDDED = re.compile(
    r"""\[sound:([^\[\]]++)\]|\bsrc=(?:"([^"<>]++)"|'([^'<>]++)'|([^\s"'<>]++))|\]\(([^\s()\]]++)"""
)
_NUMBER = re.compile(r"[-+]?\d{1,12}(?:[.,]\d*)?(?:[eE]\+?0?\d)?")
_THOUSANDS = re.compile(r"(?<=\d)[,.'’\s](?=\d{3}\b)")


def word_set(words: str) -> frozenset[str]:
    return frozenset(words.split())


def flat(value: Any) -> list[Any]:
    if isinstance(value, list):
        return [leaf for item in value for leaf in flat(item)]
    return [] if value is None else [value]


def texts(value: Any) -> list[str]:
    if isinstance(value, str):
        return [value]
    if isinstance(value, list):
        return [text for item in value for text in texts(item)]
    if isinstance(value, dict):
        return texts(
            next((value[key] for key in ("text", "word", "example", "name", "form") if key in value), None)
        )
    missing = value is None or (isinstance(value, float) and math.isnan(value))  # as pandas writes it
    if missing:
        return []
    return [json.dumps(value) if isinstance(value, int | float) else str(value)]  # YAML has dates


def first(value: Any) -> str:
    return value if isinstance(value, str) else next(iter(texts(value)), "")


def headword(value: Any) -> str:
    """`NaN`, `true` and `7` are headwords, even where a program wrote them without quotes."""
    return json.dumps(value) if isinstance(value, float) else first(value)


def items(values: list[Any] | None) -> list[str]:
    """A JSON list as it is. A cell is split, whether it reads `a, b` or `['a', 'b']`."""
    found = []
    for value in values or ():
        if not isinstance(value, str):
            found += texts(value)
        elif _LIST_START.match(value):
            found += [_ESCAPE.sub(_unescaped, single or double) for single, double in _QUOTED.findall(value)]
        else:
            found += _SEPARATORS.split(value)
    return found


def paths(cell: str) -> list[str]:
    """The files that a cell names: plainly, or as HTML, Markdown or Anki embeds them."""
    embedded = [next(filter(None, found)) for found in _EMBEDDED.findall(cell)]
    return embedded or [path for part in re.split(r"[;|\n]", cell) if "." in (path := part.strip())]


def glosses(language: str, value: Any) -> list[tuple[str, str]]:
    """Texts with their language, which our own records give for each."""
    if isinstance(value, list) and all(isinstance(item, list) and len(item) == 2 for item in value):
        return [(first(tag), first(text)) for tag, text in value]
    return [(language, "; ".join(texts(value)).strip())]


def whole_number(text: str) -> int | None:
    match = _NUMBER.fullmatch(_THOUSANDS.sub("", text.replace("−", "-")))
    number = float(match[0].replace(",", ".")) if match else math.nan
    return int(number) if number.is_integer() else None


def _unescaped(match: re.Match[str]) -> str:
    return chr(int(match[1][1:], 16)) if len(match[1]) > 1 else match[1]
