"""Sentence vectors by their text, in one SQLite file for each encoder, which builds may share."""

import hashlib
import logging
import sqlite3
import time
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from functools import cached_property
from pathlib import Path
from typing import Self

import numpy as np
from numpy.typing import NDArray
from zlib_ng import zlib_ng

from dictemb.storage.cache import limit, shelf

log = logging.getLogger(__name__)

VERSION = 2  # raise it when the file changes, or the same model and text would give another vector
SHARE = 0.25  # of the cache's limit, for one encoder
SAVE_SECONDS = 1.0
WAIT_SECONDS = 60.0
BLOCK = 900  # keys in one statement

Halves = NDArray[np.float16]


class VectorCache:
    """Any failure only costs time: the texts are then encoded again."""

    def __init__(self, encoder: object) -> None:
        self._encoder = encoder
        self._pending: list[tuple[bytes, bytes, int]] = []
        self._saved, self._failed = time.monotonic(), False

    def fill(self, texts: Sequence[str], vectors: Halves) -> NDArray[np.bool_]:
        """Writes the rows that it holds, and says which they are. `texts` are distinct."""
        found = np.zeros(len(texts), bool)
        with suppress(_UnusableError), self._database() as database:
            for at in range(0, len(texts), BLOCK):
                rows = {_key(text): row for row, text in enumerate(texts[at : at + BLOCK], at)}
                query = f"SELECT text, vector, crc FROM vectors WHERE text IN ({','.join('?' * len(rows))})"
                whole = {
                    rows[key]: vector
                    for key, vector, crc in database.execute(query, list(rows))
                    if isinstance(vector, bytes) and zlib_ng.crc32(key + vector) == crc
                }
                halves = np.frombuffer(b"".join(whole.values()), np.float16).reshape(-1, vectors.shape[1])
                vectors[list(whole)], found[list(whole)] = halves, True
        return found

    def add(self, texts: Sequence[str], vectors: Halves) -> None:
        for key, vector in zip(map(_key, texts), map(np.ndarray.tobytes, vectors), strict=True):
            self._pending.append((key, vector, zlib_ng.crc32(key + vector)))
        if time.monotonic() - self._saved > SAVE_SECONDS:
            self._save()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *error: object) -> None:
        self._save()

    def _save(self) -> None:
        rows, self._pending = self._pending, []
        if rows:
            # A row takes about a tenth more than its vector. The oldest make room.
            kept = int(SHARE * limit() / (1.1 * len(rows[0][1]) + 64))
            with suppress(_UnusableError), self._database() as database, database:
                database.executemany("INSERT OR REPLACE INTO vectors VALUES (?, ?, ?)", rows)
                database.execute("DELETE FROM vectors WHERE rowid <= last_insert_rowid() - ?", [kept])
        self._saved = time.monotonic()

    @cached_property
    def _path(self) -> Path:
        return shelf(f"sentences-{VERSION}", self._encoder) / "vectors.sqlite"

    @contextmanager
    def _database(self) -> Iterator[sqlite3.Connection]:
        if self._failed:
            raise _UnusableError
        try:
            database = sqlite3.connect(self._path, timeout=WAIT_SECONDS)
            try:
                database.execute("PRAGMA synchronous = OFF")  # each row is checked when it is read
                database.execute("CREATE TABLE IF NOT EXISTS vectors (text BLOB UNIQUE, vector BLOB, crc)")
                yield database
            finally:
                database.close()
        except (sqlite3.OperationalError, OSError) as error:
            log.warning("Sentence vectors cannot be kept in the cache: %s.", error)
            self._failed = True
            raise _UnusableError from None
        except sqlite3.DatabaseError:
            log.warning("The cache entry %s is damaged, so it is built again.", self._path.parent.name)
            with suppress(OSError):
                self._path.unlink()
            raise _UnusableError from None


class _UnusableError(Exception):
    pass


def _key(text: str) -> bytes:
    return hashlib.blake2b(text.encode(), digest_size=16).digest()
