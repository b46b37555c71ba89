"""Lists of integer lists, packed as flat values with offsets."""

from array import array
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import chain
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from dictemb.vectors import spans

Ints = NDArray[np.integer[Any]]

BLOCK = 1 << 20


@dataclass(frozen=True)
class Ragged:
    """Row `i` is `values[offsets[i]:offsets[i + 1]]`."""

    values: Ints
    offsets: Ints

    @classmethod
    def of(cls, rows: Iterable[Iterable[int]]) -> "Ragged":
        lists = [list(row) for row in rows]
        offsets = np.cumsum([0, *map(len, lists)])
        return cls(np.fromiter(chain.from_iterable(lists), np.int32, offsets[-1]), offsets)

    @classmethod
    def open(cls, folder: Path, name: str) -> "Ragged":
        return cls(open_array(folder / name, "i"), open_array(folder / f"{name}.offsets", "q"))

    def __len__(self) -> int:
        return len(self.offsets) - 1

    def __getitem__(self, row: int) -> Ints:
        return self.values[self.offsets[row] : self.offsets[row + 1]]

    def __iter__(self) -> Iterator[Ints]:
        return map(self.__getitem__, range(len(self)))

    @property
    def lengths(self) -> Ints:
        return np.diff(self.offsets)

    @property
    def owners(self) -> Ints:
        """For each value, its row."""
        return np.repeat(np.arange(len(self)), self.lengths)

    def take(self, rows: Ints) -> "Ragged":
        lengths = self.offsets[rows + 1] - self.offsets[rows]
        return Ragged(self.values[spans(self.offsets, rows)], np.concatenate([[0], np.cumsum(lengths)]))

    def grouped(self, offsets: Ints) -> "Ragged":
        """Join runs of rows, such as the senses of each headword, without copying values."""
        return Ragged(self.values, self.offsets[offsets])

    def counts(self, size: int) -> Ints:
        """How often each of `size` ids occurs. Works in blocks, since values may be mapped from disk."""
        counts = np.zeros(size, np.int64)
        for start in range(0, len(self.values), 8 * BLOCK):
            counts += np.bincount(self.values[start : start + 8 * BLOCK], minlength=size)
        return counts


class ArrayWriter:
    """Streams integers to a raw file. `kind` is an `array` type code."""

    def __init__(self, path: Path, kind: str) -> None:
        self._path, self._buffer = path, array(kind)
        path.touch()

    def extend(self, values: Iterable[int]) -> None:
        self._buffer.extend(values)
        if len(self._buffer) >= BLOCK:
            self.flush()

    def flush(self) -> None:
        with self._path.open("ab") as stream:
            self._buffer.tofile(stream)
        del self._buffer[:]


class RaggedWriter:
    def __init__(self, folder: Path, name: str) -> None:
        self._values = ArrayWriter(folder / name, "i")
        self._offsets = ArrayWriter(folder / f"{name}.offsets", "q")
        self._offsets.extend((0,))
        self._size = 0

    def append(self, row: list[int]) -> None:
        if row:
            self._values.extend(row)
            self._size += len(row)
        self._offsets.extend((self._size,))

    def flush(self) -> None:
        self._values.flush()
        self._offsets.flush()


def open_array(path: Path, kind: str) -> Ints:
    # An empty file cannot be mapped, and a plain view is quicker to slice than an np.memmap.
    return np.asarray(np.memmap(path, kind, "r")) if path.stat().st_size else np.empty(0, kind)
