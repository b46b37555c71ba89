"""The code's version, as a part of cache keys."""

import hashlib
from functools import cache
from pathlib import Path

_PACKAGE = Path(__file__).parents[1]


@cache
def code_version(*packages: str) -> str:
    """A hash of the source of these packages of dictemb, so that no upgrade meets an older one's results."""
    found = hashlib.sha256()
    for package in packages:
        for path in sorted((_PACKAGE / package).rglob("*.py")):
            found.update(path.read_bytes())
    return found.hexdigest()[:16]
