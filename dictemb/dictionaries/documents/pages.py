"""The documents in a folder."""

import os
import re
from collections.abc import Collection
from pathlib import Path, PurePosixPath

from dictemb.dictionaries import limits
from dictemb.dictionaries.documents.suffixes import format_named

DEPTH = 5  # of subfolders
# What tools put beside the files that people write.
_MADE = {
    "node_modules",
    "site-packages",
    "__pycache__",
    "__MACOSX",
    "venv",
    "_build",
    "_site",
    "_sources",
    "_static",
}
_COMPANION = re.compile(
    r"(?i)_.*|readme|licen[cs]e|contributing|code[-_]of[-_]conduct|change-?log|template|404|SUMMARY(?-i:(?<=Y))"
)


def documents_in(folder: Path, depth: int = DEPTH, suffixes: Collection[str] = ()) -> list[str]:
    """Their names within it. No link is followed, as one may lead out of the folder."""
    names, waiting, seen = [], [""], 0
    while waiting:
        below = waiting.pop()
        try:
            with os.scandir(folder / below) as scanned:
                found = [each for each in scanned if not each.name.startswith((".", "~$"))]
        except PermissionError:
            continue
        if (seen := seen + len(found)) > limits.MAX_FILES:
            raise limits.too_many(folder)
        for each in found:
            if each.is_dir(follow_symlinks=False):
                waiting += [f"{below}{each.name}/"] * (each.name not in _MADE and below.count("/") < depth)
            elif each.is_file(follow_symlinks=False):
                is_wanted = format_named(each.name) or each.name.lower().endswith(tuple(suffixes))
                names += [below + each.name] * bool(is_wanted)
    return sorted(names)


def page_name(path: PurePosixPath) -> str:
    """`kiln/index` is the page `kiln`."""
    return str(path.parent if path.name == "index" and path.parent.name else path)


def is_companion(name: str) -> bool:
    """Such as README.md, or the `_index.md` that introduces the terms."""
    return bool(_COMPANION.fullmatch(PurePosixPath(name).name.partition(".")[0]))
