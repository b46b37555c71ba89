"""Stated limits on input, far above any real dictionary. docs/formats.md lists them."""

from pathlib import Path

from dictemb.errors import DictembError

MB = 1 << 20

MAX_RECORD = 16 * MB  # characters in a line, a row, a JSON record or an XML entry
MAX_HEADWORD = 1000  # characters; an array of words is as wide as its longest
MAX_ELEMENTS = 250_000  # in an XML entry; each takes far more memory than its few characters
MAX_DEPTH = 200  # levels of nesting in JSON and XML
MAX_EXPANDED = 64 * 1024 * MB  # bytes, after decompression
# Dictionaries pack about 3 to 20 times. This is checked against the bytes read so far, so a bomb stops early.
MAX_RATIO = 200
FREE_EXPANSION = 8 * MB  # below this, any ratio is harmless
MAX_DOCUMENT = 64 * MB  # characters; a document is held in memory, as a tree
MAX_PARAGRAPH = 50_000  # characters in Markdown and reST; the time to parse one grows faster than its length
MAX_FILES = 200_000  # in a folder that is searched for documents
MAX_WORKBOOK = 512 * MB  # a sheet and the table of strings are held in memory
MAX_CELLS = 30_000_000  # in the rectangle from A1 to a sheet's last value, which is held in memory too


def too_large(path: Path, line: int, limit: str = f"{MAX_RECORD // MB} MB") -> DictembError:
    return DictembError(
        f"{path}, line {line}: this record is larger than the limit of {limit}. "
        "Look for a missing line break, quote or closing tag, or split the record."
    )


def too_long(path: Path, line: int | None, word: str) -> DictembError:
    return DictembError(
        f"{path}{f', line {line}' if line else ''}: the word {word[:30] + '...'!r} has {len(word):,} "
        f"characters, and the limit for a headword is {MAX_HEADWORD:,}. "
        "Shorten it, or look for a missing separator or line break."
    )


def too_deep(path: Path, line: int, limit: int | str = MAX_DEPTH) -> DictembError:
    return DictembError(
        f"{path}, line {line}: this record is nested deeper than the limit of {limit} levels. "
        "No dictionary needs that many, so check that it is the right file."
    )


def too_many(folder: Path) -> DictembError:
    return DictembError(
        f"{folder} holds more than the limit of {MAX_FILES:,} files. Name the subfolder or the file to read."
    )


def check_expansion(path: Path, packed: int, expanded: int, most: int = MAX_EXPANDED) -> None:
    if expanded > most:
        raise DictembError(
            f"{path} is larger than the limit of {most // MB:,} MB when decompressed. "
            "Split it, or save it as CSV or JSON Lines, uncompressed."
        )
    if expanded > max(FREE_EXPANSION, packed * MAX_RATIO):
        raise DictembError(
            f"{path} decompresses to more than the limit of {MAX_RATIO} times its size. "
            "If you trust it, decompress it yourself and use the result."
        )
