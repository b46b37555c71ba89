"""A model's entries: a line of JSON each, which a compact model compresses in small blocks."""

import json
import zlib
from array import array
from collections.abc import Iterable
from itertools import islice
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from dictemb.dictionaries.entry import Entry, from_record, to_record
from dictemb.lexicon.store.folder import ENTRIES, PACKED_ENTRIES, Folder

BLOCK = 32  # entries in each gzip member
_GZIP = 31


def write_entries(folder: Path, entries: Iterable[Entry], compact: bool) -> dict[str, NDArray]:
    """Return the arrays that belong in the index."""
    encode = json.JSONEncoder(separators=(",", ":"), check_circular=False).encode
    lines = (f"{encode(to_record(entry))}\n".encode() for entry in entries)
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
        start, stop = self._offsets[row : row + 2].tolist()
        if self._blocks is None:
            return from_record(self._folder.json(ENTRIES, start, stop))
        number, text = self._last
        first = int(self._offsets[row - row % BLOCK])
        try:
            if number != row // BLOCK:
                number = row // BLOCK
                packed = self._folder.read(PACKED_ENTRIES, *self._blocks[number : number + 2])
                self._last = number, (text := zlib.decompress(packed.data, _GZIP))
            return from_record(json.loads(text[start - first : stop - first]))
        except (ValueError, zlib.error):
            raise self._folder.damaged(f"{PACKED_ENTRIES} cannot be read") from None
