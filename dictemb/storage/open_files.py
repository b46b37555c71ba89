"""Files that stay open, and are read piece by piece."""

import os
import threading
import weakref
from pathlib import Path

from zlib_ng.zlib_ng import crc32

_BLOCK = 1 << 18


class OpenFile:
    """It outlives a rename or a deletion. It is not mapped: cutting a mapped file kills its reader."""

    def __init__(self, path: Path) -> None:
        self._stream = path.open("rb", buffering=0)
        weakref.finalize(self, self._stream.close)
        self._turn = threading.Lock()
        self.size, self._written = self._stamp()

    def fileno(self) -> int:
        return self._stream.fileno()

    def changed(self) -> bool:
        return self._stamp() != (self.size, self._written)

    def fill(self, buffer: memoryview, start: int) -> int:
        """The number of bytes read, which is less than the buffer's only at the end of the file."""
        done = 0
        while done < len(buffer) and (size := self._read(buffer[done : done + (1 << 30)], start + done)):
            done += size
        return done

    def crc32(self) -> int:
        crc, block = 0, memoryview(bytearray(min(self.size, _BLOCK)))
        for start in range(0, self.size, _BLOCK):
            crc = crc32(block[: self.fill(block, start)], crc)
        return crc

    def _read(self, buffer: memoryview, start: int) -> int:
        if hasattr(os, "preadv"):  # Forked processes share a file's position, and this does not use it.
            return os.preadv(self.fileno(), [buffer], start)
        with self._turn:
            self._stream.seek(start)
            return self._stream.readinto(buffer) or 0

    def _stamp(self) -> tuple[int, int]:
        status = os.fstat(self.fileno())
        return status.st_size, status.st_mtime_ns
