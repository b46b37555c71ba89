"""Drafts beside a user's files. Each is noted in the cache, so that a killed command's can be deleted."""

import os
import time
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path

from filelock import FileLock

from dictemb.storage.atomic import atomic, drafts_of, remove, swap, target_of
from dictemb.storage.cache import cache_folder, digest

# Seconds. A draft with no note may be that of another machine, whose command is given this long.
ABANDONED_AFTER = 24 * 3600


@contextmanager
def drafting(target: Path, place: Callable[[Path, Path], None] = swap) -> Iterator[Path]:
    """As `atomic`. It first deletes the drafts of commands that are no longer running."""
    remove_abandoned()
    for old in drafts_of(Path(os.path.realpath(target))):
        with suppress(OSError):
            if not _note(old).exists() and time.time() - old.lstat().st_mtime > ABANDONED_AFTER:
                remove(old)
    with ExitStack() as noted, atomic(target, place) as draft:
        with suppress(OSError):  # A cache that cannot be written stops no command.
            note = _note(draft)
            note.parent.mkdir(parents=True, exist_ok=True)
            noted.callback(_forget, note)
            noted.enter_context(_lock(note))  # The system releases it when the process ends.
            note.write_bytes(os.fsencode(draft))
        yield draft


def remove_abandoned() -> None:
    for note in (cache_folder() / "drafts").glob("*.path"):
        with suppress(OSError, ValueError):  # such as the timeout, if its command still runs
            with _lock(note):
                draft = Path(os.fsdecode(note.read_bytes()))
                if _note(draft) == note and target_of(draft) != draft:
                    remove(draft)
            _forget(note)


def _note(draft: Path) -> Path:
    return cache_folder() / "drafts" / f"{digest(draft)}.path"


def _lock(note: Path) -> FileLock:
    return FileLock(note.with_suffix(".lock"), timeout=0)


def _forget(note: Path) -> None:
    for path in (note, note.with_suffix(".lock")):
        with suppress(OSError):
            path.unlink()
