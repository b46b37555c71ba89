"""Several files out of one zip or tar archive, in a single pass."""

import tarfile
import zipfile
from collections.abc import Collection, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import IO

from dictemb.dictionaries import limits
from dictemb.dictionaries.io import streams
from dictemb.dictionaries.io.files import open_file

_TAR_MARK = slice(257, 262)


def tar_members(path: Path) -> list[str]:
    """The names of the plain files in a tar archive, compressed or not; none for another kind of file."""
    with streams.open_bytes(path) as stream:
        if stream.read(512)[_TAR_MARK] != b"ustar":
            return []
    with _damage_named(path):
        return [name for name, _ in _tar_files(path)]


def unpacked(path: Path, names: Collection[str], folder: Path) -> Iterator[str]:
    """Writes each of these members below `folder`, and yields its name. No name may lead out of it."""
    wanted, packed, size = set(names), path.stat().st_size, 0
    with _damage_named(path):
        for name, stream in _zip_files(path, wanted) if streams.members(path) else _tar_files(path):
            if name in wanted:
                (folder / name).parent.mkdir(parents=True, exist_ok=True)
                with (folder / name).open("wb") as copy:
                    while block := stream.read(streams.HEAD):
                        limits.check_expansion(path, packed, size := size + len(block))
                        copy.write(block)
                yield name


def _zip_files(path: Path, wanted: set[str]) -> Iterator[tuple[str, IO[bytes]]]:
    with open_file(path) as file, zipfile.ZipFile(file) as archive:
        for name in (name for name in archive.namelist() if name in wanted):
            with archive.open(name) as stream:
                yield name, stream


def _tar_files(path: Path) -> Iterator[tuple[str, IO[bytes]]]:
    with streams.open_bytes(path) as file, tarfile.open(fileobj=file, mode="r|") as archive:
        for count, member in enumerate(archive):
            if count > limits.MAX_FILES:
                raise limits.too_many(path)
            if member.isfile() and (stream := archive.extractfile(member)):
                yield member.name.removeprefix("./"), stream


@contextmanager
def _damage_named(path: Path) -> Iterator[None]:
    try:
        yield
    except (*streams.DAMAGE, tarfile.TarError) as error:
        raise streams.damaged(path, error) from None
