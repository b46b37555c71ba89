"""The data folder, and a bounded cache of derived files that is keyed by content and safe to share."""

from __future__ import annotations

import hashlib
import json
import logging
import os
import re
import sys
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING, TypeVar

from dictemb.errors import DictembError
from dictemb.storage.atomic import PARTIAL, atomic, beside, remove, remove_drafts, target_of
from dictemb.storage.open_files import OpenFile

if TYPE_CHECKING:
    from filelock import BaseFileLock

log = logging.getLogger(__name__)

T = TypeVar("T")

MANIFEST = "manifest.json"
LIMIT_GB = 10.0
MAX_HELD = 32  # each costs a file descriptor
_ENTRY = re.compile(r"[\w.-]+-[0-9a-f]{16}")
# The manifests of the entries that this process used last. While one is open, its entry is not evicted.
_held: dict[Path, OpenFile] = {}


def cache_folder() -> Path:
    return _folder("DICTEMB_CACHE")


def data_folder() -> Path:
    return _folder("DICTEMB_DATA")


def limit() -> float:
    """In bytes."""
    given = os.environ.get("DICTEMB_CACHE_GB")
    with suppress(ValueError):
        if (gigabytes := float(given or LIMIT_GB)) >= 0:
            return gigabytes * 1e9
    raise DictembError(f"DICTEMB_CACHE_GB is {given!r}. Set it to a number of gigabytes, such as 2.5.")


def digest(value: object) -> str:
    """A short stable hash of JSON-like settings."""
    return hashlib.sha256(json.dumps(value, sort_keys=True, default=str).encode()).hexdigest()[:16]


def file_digest(path: Path) -> str:
    with path.open("rb") as stream:
        return hashlib.file_digest(stream, "sha256").hexdigest()


def cached(kind: str, key: object, build: Callable[[Path], None]) -> Path:
    """Return the folder that `build` fills for this key, building it only if it is missing or damaged.

    `key` must hold everything that the result depends on. Of several processes that ask at once,
    one builds and the others wait.
    """
    return _entry(kind, key, build, _is_whole, _checksums)


def found(kind: str, key: object) -> Path | None:
    """What `cached` would return, if it need not be built."""
    folder = _path(kind, key)
    return folder if _hold(folder) and _is_whole(folder) else None


def shelf(kind: str, key: object) -> Path:
    """A folder that its owner fills bit by bit, and checks itself. It is evicted like any other entry."""
    return _entry(kind, key, lambda folder: None, lambda folder: True)


def entries() -> dict[Path, int]:
    """Each entry's bytes, counting what a killed build left. The one used longest ago is first."""
    sizes: dict[Path, int] = {}
    used: dict[Path, int] = {}
    for folder in (cache_folder() / "derived").glob("*/"):
        entry = target_of(folder)
        if _ENTRY.fullmatch(entry.name) and not folder.is_symlink() and (folder != entry or _is_ours(entry)):
            with suppress(FileNotFoundError):  # Another process has moved it on.
                used[entry] = max(used.get(entry, 0), folder.stat().st_mtime_ns)
                sizes[entry] = sizes.get(entry, 0) + _size(folder)
    return {entry: sizes[entry] for entry in sorted(sizes, key=used.__getitem__)}


def trim() -> None:
    """Delete the entries used longest ago, until the rest fit the limit or are all in use."""
    for draft in (cache_folder() / "derived").glob(f"{PARTIAL}*"):
        if _ENTRY.fullmatch((entry := target_of(draft)).name):
            # Its lock is free only if its builder was killed.
            with suppress(OSError), _lock_for(entry).acquire(timeout=0):
                remove_drafts(entry)
    sizes = entries()
    excess = sum(sizes.values()) - limit()
    for entry, size in sizes.items():
        if excess > 0 and entry not in _held and remove_entry(entry):
            excess -= size


def remove_entry(entry: Path) -> bool:
    """False if another process is building or using it."""
    _held.pop(entry, None)
    try:
        with _lock_for(entry).acquire(timeout=0):
            if _is_ours(entry):
                with suppress(FileNotFoundError):
                    _guard = None if sys.platform == "win32" else _pin(entry, exclusive=True)
                entry.rename(beside(entry))  # Windows refuses this while a file in it is open.
            remove_drafts(entry)
    except (TimeoutError, BlockingIOError, PermissionError):
        return False
    return True


