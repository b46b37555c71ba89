"""Writes a lexicon in the format that a file's extension names."""

import re
from collections.abc import Callable, Sequence
from contextlib import ExitStack
from functools import partial
from pathlib import Path

import numpy as np

from dictemb.errors import DictembError
from dictemb.export.related import COLUMNS, related_rows
from dictemb.export.sheets import write_csv, write_xlsx
from dictemb.lexicon.lexicon import Lexicon
from dictemb.progress import track
from dictemb.project.project import AnySource, Project
from dictemb.project.protected import protected
from dictemb.storage.outputs import writing

MAX_PADDED = 1000
LABELS = {".npy": ".words.txt", ".tsv": ".metadata.tsv"}  # the file of words that goes with each
_BLANK = re.compile(r"[\s\0]")
_BREAK = re.compile(r"[^\S ]|\0")  # any blank but a plain space


def export(source: AnySource, path: Path, k: int = 10, *, force: bool = False) -> list[Path]:
    """Return the files written. `k` is the number of related entries in a table for editors."""
    writers: dict[str, Callable[..., None]] = {
        ".txt": partial(_word2vec, binary=False),
        ".vec": partial(_word2vec, binary=False),
        ".bin": partial(_word2vec, binary=True),
        ".npz": _npz,
        ".npy": _npy,
        ".tsv": _projector,
        ".csv": partial(_related, k=k, write=write_csv),
        ".xlsx": partial(_related, k=k, write=write_xlsx),
    }
    if (suffix := path.suffix.lower()) not in writers:
        raise DictembError(f"{path}: the extension names no format. End it with one of {', '.join(writers)}.")
    paths = [path, path.with_name(path.stem + LABELS[suffix])] if suffix in LABELS else [path]
    for each in paths:
        if each.is_dir():
            raise DictembError(f"{each} is a folder. Give the name of a file.")
    with ExitStack() as stack:
        inputs = protected(project := Project.of(source))
        drafts = [stack.enter_context(writing(each, "export", inputs=inputs, force=force)) for each in paths]
        writers[suffix](project.lexicon, *drafts)
    return paths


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


def _numbers(vector: np.ndarray, separator: str) -> bytes:
    # Nine digits bring back every float32 exactly.
    return (separator.join(["%.9g"] * len(vector)) % tuple(vector.tolist())).encode()


def _word2vec(lexicon: Lexicon, path: Path, binary: bool) -> None:
    with path.open("wb") as stream:
        stream.write("{} {}\n".format(*lexicon.vectors.shape).encode())
        rows = zip(spaceless(lexicon.words), lexicon.vectors.astype("<f4", copy=False), strict=True)
        for key, vector in track(rows, "Writing vectors", len(lexicon)):
            stream.write(f"{key} ".encode() + (vector.tobytes() if binary else _numbers(vector, " ")) + b"\n")


def _npz(lexicon: Lexicon, path: Path) -> None:
    # A model of an earlier release may hold a word of any length, and every word is padded to the longest.
    if (longest := max(map(len, lexicon.words))) > MAX_PADDED:
        raise DictembError(
            f"A word of this model has {longest:,} characters, over the limit of {MAX_PADDED:,} for .npz. "
            "Export to .npy."
        )
    with path.open("wb") as stream:
        np.savez_compressed(stream, words=np.array(lexicon.words), vectors=lexicon.vectors)


def _npy(lexicon: Lexicon, path: Path, labels: Path) -> None:
    vectors = np.ascontiguousarray(lexicon.vectors)
    with path.open("wb") as stream:
        # `np.save` reports a failed write without its cause, or not at all.
        np.lib.format.write_array_header_1_0(stream, np.lib.format.header_data_from_array_1_0(vectors))
        stream.write(vectors.data)
    _write_labels(labels, lexicon.words)


def _projector(lexicon: Lexicon, path: Path, labels: Path) -> None:
    with path.open("wb") as stream:
        for vector in track(lexicon.vectors, "Writing vectors", len(lexicon)):
            stream.write(_numbers(vector, "\t") + b"\n")
    _write_labels(labels, lexicon.words)  # The Projector wants no header over a single column.


def _related(lexicon: Lexicon, path: Path, k: int, write: Callable) -> None:
    write(path, COLUMNS, related_rows(lexicon, k))


def _write_labels(path: Path, words: Sequence[str]) -> None:
    path.write_bytes("".join(f"{_BREAK.sub(' ', word)}\n" for word in words).encode())
