"""Files and folders that appear whole or not at all."""

import glob
import os
import shutil
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path

from dictemb.errors import DictembError

PARTIAL = ".partial-"


def swap(draft: Path, target: Path) -> None:
    if target.exists():
        shutil.copymode(target, draft)
    if not (draft.is_dir() and target.is_dir()):
        draft.replace(target)
        return
    # No system renames over a full folder, so the old one steps aside first.
    old = target.rename(beside(target))
    try:
        draft.rename(target)
    finally:
        if target.exists():
            remove(old)
        else:
            old.rename(target)


@contextmanager
def atomic(target: Path, place: Callable[[Path, Path], None] = swap) -> Iterator[Path]:
    """Yield an unused path beside `target`. The file or folder written there then replaces `target`.

    The path keeps the target's suffixes, for writers that go by them. A link is followed, and stays a
    link, and the target keeps its mode. `place` gets the finished draft and the link's end.
    """
    real = Path(os.path.realpath(target))
    if real.is_dir() and Path.cwd().is_relative_to(real):
        raise DictembError(f"{target} holds the current folder, and cannot be replaced. Name a new folder.")
    if os.path.lexists(real) and not (real.is_file() or real.is_dir()):
        raise DictembError(f"{target} is not an ordinary file or folder. Give another name.")
    real.parent.mkdir(parents=True, exist_ok=True)
    draft = beside(real.with_suffix(target.suffix) if target.is_symlink() and real.is_file() else real)
    try:
        yield draft
        _flush(draft)
        place(draft, real)
    except OSError as error:
        if not error.filename or PARTIAL in str(error.filename):
            error.filename = str(target)
        raise
    finally:
        remove(draft)


def remove(path: Path) -> None:
    if path.is_dir() and not path.is_symlink():
        shutil.rmtree(path, ignore_errors=True)
    elif os.path.lexists(path):
        path.unlink(missing_ok=True)


def drafts_of(target: Path) -> list[Path]:
    return list(target.parent.glob(f"{PARTIAL}{'[0-9a-f]' * 8}-{glob.escape(target.name)}"))


def remove_drafts(target: Path) -> None:
    """Delete what killed writers of `target` left behind. The caller must be its only writer."""
    for draft in drafts_of(target):
        remove(draft)


def target_of(path: Path) -> Path:
    """What a draft was to become, or the path itself if it is no draft."""
    while path.name.startswith(PARTIAL) and (name := path.name[len(PARTIAL) + 9 :]):
        path = path.with_name(name)
    return path


def beside(target: Path) -> Path:
    return target.with_name(f"{PARTIAL}{os.urandom(4).hex()}-{target_of(target).name}")


def _flush(path: Path) -> None:
    for file in path.rglob("*") if path.is_dir() else [path]:
        if file.is_file():
            with file.open("r+b") as stream:
                os.fsync(stream.fileno())
