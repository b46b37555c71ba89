"""A file's text, in lines or blocks."""

import codecs
import io
import re
from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial
from itertools import islice
from pathlib import Path

from dictemb.dictionaries import limits
from dictemb.dictionaries.io import streams
from dictemb.dictionaries.source import option
from dictemb.errors import DictembError

BLOCK = 1 << 20
SAMPLED_BLOCKS = 16
# Bytes that do not decode are kept as lone surrogates, so that the message can give their line.
_UNDECODED = re.compile("[\ud800-\udfff]")
_CONTROLS = bytes(set(range(32)) - set(b"\t\n\r"))
_DECLARED = re.compile(rb"(?:coding|charset)\s*[=:](?!\s*.?utf-8)")


def encoding_of(path: Path, stated: str | None = None) -> str:
    if stated:
        try:
            b"text".decode(stated, "replace")
        except (LookupError, ValueError):
            raise DictembError(
                f"The encoding {stated!r} is not known. Try utf-8, utf-16 or cp1252."
            ) from None
        return codecs.lookup(stated).name
    with streams.open_bytes(path) as stream:
        start = islice(iter(partial(stream.read, BLOCK), b""), SAMPLED_BLOCKS)
        # Plain ASCII says nothing about the rest of the file.
        sample = next((block for block in start if b"\0" in block or not block.isascii()), b"")
    if _is_plain_utf8(sample):
        return "utf-8"
    import chardet

    name = chardet.detect(sample, max_bytes=BLOCK, prefer_superset=True)["encoding"]
    if name is None:
        raise DictembError(
            f"{path} is a binary file from its first bytes on, not text. Save the dictionary as CSV, xlsx or "
            f"JSON. If it is text, set {option('encoding', 'NAME')}."
        )
    return codecs.lookup(name.replace("ascii", "utf-8")).name


def _is_plain_utf8(sample: bytes) -> bool:
    """With no sign of anything else. chardet says the same, but takes as long as reading a whole glossary."""
    try:
        text, _ = codecs.utf_8_decode(sample)  # The sample may end inside a character.
    except UnicodeError:
        return False
    if sample and text.isascii():  # Its only other byte is the last.
        return False
    has_controls = len(sample.translate(None, _CONTROLS)) < len(sample)
    return not (has_controls or sample.startswith(codecs.BOM_UTF8) or _DECLARED.search(sample[:4096].lower()))


def lines(path: Path, encoding: str, member: str | None = None, strict: bool = True) -> Iterator[str]:
    with _open_text(path, encoding, member) as text:
        for number, line in enumerate(iter(partial(text.readline, limits.MAX_RECORD + 1), ""), 1):
            if len(line) > limits.MAX_RECORD:
                raise limits.too_large(path, number)
            if strict and not line.isascii() and _UNDECODED.search(line):
                raise _undecodable(path, encoding, f"line {number}")
            yield line.removeprefix("\ufeff")  # files that were joined have one in the middle, too


def blocks(path: Path, encoding: str) -> Iterator[str]:
    line = 1
    with _open_text(path, encoding) as text:
        for number, block in enumerate(iter(partial(text.read, BLOCK), "")):
            if match := _UNDECODED.search(block):
                line += block.count("\n", 0, match.start())
                raise _undecodable(path, encoding, f"line {line}")
            line += block.count("\n")
            yield block if number else block.lstrip("\ufeff")


@contextmanager
def _open_text(path: Path, encoding: str, member: str | None = None) -> Iterator[io.TextIOWrapper]:
    with streams.open_bytes(path, member) as stream:
        try:
            yield io.TextIOWrapper(stream, encoding, errors="surrogateescape")
        except UnicodeError as error:
            raise _undecodable(path, encoding, getattr(error, "reason", "line 1")) from None


def _undecodable(path: Path, encoding: str, place: str) -> DictembError:
    return DictembError(
        f"{path}, {place}: the text is not valid {encoding}. "
        f"Save the file as UTF-8, or set {option('encoding', 'NAME')}."
    )
