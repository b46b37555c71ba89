"""A model's entries: a line of JSON each, which a compact model compresses in small blocks."""

import json
import re
import zlib
from array import array
from collections.abc import Iterator
from itertools import islice
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from dictemb.dictionaries.entry import Entry, from_record, to_record
from dictemb.lexicon.store.folder import ENTRIES, PACKED_ENTRIES, Folder

BLOCK = 32  # entries in each gzip member
_GZIP = 31
_PLACE = re.compile(rb'"place":\{[^}]*\}')
_encode = json.JSONEncoder(separators=(",", ":"), check_circular=False).encode


def line_of(entry: Entry) -> bytes:
    return f"{_encode(to_record(entry))}\n".encode()


def unplaced(line: bytes) -> bytes:
    """What stays the same when the entry moves in its file. It is for comparing, and may not be JSON."""
    return _PLACE.sub(b"", line)


def write_entries(folder: Path, lines: Iterator[bytes], compact: bool) -> dict[str, NDArray]:
    """Return the arrays that belong in the index."""
    offsets, blocks = array("q", [0]), array("q", [0])
    with (folder / (PACKED_ENTRIES if compact else ENTRIES)).open("wb") as stream:
        while block := list(islice(lines, BLOCK)):
            for line in block:
                offsets.append(offsets[-1] + len(line))
            text = b"".join(block)
            blocks.append(blocks[-1] + stream.write(zlib.compress(text, wbits=_GZIP) if compact else text))
    return {"entry_offsets": np.asarray(offsets)} | ({"block_offsets": np.asarray(blocks)} if compact else {})


class EntryFile:
    def __init__(self, folder: Folder, compact: bool) -> None:
        self._folder = folder
        self._offsets = folder.tensor("index.safetensors", "entry_offsets")
        self._blocks = folder.tensor("index.safetensors", "block_offsets") if compact else None
        self._last = -1, b""

    def entry(self, row: int) -> Entry:
        if self._blocks is None:
            return from_record(self._folder.json(ENTRIES, *self._offsets[row : row + 2].tolist()))
        try:
            return from_record(json.loads(self.line(row)))
        except ValueError:
            raise self._folder.damaged(f"{PACKED_ENTRIES} cannot be read") from None

    def line(self, row: int) -> bytes:
        """Its block is kept, as the next row is often asked for next."""
        number, text = self._last
        if number != row // BLOCK:
            self._last = _, text = row // BLOCK, self._block(row // BLOCK)
        first = self._offsets[row - row % BLOCK]
        return text[self._offsets[row] - first : self._offsets[row + 1] - first]

    def _block(self, number: int) -> bytes:
        if self._blocks is None:
            offsets = self._offsets[number * BLOCK :][: BLOCK + 1]
            return self._folder.read(ENTRIES, offsets[0], offsets[-1]).tobytes()
        try:
            packed = self._folder.read(PACKED_ENTRIES, *self._blocks[number : number + 2])
            return zlib.decompress(packed.data, _GZIP)
        except zlib.error:
            raise self._folder.damaged(f"{PACKED_ENTRIES} cannot be read") from None
