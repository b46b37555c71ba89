"""The fields of an MDF file, and their text without its character styles."""

import re
from collections.abc import Iterator
from itertools import chain

from dictemb.dictionaries import limits
from dictemb.dictionaries.cleaning import clean
from dictemb.dictionaries.reading import Reading

_FIELD = re.compile(r"\n[ \t\xa0\ufeff]*+\\(\S+)")
# Character styles: `|fv{word}` and `fv{word}`, `fv:word`, and `|bword|r`. Projects add styles of their own.
_BRACED = re.compile(r"(?:\|[a-z]{1,3}|\b(?:f[a-z]|sc|u[a-z]))\{([^{}]*)\}")
_CODED = re.compile(r"(?<![\w/.:])(?:f[a-z]|u[bci]|sc|ax|vl):(?=[^\s/])(\S+)")
_BARRED = re.compile(r"\|(?:f[a-z](?= )|[bir*])")


def fields(reading: Reading) -> Iterator[tuple[int, str, str]]:
    """Each field's line, marker and text. A field runs on until the next marker."""
    line, rest = -1, "\n\\start\n"  # what stands above the first marker is a field of no use
    for block in chain(reading.blocks(), ["\n\\end"]):
        parts = _FIELD.split(rest + block)[1:]
        rest = f"\n\\{parts[-2]}{parts[-1]}"
        for marker, text in zip(parts[:-2:2], parts[1:-2:2], strict=True):
            if line := line + 1:
                yield line, marker.lower(), text
            line += text.count("\n")
        if len(rest) > limits.MAX_RECORD:
            raise limits.too_large(reading.path, line + 1)


def plain(text: str) -> str:
    if "{" in text or ":" in text or "|" in text:
        text = _BRACED.sub(r"\1", _BRACED.sub(r"\1", text))  # one style may stand inside another
        # A code styles one word, so the words of a phrase are joined: `fv:two_words`.
        for _ in range(2):
            text = _CODED.sub(lambda match: match[1].replace("_", " "), text)
        text = _BARRED.sub("", text)
    return clean(text.strip())
