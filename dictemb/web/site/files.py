"""A site's folder: its data in packed parts, its manifest, and what tells it from any other folder."""

import hashlib
import json
import re
import zlib
from contextlib import suppress
from pathlib import Path
from typing import Any

from dictemb.storage.shared_folders import ANY_CONTENT, Listing

MANIFEST = "site.json"
FORMAT, VERSION = "dictemb-site", 2
STYLE = "style.css"  # the one file that an owner may edit
PART = 2 << 20  # before packing. A broken download is taken up again at the part where it broke.
_GZIP = 31
# Of the sites of version 1, which have no receipt: the files besides the shell, and the untouched style.
_UNLISTED = re.compile(r"data/[0-9a-f]{16}\.bin|entries/[a-z0-9-]*[0-9a-f]{12}\.html|letters/\d\d?\.html")
_FIRST_STYLE = "bcbdb9d68f9c69b5"


def as_json(value: Any) -> bytes:
    text = json.dumps(value, separators=(",", ":"), default=lambda array: array.tolist(), ensure_ascii=False)
    return text.encode(errors="backslashreplace")  # which is JSON's own escape for a lone surrogate


def short_hash(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()[:16]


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
            names.append(f"data/{short_hash(part)}.bin")
            self.write(names[-1], _packed(part))
        return {"parts": names, "sizes": [self.sizes[name] for name in names]}


def _packed(part: bytes) -> bytes:
    """Rounded numbers do not repeat in runs, and looking for runs in them only costs bits."""

    def packed(content: bytes, strategy: int) -> bytes:
        packer = zlib.compressobj(6, zlib.DEFLATED, _GZIP, 9, strategy)
        return packer.compress(content) + packer.flush()

    sample = part[len(part) // 2 :][: 1 << 16]
    strategies = zlib.Z_DEFAULT_STRATEGY, zlib.Z_HUFFMAN_ONLY
    return packed(part, min(strategies, key=lambda strategy: len(packed(sample, strategy))))


def is_site(folder: Path) -> bool:
    return listed_by_manifest(folder) is not None


def listed_by_manifest(folder: Path) -> Listing | None:
    """What dictemb wrote into a site that has no receipt. None for any other folder."""
    with suppress(OSError, ValueError, TypeError, KeyError, RecursionError):
        manifest = json.loads((folder / MANIFEST).read_bytes())
        if manifest["format"] == FORMAT:
            found = (path.relative_to(folder).as_posix() for path in folder.glob("*/*"))
            names = [
                MANIFEST,
                "index.html",
                ".nojekyll",
                *manifest["shell"],
                *filter(_UNLISTED.fullmatch, found),
            ]
            listing = {name: (ANY_CONTENT,) for name in names if isinstance(name, str) and name != "./"}
            return listing | {STYLE: (_FIRST_STYLE,)}
    return None
