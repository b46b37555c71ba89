"""Opening a file that another program may have open."""

import os
import sys
from io import BufferedReader
from pathlib import Path

from dictemb.errors import DictembError


def open_file(path: Path) -> BufferedReader:
    try:
        return open(path, "rb", opener=_shared)
    except PermissionError:
        if sys.platform != "win32" and not is_being_edited(path):
            raise
        raise DictembError(
            f"{path} cannot be opened: another program has locked it, or you may not read it. "
            "Close it in Excel or wherever it is open, or save a copy and use that."
        ) from None


def is_being_edited(path: Path) -> bool:
    """Excel and LibreOffice each keep a small file beside one that they have open."""
    return any(os.path.exists(path.parent / name) for name in (f"~${path.name}", f".~lock.{path.name}#"))  # noqa: PTH110


def locked_by(path: Path) -> str | None:
    """If this is such a small file, the name of the one that it stands for."""
    if path.name.startswith("~$"):
        return path.name[2:]
    return path.name[7:-1] if path.name.startswith(".~lock.") else None


def _shared(path: str, flags: int) -> int:
    if sys.platform == "win32":
        import _winapi
        import msvcrt

        # While Excel saves automatically it holds the right to delete the file, which `open` does not share.
        read_write_and_delete = 7
        handle = _winapi.CreateFile(
            os.fspath(path), _winapi.GENERIC_READ, read_write_and_delete, 0, _winapi.OPEN_EXISTING, 0, 0
        )
        return msvcrt.open_osfhandle(handle, os.O_RDONLY)
    return os.open(path, flags)
