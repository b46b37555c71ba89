"""A file's bytes, decompressed and held within the limits."""

import bz2
import gzip
import io
import lzma
import zipfile
import zlib
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path, PurePosixPath
from typing import IO, Any

from dictemb.dictionaries import limits
from dictemb.dictionaries.io.files import open_file
from dictemb.errors import DictembError

HEAD = 1 << 18
# An xlsx or ods file is a zip archive too, but one that is read as a whole.
WORKBOOKS = {"xl/workbook.xml", "META-INF/manifest.xml"}
UNPACKERS: dict[bytes, Any] = {b"\x1f\x8b": gzip.open, b"BZh": bz2.open, b"\xfd7zXZ": lzma.open}
# zipfile raises RuntimeError for a password, and NotImplementedError, a kind of it, for an unknown method.
DAMAGE = (EOFError, OSError, RuntimeError, ValueError, lzma.LZMAError, zlib.error, zipfile.BadZipFile)
# What comes beside the dictionary in an archive.
COMPANIONS = ("readme", "license", "licence", "copying", "citation", ".", "~$")


class Unpacked(io.RawIOBase):
    """Counts what a decompressor gives, and names the place where it fails."""

    def __init__(self, stream: IO[bytes], packed: IO[bytes], path: Path) -> None:
        self._stream, self._packed, self._path = stream, packed, path
        self._size, self._line = 0, 1

    def readable(self) -> bool:
        return True

    def readinto(self, buffer: Any) -> int:
        try:
            block = self._stream.read1(len(buffer))  # type: ignore[attr-defined]
        except DAMAGE as error:
            raise damaged(self._path, error, self._line) from None
        self._size += len(block)
        self._line += block.count(b"\n")
        limits.check_expansion(self._path, self._packed.tell(), self._size)
        buffer[: len(block)] = block
        return len(block)


def damaged(path: Path, error: Exception, line: int | None = None) -> DictembError:
    place = f", line {line}" if line else ""
    return DictembError(
        f"{path}{place}: the compressed data is truncated or damaged ({error}). Copy or download it again."
    )


def members(path: Path) -> list[str]:
    """The names in a zip archive; none for another kind of file."""
    with open_file(path) as stream:
        if stream.read(4) != b"PK\x03\x04":
            return []
        try:
            return [name for name in zipfile.ZipFile(stream).namelist() if not name.endswith("/")]
        except DAMAGE as error:
            raise damaged(path, error) from None


def is_workbook(path: Path) -> bool:
    """True for xlsx, ods and xls, also in an archive."""
    start = head(path)
    if start.startswith(b"\xd0\xcf\x11\xe0"):  # the container of every old Office file
        return path.suffix.lower() == ".xls" or "Workbook\0".encode("utf-16-le") in start
    is_other_document = b"opendocument." in start[:100] and b"opendocument.spreadsheet" not in start[:100]
    return start.startswith(b"PK\x03\x04") and not is_other_document


@contextmanager
def open_bytes(path: Path, member: str | None = None) -> Iterator[IO[bytes]]:
    with ExitStack() as stack:
        stream = stack.enter_context(open_file(path))
        start = stream.peek(8)
        unpack = next((unpack for magic, unpack in UNPACKERS.items() if start.startswith(magic)), None)
        names = members(path)
        if names and WORKBOOKS.isdisjoint(names):
            try:
                archive = stack.enter_context(zipfile.ZipFile(stream))
                inner = stack.enter_context(archive.open(member or _only_member(path, names)))
            except DAMAGE as error:
                raise damaged(path, error) from None
        elif unpack:
            inner = stack.enter_context(unpack(stream))
        else:
            yield stream
            return
        yield io.BufferedReader(Unpacked(inner, stream, path), 1 << 16)


def head(path: Path) -> bytes:
    with open_bytes(path) as stream:
        return stream.read(HEAD)


def try_unpacking(path: Path) -> None:
    """Meet a bomb at the speed of decompression, before millions of its lines have been parsed."""
    with open_bytes(path) as stream:
        for _ in range(limits.FREE_EXPANSION // HEAD + 1):
            if not stream.read(HEAD):
                return


def _only_member(path: Path, names: list[str]) -> str:
    wanted = [name for name in names if not PurePosixPath(name).name.lower().startswith(COMPANIONS)]
    # FieldWorks exports a LIFT file together with its ranges, writing systems and pictures.
    wanted = [name for name in wanted if name.lower().endswith(".lift")] or wanted
    if len(wanted) != 1:
        raise DictembError(
            f"{path} is an archive of {len(names)} files ({', '.join(names[:8])}). "
            "Unpack it and use the one that holds the dictionary."
        )
    return wanted[0]
