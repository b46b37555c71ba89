"""Which dictionary to read, and how."""

from dataclasses import asdict, dataclass, field
from pathlib import Path

from dictemb.dictionaries.bundles import files_of
from dictemb.errors import DictembError
from dictemb.storage.cache import digest, file_digest

# Raise this whenever a reader yields something else for the same file, or caches go stale.
READER_VERSION = 2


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
    return digest([READER_VERSION, [file_digest(path) for path in files_of(source.path)], options])


def check_exists(path: Path) -> None:
    if not path.exists():
        raise DictembError(f"The dictionary {path} does not exist. Check the path.")


def option(key: str, value: str) -> str:
    """How to set a reader option, for a message that may come from training or from a command."""
    group, _, role = key.partition(".")
    flag = f"--{group.removesuffix('s')} {role}={value}" if role else f"--{key.replace('_', '-')} {value}"
    return f"dictionary.{key}={value} (for a command: {flag})"
