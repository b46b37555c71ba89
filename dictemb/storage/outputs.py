"""Files and folders that a user names, which are replaced only if dictemb wrote them."""

import os
import shutil
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from dictemb.errors import DictembError
from dictemb.storage.atomic import atomic, swap
from dictemb.storage.cache import cache_folder, digest, file_digest


@contextmanager
def writing(
    target: Path,
    kind: str = "",
    *,
    force: bool = False,
    new: bool = False,
    ours: Callable[[Path], bool] | None = None,
) -> Iterator[Path]:
    """As `atomic`, if `target` is missing, empty, unchanged since it was written here, or `ours(target)`.

    Only a target that was written as the same `kind` counts, so that an export replaces no dictionary.
    With `force`, any file is replaced, and any folder takes the new files and keeps its others.
    With `new`, nothing is replaced but an empty folder.
    """
    before = _stamp(target)
    taken = before is not None
    if new and (taken or target.is_file()):
        raise DictembError(f"{target} already exists, and is left as it is. Name a new folder.")
    foreign = taken and not (_has_receipt(target, kind) or (ours and ours(target)))
    if foreign and not force:
        raise DictembError(
            f"{target} already exists, and is not as this command writes it, so it is kept. "
            "Choose another name, or give --force."
        )

    def place(draft: Path, real: Path) -> None:
        if real.exists() and real.is_dir() != draft.is_dir():
            raise DictembError(f"{target} is a {'folder' if real.is_dir() else 'file'}. Choose another name.")
        if _stamp(real) != before:
            raise _overtaken(target)
        if foreign and real.is_dir():
            shutil.copytree(draft, real, copy_function=os.replace, dirs_exist_ok=True)
            return
        content = _content(draft, kind)
        if taken or draft.is_file():
            swap(draft, real)
        elif not _claim(draft, real):
            raise _overtaken(target)
        with suppress(OSError):  # Without its receipt, the next write merely asks for --force.
            _receipt(real).parent.mkdir(parents=True, exist_ok=True)
            _receipt(real).write_text(content, "ascii")

    new_folders = [folder for folder in target.parents if not folder.exists()]
    try:
        with atomic(target, place) as draft:
            yield draft
    except BaseException:
        for folder in new_folders:
            with suppress(OSError):
                folder.rmdir()
        raise


def _is_empty(path: Path) -> bool:
    """Or missing."""
    return not (any(path.iterdir()) if path.is_dir() else path.exists() and path.stat().st_size)


def _claim(draft: Path, folder: Path) -> bool:
    """Neither step succeeds on a full folder, so of two writers that get this far, one loses."""
    try:
        with suppress(FileNotFoundError):
            shutil.copymode(folder, draft)
            folder.rmdir()
        draft.rename(folder)
    except OSError:
        if _is_empty(folder):
            raise
        return False
    return True


def _overtaken(target: Path) -> DictembError:
    return DictembError(f"Another command wrote {target} meanwhile, and that is kept. Choose another name.")


def _stamp(path: Path) -> object:
    """Changes when anything at `path` is written."""
    if _is_empty(path):
        return None
    found = (
        each.stat() for each in (path, *sorted(path.iterdir() if path.is_dir() else ())) if each.exists()
    )
    return [(each.st_ino, each.st_size, each.st_mtime_ns) for each in found]


def _receipt(path: Path) -> Path:
    return cache_folder() / "receipts" / digest(os.path.realpath(path))


def _has_receipt(path: Path, kind: str) -> bool:
    return _receipt(path).is_file() and _receipt(path).read_text("ascii") == _content(path, kind)


def _content(path: Path, kind: str) -> str:
    files = sorted(path.rglob("*")) if path.is_dir() else [path]
    return digest([kind, *((file.relative_to(path), file.is_file() and file_digest(file)) for file in files)])
