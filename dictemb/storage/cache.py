"""The data folder, and a cache of derived files that is keyed by content and safe to share."""

import hashlib
import json
import logging
import os
import zlib
from collections.abc import Callable
from pathlib import Path

from filelock import FileLock, Timeout
from platformdirs import user_cache_path

from dictemb.storage.atomic import atomic, remove, remove_drafts, target_of

log = logging.getLogger(__name__)

MANIFEST = "manifest.json"


def cache_folder() -> Path:
    return _folder("DICTEMB_CACHE")


def data_folder() -> Path:
    return _folder("DICTEMB_DATA")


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
    folder = cache_folder() / "derived" / f"{kind}-{digest(key)}"
    folder.parent.mkdir(parents=True, exist_ok=True)
    lock = _lock_for(folder)
    try:
        lock.acquire(timeout=5)
    except Timeout:
        log.info("Waiting for another job that is building %s", folder.name)
        lock.acquire()
    try:
        if not _is_whole(folder):
            if folder.exists():
                log.warning("The cache entry %s is damaged, so it is built again.", folder.name)
                remove(folder)
            remove_drafts(folder)
            with atomic(folder) as draft:
                draft.mkdir()
                build(draft)
                (draft / MANIFEST).write_text(json.dumps(_checksums(draft)), encoding="utf-8")
    finally:
        lock.release()
    return folder


def entries() -> dict[Path, int]:
    """Each entry's size in bytes, counting what a killed build left."""
    sizes: dict[Path, int] = {}
    for folder in sorted((cache_folder() / "derived").glob("*/")):
        entry = target_of(folder)
        sizes[entry] = sizes.get(entry, 0) + sum(path.stat().st_size for path in folder.iterdir())
    return sizes


def remove_entry(entry: Path) -> bool:
    """False if another process is building it."""
    try:
        with _lock_for(entry).acquire(timeout=0):
            remove(entry)
            remove_drafts(entry)
    except Timeout:
        return False
    return True


def _lock_for(entry: Path) -> FileLock:
    return FileLock(entry.with_name(f"{entry.name}.lock"))


def _folder(variable: str) -> Path:
    return Path(os.environ.get(variable) or user_cache_path("dictemb")).expanduser()


def _is_whole(folder: Path) -> bool:
    try:
        return json.loads((folder / MANIFEST).read_bytes()) == _checksums(folder)
    except (OSError, ValueError):
        return False


def _checksums(folder: Path) -> dict[str, int]:
    sums = {}
    for path in folder.iterdir():
        if path.name != MANIFEST:
            sums[path.name] = 0
            with path.open("rb") as stream:
                while block := stream.read(1 << 20):
                    sums[path.name] = zlib.crc32(block, sums[path.name])
    return sums
