"""Writes a lexicon in the format that a file's extension names."""

import re
from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path

import numpy as np

from dictemb.errors import DictembError
from dictemb.export.related import COLUMNS, related_rows
from dictemb.export.sheets import write_csv, write_xlsx
from dictemb.lexicon.lexicon import Lexicon
from dictemb.progress import track
from dictemb.storage.atomic import atomic

_BLANK = re.compile(r"[\s\0]")
_BREAK = re.compile(r"[^\S ]|\0")  # any blank but a plain space


def export(lexicon: Lexicon, path: Path, k: int = 10) -> list[Path]:
    """Return the files written. `k` is the number of related entries in a table for editors."""
    writers: dict[str, Callable[[Lexicon, Path], list[Path]]] = {
        ".txt": partial(_word2vec, binary=False),
        ".vec": partial(_word2vec, binary=False),
        ".bin": partial(_word2vec, binary=True),
        ".npz": _npz,
        ".npy": _npy,
        ".tsv": _projector,
        ".csv": partial(_related, k=k, write=write_csv),
        ".xlsx": partial(_related, k=k, write=write_xlsx),
    }
    if path.suffix.lower() not in writers:
        raise DictembError(f"{path}: the extension names no format. End it with one of {', '.join(writers)}.")
    if path.is_dir():
        raise DictembError(f"{path} is a folder. Give the name of a file.")
    if path.exists() and any(
        Path(str(source.get("file"))).name == path.name for source in lexicon.about.sources
    ):
        raise DictembError(
            f"{path} has the name of this model's dictionary, so it is kept. Choose another name."
        )
    return writers[path.suffix.lower()](lexicon, path)


def spaceless(words: Sequence[str]) -> list[str]:
    """Distinct word2vec keys: `_` for each blank, and `#2` after a key that another word already has."""
    taken = set(words)
    keys = []
    for word in words:
        key = plain = _BLANK.sub("_", word)
        number = 1
        while key != word and key in taken:
            number += 1
            key = f"{plain}#{number}"
        taken.add(key)
        keys.append(key)
    return keys


def _word2vec(lexicon: Lexicon, path: Path, binary: bool) -> list[Path]:
    with atomic(path) as draft, draft.open("wb") as stream:
        stream.write("{} {}\n".format(*lexicon.vectors.shape).encode())
        rows = zip(spaceless(lexicon.words), lexicon.vectors.astype("<f4", copy=False), strict=True)
        for key, vector in track(rows, "Writing vectors", len(lexicon)):
            stream.write(f"{key} ".encode() + (vector.tobytes() if binary else _numbers(vector, " ")) + b"\n")
    return [path]


def _npz(lexicon: Lexicon, path: Path) -> list[Path]:
    with atomic(path) as draft, draft.open("wb") as stream:
        # Compressed, as every word is padded to the length of the longest.
        np.savez_compressed(stream, words=np.array(lexicon.words), vectors=lexicon.vectors)
    return [path]


def _npy(lexicon: Lexicon, path: Path) -> list[Path]:
    labels = path.with_name(f"{path.stem}.words.txt")
    with atomic(path) as draft, atomic(labels) as labels_draft, draft.open("wb") as stream:
        np.save(stream, lexicon.vectors)
        _write_labels(labels_draft, lexicon.words)
    return [path, labels]


def _projector(lexicon: Lexicon, path: Path) -> list[Path]:
    labels = path.with_name(f"{path.stem}.metadata.tsv")
    with atomic(path) as draft, atomic(labels) as labels_draft, draft.open("wb") as stream:
        for vector in track(lexicon.vectors, "Writing vectors", len(lexicon)):
            stream.write(_numbers(vector, "\t") + b"\n")
        _write_labels(labels_draft, lexicon.words)  # The Projector wants no header over a single column.
    return [path, labels]


def _related(lexicon: Lexicon, path: Path, k: int, write: Callable) -> list[Path]:
    with atomic(path) as draft:
        write(draft, COLUMNS, related_rows(lexicon, k))
    return [path]


def _write_labels(path: Path, words: Sequence[str]) -> None:
    path.write_bytes("".join(f"{_BREAK.sub(' ', word)}\n" for word in words).encode())


def _numbers(vector: np.ndarray, separator: str) -> bytes:
    # Nine digits bring back every float32 exactly.
    return (separator.join(["%.9g"] * len(vector)) % tuple(vector.tolist())).encode()
