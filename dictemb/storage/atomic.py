"""Files and folders that appear whole or not at all."""

import glob
import os
import shutil
import uuid
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

PARTIAL = ".partial-"


@contextmanager
def atomic(target: Path) -> Iterator[Path]:
    """Yield an unused path beside `target`. The file or folder written there then replaces `target`.

    The path keeps the target's suffixes, for writers that go by them.
    """
    target.parent.mkdir(parents=True, exist_ok=True)
    draft = _beside(target)
    try:
        yield draft
        _flush(draft)
        if draft.is_dir() and target.is_dir():
            # No system renames over a full folder, so the old one steps aside first.
            old = target.rename(_beside(target))
            draft.rename(target)
            remove(old)
        else:
            draft.replace(target)
    except OSError as error:
        if not error.filename or PARTIAL in str(error.filename):
            error.filename = str(target)
        raise
    finally:
        remove(draft)


def remove(path: Path) -> None:
    if path.is_dir():
        shutil.rmtree(path, ignore_errors=True)
    else:
        path.unlink(missing_ok=True)


def remove_drafts(target: Path) -> None:
    """Delete what killed writers of `target` left behind. The caller must be its only writer."""
    for draft in target.parent.glob(f"{PARTIAL}{'?' * 8}-{glob.escape(target.name)}"):
        remove(draft)


def target_of(path: Path) -> Path:
    """What a draft was to become, or the path itself if it is no draft."""
    return path.with_name(path.name[len(PARTIAL) + 9 :]) if path.name.startswith(PARTIAL) else path


def _beside(target: Path) -> Path:
    return target.with_name(f"{PARTIAL}{uuid.uuid4().hex[:8]}-{target.name}")


def _flush(path: Path) -> None:
    for file in path.rglob("*") if path.is_dir() else [path]:
        if file.is_file():
            with file.open("r+b") as stream:
                os.fsync(stream.fileno())
