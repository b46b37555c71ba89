"""Putting a changed dictionary back into its archive."""

import bz2
import copy
import gzip
import io
import lzma
import zipfile
import zlib
from collections.abc import Callable, Mapping
from pathlib import Path

from dictemb.errors import DictembError

PACKERS: dict[str, Callable[[bytes], bytes]] = {
    ".gz": gzip.compress,
    ".bz2": bz2.compress,
    ".xz": lzma.compress,
}


def packed(content: bytes, original: bytes, file: Path, out: Path) -> bytes:
    """`content` as the name `out` asks for it. `original` is what `file` held, once unpacked."""
    suffix = out.suffix.lower()
    if content == original and suffix == file.suffix.lower():
        return file.read_bytes()
    if suffix != ".zip":
        return PACKERS.get(suffix, bytes)(content)
    if zipfile.is_zipfile(file):
        with zipfile.ZipFile(file) as archive:
            checksum = zlib.crc32(original)
            if name := next((each.filename for each in archive.infolist() if checksum == each.CRC), None):
                return with_members(file.read_bytes(), {name: content})
    raise DictembError(f"{out} would be a zip archive, but {file} is not in one. Give it the same extension.")


def with_members(archive: bytes, changed: Mapping[str, bytes]) -> bytes:
    result = io.BytesIO()
    with zipfile.ZipFile(io.BytesIO(archive)) as old, zipfile.ZipFile(result, "w") as new:
        new.comment = old.comment
        for member in old.infolist():
            new.writestr(copy.copy(member), changed.get(member.filename) or old.read(member))
    return result.getvalue()
