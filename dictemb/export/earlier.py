"""Tells an earlier export from a user's own file by its content, as exports get moved and copied."""

import csv
import zipfile
from pathlib import Path

import numpy as np

from dictemb.export.related import COLUMNS

LABELS = {".npy": ".words.txt", ".tsv": ".metadata.tsv"}  # the file of words that goes with each
_LINE = 1 << 20


def numbers(vector: np.ndarray, separator: str) -> bytes:
    # Nine digits bring back every float32 exactly. Other programs write fewer, so they mark a file as ours.
    return (separator.join(["%.9g"] * len(vector)) % tuple(vector.tolist())).encode()


def is_export(path: Path, main: Path) -> bool:
    """`path` is `main` or its file of words. Neither of such a pair is ours without the other."""
    suffix = main.suffix.lower()
    try:
        if suffix in LABELS:
            return _rows(main) == _lines(main.with_name(main.stem + LABELS[suffix]))
        if suffix == ".npz":
            with zipfile.ZipFile(path) as archive:
                return archive.namelist() == ["words.npy", "vectors.npy"]
        return _is_table(path) if suffix in (".csv", ".xlsx") else _is_word2vec(path)
    except (OSError, ValueError, LookupError, SyntaxError, EOFError, zipfile.BadZipFile, csv.Error):
        return False


def _is_word2vec(path: Path) -> bool:
    with path.open("rb") as stream:
        count, width = map(int, stream.readline(100).split())
        first = stream.read(_LINE).partition(b" ")[2]
    if path.suffix.lower() == ".bin":
        return first[4 * width : 4 * width + 1] == b"\n"  # gensim ends no row so
    return _width(first.partition(b"\n")[0], " ") == width and _lines(path) == count + 1


def _rows(path: Path) -> int | None:
    if path.suffix.lower() == ".npy":
        vectors = np.load(path, mmap_mode="r")
        return (
            len(vectors)
            if isinstance(vectors, np.ndarray) and (vectors.ndim, vectors.dtype) == (2, "f")
            else None
        )
    with path.open("rb") as stream:
        return _lines(path) if _width(stream.readline(_LINE).removesuffix(b"\n"), "\t") else None


def _width(line: bytes, separator: str) -> int | None:
    vector = np.array(line.decode().split(separator), np.float32)
    return len(vector) if numbers(vector, separator) == line else None


def _lines(path: Path) -> int:
    with path.open("rb") as stream:
        return sum(block.count(b"\n") for block in iter(lambda: stream.read(_LINE), b""))


def _is_table(path: Path) -> bool:
    """An editor's own column or sheet makes it theirs."""
    if path.suffix.lower() == ".csv":
        with path.open(encoding="utf-8-sig", newline="") as stream:
            rows = csv.reader(stream)
            return tuple(next(rows, ())) == COLUMNS and all(len(row) == len(COLUMNS) for row in rows)
    from openpyxl import load_workbook

    with path.open("rb") as binary:
        book = load_workbook(binary, read_only=True)
        # A spreadsheet program puts its user's name here on saving.
        return not book.properties.lastModifiedBy and all(
            next(sheet.values, ()) == COLUMNS for sheet in book.worksheets
        )
