"""The files that lie with a dictionary, in its folder or archive. Nothing outside that is ever opened."""

import os
import posixpath
import zipfile
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from functools import cached_property, lru_cache
from pathlib import Path
from threading import RLock
from unicodedata import normalize

from lxml import etree

from dictemb.dictionaries import bundles, limits
from dictemb.dictionaries.io import streams
from dictemb.dictionaries.io.files import open_file
from dictemb.errors import DictembError

MAX_XML = 32 * limits.MB


class Companions:
    """A name has `/` between its parts, and starts from the main file's folder, or else from the top."""

    def __init__(self, path: Path) -> None:
        bundle = bundles.find(path)
        # A workbook or a Word file is an archive too, but its sounds and pictures lie beside it.
        is_archive = path.is_file() and (
            path.suffix.lower() == ".zip" or bool(bundle and bundle.root == path)
        )
        self._members = dict.fromkeys(streams.members(path) if is_archive else ())
        self._archive = path if self._members else None
        self._open: zipfile.ZipFile | None = None
        self._turn = RLock()
        self._root = (path if path.is_dir() else path.parent).resolve()
        if bundle and bundle.root == path:
            self.main = bundle.names[0]
        else:
            self.main = min(self._members, key=lambda name: name.count("/"), default=path.name)

    def find(self, name: str) -> str | None:
        """The file's own name, for `read`. Windows and macOS ignore case and how an accent is stored."""
        return self._inside(posixpath.join(posixpath.dirname(self.main), name)) or self._inside(name)

    def beside(self, suffix: str) -> list[str]:
        """The names of the files next to the main one that end so."""
        folder = posixpath.dirname(self.main)
        packed = (posixpath.basename(name) for name in self._members if posixpath.dirname(name) == folder)
        names = packed if self._archive else _listing(self._root / folder).values()
        return sorted(name for name in names if name.lower().endswith(suffix))

    def _inside(self, name: str) -> str | None:
        parts = posixpath.normpath(name).split("/")
        # This refuses an absolute path and `..`, as well as hidden files and Windows' drives and streams.
        if any(not part or part.startswith(".") or ":" in part or "\0" in part for part in parts):
            return None
        if self._archive:
            wanted = "/".join(parts)
            return wanted if wanted in self._members else self._loose_members.get(_loose(wanted))
        path = self._root
        for part in parts:
            if not os.path.lexists(path / part) and (part := _listing(path).get(_loose(part), "")) == "":
                return None
            path /= part
        # A link may lead anywhere, so it is the target that must be inside.
        real = Path(os.path.realpath(path))
        if not real.is_relative_to(self._root) or not os.path.isfile(real):  # noqa: PTH113
            return None
        inside = real.relative_to(self._root)
        return None if any(part.startswith(".") for part in inside.parts) else inside.as_posix()

    def read(self, name: str, limit: int) -> bytes:
        if self._archive:
            try:
                with self.held(), self._open.open(name) as member:  # type: ignore[union-attr]
                    content = member.read(limit + 1)
            except (KeyError, *streams.DAMAGE) as error:
                raise DictembError(f"it is damaged in its archive ({error})") from None
        else:
            with open_file(self._root / name) as stream:
                content = stream.read(limit + 1)
        if len(content) > limit:
            raise DictembError(f"it is larger than {limit // limits.MB} MB")
        return content

    @contextmanager
    def held(self) -> Iterator[None]:
        """Keeps an archive open for many reads. At other times its owner must be able to replace it."""
        with self._turn, ExitStack() as stack:
            if self._archive and not self._open:
                stream = stack.enter_context(open_file(self._archive))
                self._open = stack.enter_context(zipfile.ZipFile(stream))
                stack.callback(setattr, self, "_open", None)
            yield

    def stamp(self, name: str) -> object:
        """Changes when the file is saved."""
        found = (self._archive or self._root / name).stat()
        return found.st_size, found.st_mtime_ns

    def xml(self, name: str) -> etree._Element:
        """Without namespaces. No entity is expanded, and no other file is read."""
        parser = etree.XMLParser(resolve_entities=False, remove_comments=True, remove_pis=True)
        try:
            root = etree.fromstring(self.read(name, MAX_XML), parser)
        except etree.XMLSyntaxError as error:
            raise DictembError(f"it is not well-formed XML ({error.msg})") from None
        for node in root.iter(etree.Element):
            node.tag = etree.QName(node).localname
        return root

    @cached_property
    def _loose_members(self) -> dict[str, str]:
        return {_loose(spelling): name for name in self._members for spelling in _spellings(name)}


def _loose(name: str) -> str:
    return normalize("NFC", name).casefold().replace("\\", "/")


def _spellings(name: str) -> Iterator[str]:
    yield name
    # macOS writes a name in UTF-8 without saying so, and it is then read as the old code page of zip files.
    with suppress(UnicodeError):
        yield name.encode("cp437").decode()


def _listing(folder: Path) -> dict[str, str]:
    try:
        return _listed(folder, folder.stat().st_mtime_ns)
    except OSError:
        return {}


@lru_cache(maxsize=16)
def _listed(folder: Path, changed: int) -> dict[str, str]:
    return {_loose(path.name): path.name for path in folder.iterdir()}
