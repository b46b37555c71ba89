"""Files and folders that a user names. One is replaced only by its receipt, and never if it is an input."""

import os
import shutil
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path

from dictemb.errors import DictembError
from dictemb.storage.atomic import swap
from dictemb.storage.cache import cache_folder, digest, file_digest
from dictemb.storage.drafts import drafting


class TakenError(DictembError):
    """The name holds something that only `force` may replace."""


@contextmanager
def writing(
    target: Path,
    kind: str = "",
    *,
    inputs: Iterable[Path] = (),
    made_from: Sequence[Path] = (),
    force: bool = False,
    new: bool = False,
    ours: Callable[[Path], bool] | None = None,
) -> Iterator[Path]:
    """As `atomic`, if `target` is missing, empty, or as its receipt says that it was written.

    A receipt counts only for the same `kind`, so that an export replaces no dictionary, and for the same
    files `made_from`. `ours` reads the receipt of a folder that holds its own, as a model does.
    With `force`, any other file is replaced, and any other folder takes the new files and keeps the rest.
    With `new`, nothing is replaced but an empty folder. Nothing ever replaces one of `inputs`.
    """
    guard = Inputs([*inputs, *made_from])
    before = _stamp(target)
    taken = before is not None
    sources = [os.path.realpath(path) for path in made_from]
    objection = taken and not (ours and ours(target)) and _objection(target, kind, sources)
    guard.check([target], ours=not objection)
    if new and (taken or target.is_file()):
        raise DictembError(f"{target} already exists, and is left as it is. Choose a new name.")
    if objection and not force:
        raise TakenError(
            f"{target} already exists, and {objection}, so it is kept. Choose another name, or give --force."
        )
    if taken and not objection and target.is_dir():
        guard.check(target.rglob("*"), ours=True)

    def place(draft: Path, real: Path) -> None:
        if real.exists() and real.is_dir() != draft.is_dir():
            raise DictembError(f"{target} is a {'folder' if real.is_dir() else 'file'}. Choose another name.")
        if _stamp(real) != before:
            raise overtaken(target)
        if objection and real.is_dir():
            guard.check(real / file.relative_to(draft) for file in draft.rglob("*") if file.is_file())
            shutil.copytree(draft, real, copy_function=os.replace, dirs_exist_ok=True)
            return
        receipt = "\n".join([_content(draft, kind), *sources])
        if taken or draft.is_file():
            swap(draft, real)
        elif not claim(draft, real):
            raise overtaken(target)
        with suppress(OSError):  # Without its receipt, the next write merely asks for --force.
            _receipt(real).parent.mkdir(parents=True, exist_ok=True)
            _receipt(real).write_bytes(os.fsencode(receipt))

    with no_new_folders(target), drafting(target, place) as draft:
        yield draft


class Inputs:
    """What a command reads. A folder stands for the files in it, but for the command's own output."""

    def __init__(self, paths: Iterable[Path]) -> None:
        self._files: set[object] = set()
        self._folders: list[Path] = []
        for path in paths:
            if path.is_dir():
                self._folders.append(Path(os.path.realpath(path)))
            else:
                self._files |= _names(path)

    def check(self, targets: Iterable[Path], ours: bool = False) -> None:
        """`ours` says that a receipt vouches for them."""
        for target in targets:
            real = Path(os.path.realpath(target))
            is_within = real.is_file() and any(real.is_relative_to(folder) for folder in self._folders)
            if self._files & _names(target) or real in self._folders or (is_within and not ours):
                raise DictembError(
                    f"{target} is one of the files to read, and is never written over, even with --force. "
                    "Choose another name."
                )


@contextmanager
def no_new_folders(target: Path) -> Iterator[None]:
    """If the writing fails, the folders that were made for it go too."""
    missing = [folder for folder in target.parents if not folder.exists()]
    try:
        yield
    except BaseException:
        for folder in missing:
            with suppress(OSError):
                folder.rmdir()
        raise


def is_empty(path: Path) -> bool:
    """Or missing."""
    return not (any(path.iterdir()) if path.is_dir() else path.exists() and path.stat().st_size)


def claim(draft: Path, folder: Path) -> bool:
    """Neither step succeeds on a full folder, so of two writers that get this far, one loses."""
    try:
        with suppress(FileNotFoundError):
            shutil.copymode(folder, draft)
            folder.rmdir()
        draft.rename(folder)
    except OSError:
        if is_empty(folder):
            raise
        return False
    return True


def overtaken(target: Path) -> DictembError:
    return DictembError(f"Another command wrote {target} meanwhile, and that is kept. Choose another name.")


def _names(path: Path) -> set[object]:
    """Links, hard links and another letter case all lead to one file, which need not exist yet."""
    names: set[object] = {os.path.normcase(os.path.realpath(path))}
    with suppress(OSError):
        if (status := path.stat()).st_ino:  # Some network drives have no such numbers.
            names.add((status.st_dev, status.st_ino))
    return names


def _stamp(path: Path) -> object:
    """Changes when anything at `path` is written."""
    if is_empty(path):
        return None
    found = (
        each.stat() for each in (path, *sorted(path.iterdir() if path.is_dir() else ())) if each.exists()
    )
    return [(each.st_ino, each.st_size, each.st_mtime_ns) for each in found]


def _receipt(path: Path) -> Path:
    """Its first line is a hash of what was written. The others name the files that it was made from."""
    return cache_folder() / "receipts" / digest(os.path.realpath(path))


def _objection(path: Path, kind: str, sources: list[str]) -> str | None:
    try:
        content, *earlier = os.fsdecode(_receipt(path).read_bytes()).split("\n")
    except (OSError, ValueError):
        return "this command has no record of writing it"
    if content != _content(path, kind):
        return "is not as this command left it"
    if earlier != sources:
        return f"was made from {' and '.join(earlier) or 'other files'}"
    return None


def _content(path: Path, kind: str) -> str:
    files = sorted(path.rglob("*")) if path.is_dir() else [path]
    return digest([kind, *((file.relative_to(path), file.is_file() and file_digest(file)) for file in files)])
