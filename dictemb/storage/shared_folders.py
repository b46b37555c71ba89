"""A folder that a command writes again and again, and that its owner also adds to, such as a site.

Its receipt lies in the folder, and so goes with it to another machine. It names no path outside.
"""

import hashlib
import json
import os
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path

from dictemb.errors import DictembError
from dictemb.storage.atomic import remove
from dictemb.storage.drafts import drafting
from dictemb.storage.outputs import Inputs, TakenError, claim, is_empty, no_new_folders, overtaken

RECEIPT = "dictemb-receipt.json"
FORMAT, VERSION = "dictemb-receipt", 1
ANY_CONTENT = "*"

Listing = Mapping[str, Collection[str]]  # each file's name, with the checksums that it had when written


@dataclass(frozen=True)
class Update:
    draft: Path  # an empty folder, to be filled with every file
    kept: tuple[str, ...]  # those of `editable` that the owner has made their own


@contextmanager
def updating(
    target: Path,
    kind: str,
    *,
    inputs: Iterable[Path] = (),
    force: bool = False,
    editable: Collection[str] = (),
    earlier: Callable[[Path], Listing | None] = lambda folder: None,
) -> Iterator[Update]:
    """Bring `target` up to date with the draft. The files of last time are replaced or deleted.

    The owner's own files stay, and so do their changes to those that are `editable`. A change to any other
    could keep text that must go, so it stops the command, unless `force` allows it to be lost.
    `earlier` lists what was written into a folder that has no receipt, or gives None if it cannot tell.
    """
    guard = Inputs(inputs)
    guard.check([target])
    if target.is_file():
        raise DictembError(f"{target} is a file. Name a folder.")
    fresh, before = is_empty(target), _receipt_bytes(target)
    listing = {} if fresh else _listed(before, kind) or earlier(target)
    if listing is None and not force:
        raise TakenError(
            f"{target} already exists, and this command has no record of writing it, so it is kept. "
            "Choose another name, or give --force."
        )
    listed = {name: sums for name, sums in (listing or {}).items() if _is_within(target, name)}

    def changed(names: Iterable[str]) -> list[str]:
        present = (name for name in names if (target / name).is_file())
        return [name for name in present if not _is_one_of(target / name, listed.get(name, ()))]

    def refuse_to_lose(names: list[str]) -> None:
        if names and not force:
            more = f" and {len(names) - 5:,} more" * (len(names) > 5)
            raise TakenError(
                f"{target} holds changes that would be lost, in {', '.join(names[:5])}{more}. "
                "Move those files away, or give --force."
            )

    def place(draft: Path, real: Path) -> None:
        files = (path for path in draft.rglob("*") if path.is_file())
        new = {path.relative_to(draft).as_posix(): [checksum(path)] for path in files}
        if fresh:
            _write_receipt(draft, draft, kind, new)
            if not claim(draft, real):
                raise overtaken(target)
            return
        if _receipt_bytes(real) != before:
            raise overtaken(target)
        differing = [name for name in new if not _is_one_of(real / name, new[name])]
        owners = changed(editable)
        written = [name for name in differing if name not in owners]
        outdated = [name for name in listed if name not in new and name not in owners]
        lost = changed([*written, *outdated])
        guard.check((real / name for name in (*written, *outdated)), ours=True)
        guard.check(real / name for name in lost)
        refuse_to_lose(lost)
        # If the command is killed from here on, a file may be of either time.
        _write_receipt(real, draft, kind, {n: [*listed.get(n, ()), *new.get(n, ())] for n in listed | new})
        # The files at the top name those below, so they come last.
        for name in sorted(written, key=lambda name: "/" not in name):
            (real / name).parent.mkdir(parents=True, exist_ok=True)
            (draft / name).replace(real / name)
        for name in outdated:
            _remove_file(real, name)
        _write_receipt(real, draft, kind, new)

    refuse_to_lose(changed(name for name in listed if name not in editable))  # before the work, too
    with no_new_folders(target), drafting(target, place) as draft:
        draft.mkdir()
        yield Update(draft, tuple(changed(editable)))


def checksum(path: Path) -> str:
    """Git and FTP change line endings on the way to another machine, and that is no edit."""
    return hashlib.sha256(path.read_bytes().replace(b"\r\n", b"\n")).hexdigest()[:16]


def _is_one_of(path: Path, checksums: Collection[str]) -> bool:
    return path.is_file() and (ANY_CONTENT in checksums or checksum(path) in checksums)


def _is_within(folder: Path, name: str) -> bool:
    """A receipt comes with its folder, from anywhere."""
    try:
        return Path(os.path.realpath(folder / name)).is_relative_to(os.path.realpath(folder))
    except ValueError:
        return False


def _remove_file(folder: Path, name: str) -> None:
    if (folder / name).is_file():
        remove(folder / name)
    with suppress(OSError):  # at the first folder that still holds something
        for parent in Path(name).parents[:-1]:
            (folder / parent).rmdir()


def _receipt_bytes(folder: Path) -> bytes:
    try:
        return (folder / RECEIPT).read_bytes()
    except OSError:
        return b""


def _listed(receipt: bytes, kind: str) -> Listing | None:
    """None for a receipt that is missing, damaged or of another kind of folder."""
    with suppress(ValueError, LookupError, TypeError, AttributeError, RecursionError):
        content = json.loads(receipt)
        if (content["format"], content["version"], content["kind"]) == (FORMAT, VERSION, kind):
            return {name: checksums.split() for name, checksums in content["files"].items()}
    return None


def _write_receipt(folder: Path, draft: Path, kind: str, listing: Listing) -> None:
    files = {name: " ".join(dict.fromkeys(listing[name])) for name in sorted(listing)}
    content = {"format": FORMAT, "version": VERSION, "kind": kind, "files": files}
    (draft / RECEIPT).write_text(json.dumps(content, indent=0) + "\n", "ascii")
    (draft / RECEIPT).replace(folder / RECEIPT)
