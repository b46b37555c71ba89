"""Which dictionary to read, and how."""

import hashlib
from dataclasses import asdict, dataclass, field
from difflib import get_close_matches
from itertools import islice
from pathlib import Path
from unicodedata import normalize

from dictemb.dictionaries.bundles import files_of
from dictemb.dictionaries.io.files import locked_by, open_file
from dictemb.errors import DictembError
from dictemb.storage.cache import digest

# Raise this whenever a reader yields something else for the same file, or caches go stale.
READER_VERSION = 3
FINGERPRINT_VERSION = 1  # stored runs are named by their fingerprint, so this one stays


@dataclass(frozen=True)
class Source:
    """Every field is also the config key `dictionary.FIELD`. docs/formats.md describes them."""

    path: Path
    name: str = "file"
    format: str | None = None
    language: str | None = None
    definition_language: str | None = None
    licence: str | None = None
    columns: dict[str, str | int | None] = field(default_factory=dict, hash=False)  # role -> name or number
    markers: dict[str, str | None] = field(default_factory=dict, hash=False)  # role -> MDF marker
    sheet: str | int | None = None
    separator: str | None = None
    encoding: str | None = None
    affixes: bool = True


def fingerprint(source: Source) -> str:
    """A hash of what reading would yield: the content and the options, but not the path."""
    check_exists(source.path)
    options = {name: value for name, value in asdict(source).items() if name not in ("path", "licence")}
    return digest([FINGERPRINT_VERSION, [_file_digest(path) for path in files_of(source.path)], options])


def check_exists(path: Path) -> None:
    if real := locked_by(path):
        raise DictembError(
            f"{path} is the lock file that a spreadsheet program keeps beside {real}. Name that file instead."
        )
    if not path.exists():
        # An accent may be stored as one character or as two, and Windows hides the suffix.
        names = {normalize("NFC", other.name): other for other in islice(path.parent.glob("[!.~]*"), 10_000)}
        close = get_close_matches(normalize("NFC", path.name), names, 1, 0.7)
        remedy = f"Did you mean {names[close[0]]}?" if close else "Put a path with spaces in quotes."
        raise DictembError(f"The dictionary {path} does not exist. Check the path. {remedy}")


def _file_digest(path: Path) -> str:
    with open_file(path) as stream:
        return hashlib.file_digest(stream, "sha256").hexdigest()


def option(key: str, value: str) -> str:
    """How to set a reader option, for a message that may come from training or from a command."""
    group, _, role = key.partition(".")
    flag = f"--{group.removesuffix('s')} {role}={value}" if role else f"--{key.replace('_', '-')} {value}"
    return f"dictionary.{key}={value} (for a command: {flag})"