def opened(kind: str, key: object, open_: Callable[[Path], T], build: Callable[[Path], None]) -> T:
    """As `cached`, for a folder that checks its own files: `open_` raises if it is damaged."""
    results: list[T | None] = [None]

    def whole(folder: Path) -> bool:
        results[0] = _tried(open_, folder)
        return results[0] is not None

    folder = _entry(kind, key, build, whole)
    return open_(folder) if results[0] is None else results[0]


def opened_if_there(kind: str, key: object, open_: Callable[[Path], T]) -> T | None:
    return _tried(open_, folder) if _hold(folder := _path(kind, key)) else None


def _tried(open_: Callable[[Path], T], folder: Path) -> T | None:
    with suppress(DictembError, OSError):
        return open_(folder)
    return None


def discard(kind: str, key: object) -> None:
    """Unless another process is using it."""
    if (folder := _path(kind, key)).exists():
        remove_entry(folder)


def _path(kind: str, key: object) -> Path:
    return cache_folder() / "derived" / f"{kind}-{digest(key)}"


def _entry(
    kind: str,
    key: object,
    build: Callable[[Path], None],
    whole: Callable[[Path], bool],
    checksums: Callable[[Path], dict[str, int]] = lambda _: {},
) -> Path:
    folder = _path(kind, key)
    if _hold(folder) and whole(folder):
        return folder
    limit()  # A mistake in it is reported before the work.
    folder.parent.mkdir(parents=True, exist_ok=True)
    lock = _lock_for(folder)
    try:
        lock.acquire(timeout=5)
    except TimeoutError:
        log.info("Waiting for another job that is building %s", folder.name)
        lock.acquire()
    try:
        if not (_hold(folder) and whole(folder)):
            _held.pop(folder, None)
            if folder.exists():
                log.warning("The cache entry %s is damaged, so it is built again.", folder.name)
                remove(folder)
            remove_drafts(folder)
            with atomic(folder) as draft:
                draft.mkdir()
                build(draft)
                (draft / MANIFEST).write_text(json.dumps(checksums(draft)), encoding="utf-8")
            _hold(folder)
    finally:
        lock.release()
    trim()
    return folder


def _size(folder: str | Path) -> int:
    with os.scandir(folder) as items:
        return sum(
            _size(item.path)
            if item.is_dir(follow_symlinks=False)
            else item.stat(follow_symlinks=False).st_size
            for item in items
        )


def _hold(entry: Path) -> bool:
    """Mark the entry as used just now, and as in use. False if it is not there."""
    try:
        manifest = _pin(entry)
    except (FileNotFoundError, BlockingIOError):
        return False
    _held.pop(entry, None)
    _held[entry] = manifest
    for old in list(_held)[:-MAX_HELD]:
        _held.pop(old, None)
    with suppress(OSError):  # A read-only cache still answers.
        os.utime(entry)
    return entry.is_dir()


def _pin(entry: Path, exclusive: bool = False) -> OpenFile:
    manifest = OpenFile(entry / MANIFEST)
    if sys.platform != "win32":
        import fcntl

        try:
            fcntl.flock(manifest, (fcntl.LOCK_EX if exclusive else fcntl.LOCK_SH) | fcntl.LOCK_NB)
        except BlockingIOError:
            raise
        except OSError:  # Some network file systems have no locks.
            pass
    return manifest


def _lock_for(entry: Path) -> BaseFileLock:
    from filelock import FileLock  # It imports asyncio, which a query has no time for.

    return FileLock(entry.with_name(f"{entry.name}.lock"))


def _folder(variable: str) -> Path:
    if given := os.environ.get(variable):
        return Path(given).expanduser()
    from platformdirs import user_cache_path

    return user_cache_path("dictemb")


def _is_ours(folder: Path) -> bool:
    """The manifest is an entry's receipt. A name such as `results-2024010112000000` proves nothing."""
    try:
        return all(type(crc) is int for crc in json.loads((folder / MANIFEST).read_bytes()).values())
    except (OSError, ValueError, AttributeError):
        return False


def _is_whole(folder: Path) -> bool:
    try:
        return json.loads((folder / MANIFEST).read_bytes()) == _checksums(folder)
    except (OSError, ValueError):
        return False


def _checksums(folder: Path) -> dict[str, int]:
    files = (path for path in folder.rglob("*") if path.is_file() and path != folder / MANIFEST)
    return {path.relative_to(folder).as_posix(): OpenFile(path).crc32() for path in files}
