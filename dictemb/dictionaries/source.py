"""Which dictionary to read, and how."""

import hashlib
from dataclasses import asdict, dataclass
from difflib import get_close_matches
from itertools import islice
from pathlib import Path
from unicodedata import normalize

from dictemb.dictionaries.bundles import files_of, find
from dictemb.dictionaries.io.files import locked_by, open_file
from dictemb.errors import DictembError
from dictemb.options import setting
from dictemb.storage.cache import digest

FINGERPRINT_VERSION = 1  # stored runs are named by their fingerprint, so this one stays
# For the same reason, any further option counts only where it is set.
_ALWAYS_HASHED = "name format language definition_language columns markers sheet separator encoding affixes"


@dataclass(frozen=True)
class Source:
    """Each field is also the config key `dictionary.FIELD`. The options are dictemb.toml's section [read]."""

    path: Path
    name: str = setting("The dictionary's name. By default, that of its file.", "file", flag=None)
    format: str | None = setting("The format, if it is not recognised.", example="csv")
    language: str | None = setting("The language of the headwords, such as pt.", example="pt")
    definition_language: str | None = setting("That of the definitions, if it is another.", example="en")
    licence: str | None = setting("The dictionary's licence, if its file names none.", example="CC BY 4.0")
    columns: dict[str, str | int | None] = setting(
        "Which column has which role, such as word=Termo.", {}, example={"word": "Termo"}, flag="column"
    )
    markers: dict[str, str | None] = setting(
        "Which MDF marker has which role, such as definition=dn.",
        {},
        example={"definition": "dn"},
        flag="marker",
    )
    sheet: str | int | None = setting("A workbook's sheet, by name or number.", example="Terms")
    header: int | None = setting("The line of a table's header, or 0 if it has none.", example=1)
    separator: str | None = setting(
        "What stands between a table's columns: a character, or tab.", example=";"
    )
    layout: str | None = setting(
        "How a document marks its terms, such as headings, bold or lines.", example="headings"
    )
    encoding: str | None = setting("The encoding of the text, such as cp1252.", example="cp1252")
    affixes: bool = setting("Whether to keep the entries for affixes and clitics.", True)


def fingerprint(source: Source) -> str:
    """A hash of what reading would yield: the content and the options, but not the path."""
    check_exists(source.path)
    usual = asdict(Source(source.path))
    options = {
        name: value
        for name, value in asdict(source).items()
        if name in _ALWAYS_HASHED.split() or (name != "licence" and value != usual[name])
    }
    content = [_file_digest(path) for path in files_of(source.path)]
    # In a folder of documents, the files' names give links and languages.
    if (bundle := find(source.path)) and bundle.format == "folder":
        content += bundle.names
    return digest([FINGERPRINT_VERSION, content, options])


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
