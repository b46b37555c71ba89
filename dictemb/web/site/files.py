"""A site's folder: its data in packed parts, and what tells it from any other folder."""

import gzip
import hashlib
import json
import re
from pathlib import Path
from typing import Any

MANIFEST = "site.json"
FORMAT, VERSION = "dictemb-site", 1
PART = 8 << 20  # under every common host's limit on a file
# The files whose names change from one publication to the next.
_CHANGING = re.compile(r"data/[0-9a-f]{16}\.bin|entries/[a-z0-9-]*[0-9a-f]{12}\.html|letters/\d\d?\.html")


def as_json(value: Any) -> bytes:
    return json.dumps(value, separators=(",", ":"), default=lambda array: array.tolist()).encode()


class SiteFolder:
    def __init__(self, path: Path) -> None:
        self._path = path
        self.sizes: dict[str, int] = {}

    def write(self, name: str, content: bytes) -> None:
        (self._path / name).parent.mkdir(parents=True, exist_ok=True)
        self.sizes[name] = (self._path / name).write_bytes(content)

    def pack(self, content: bytes) -> dict[str, Any]:
        """The page unpacks the parts itself, as few hosts compress binary files."""
        names = []
        for start in range(0, len(content), PART):
            part = content[start : start + PART]
            names.append(f"data/{hashlib.sha256(part).hexdigest()[:16]}.bin")
            self.write(names[-1], gzip.compress(part, 6, mtime=0))
        return {"parts": names, "size": sum(self.sizes[name] for name in names)}


def is_site(folder: Path) -> bool:
    try:
        return bool(json.loads((folder / MANIFEST).read_bytes())["format"] == FORMAT)
    except (OSError, ValueError, TypeError, KeyError):
        return False


def remove_outdated(folder: Path, current: SiteFolder) -> None:
    """The owner's own files, such as CNAME and .git, stay."""
    for path in list(folder.glob("*/*")):
        name = path.relative_to(folder).as_posix()
        if _CHANGING.fullmatch(name) and name not in current.sizes:
            path.unlink()
