"""All the options of a dictionary, from its dictemb.toml and from the caller."""

import os
import tomllib
from collections.abc import Iterable, Mapping
from dataclasses import Field
from difflib import get_close_matches
from pathlib import Path
from typing import Any

from dictemb.building.recipe import Recipe
from dictemb.dictionaries.source import Source
from dictemb.errors import DictembError
from dictemb.options import checked, declared
from dictemb.project.checking import Checking
from dictemb.project.publishing import Publishing
from dictemb.project.reviewing import Reviewing

FILE = "dictemb.toml"
VERSION = 1
MAX_BYTES = 1 << 20
# An option's name is unique across the sections, so that Python and the command line need no prefix.
SECTIONS: dict[str, type] = {
    "read": Source,
    "build": Recipe,
    "check": Checking,
    "review": Reviewing,
    "publish": Publishing,
}
OPTIONS: dict[str, tuple[str, Field[Any]]] = {
    name: (title, option) for title, kind in SECTIONS.items() for name, option in declared(kind).items()
}

Values = dict[str, Any]  # by option, of its declared type; those that are not set are absent


def given(options: Mapping[str, object]) -> Values:
    """A caller's options. None leaves one unset."""
    if unknown := [name for name in options if name not in OPTIONS]:
        raise DictembError(f"{unknown[0]!r} is not an option. {_remedy(unknown[0], OPTIONS)}")
    # An encoder is a name or a folder, so a text's option takes a path too.
    values = {
        name: os.fspath(each) if isinstance(each, os.PathLike) else each for name, each in options.items()
    }
    return {name: checked(OPTIONS[name][1], value) for name, value in values.items() if value is not None}


def overridden(values: Values, others: Values) -> Values:
    """One role in `columns` replaces that role, and not the whole table."""
    tables = {name: values.get(name, {}) | each for name, each in others.items() if isinstance(each, dict)}
    return values | others | tables


def section(title: str, values: Values) -> Values:
    return {name: value for name, value in values.items() if OPTIONS[name][0] == title}


def read_settings(file: Path) -> tuple[Path, Values]:
    """The dictionary that the file names, and its options. Their paths start from the file's folder."""
    try:
        if file.stat().st_size > MAX_BYTES:
            raise DictembError(f"It is larger than {MAX_BYTES >> 20} MB, so it is no file of options.")
        content = tomllib.loads(file.read_text("utf-8-sig"))
        return _dictionary(content, file.parent), _values(content, file.parent)
    except UnicodeDecodeError:
        raise DictembError(f"{file} is not in UTF-8. Save it again with that encoding.") from None
    except (tomllib.TOMLDecodeError, RecursionError) as error:
        raise DictembError(
            f"{file} cannot be read: {error}. Put a text in quotes, and write a path with / and not with \\."
        ) from None
    except DictembError as error:
        raise DictembError(f"{file}: {error}") from None


def _dictionary(content: dict[str, Any], folder: Path) -> Path:
    if (version := content.pop("version", VERSION)) != VERSION:
        raise DictembError(
            f"It is of version {version!r}, and this dictemb reads {VERSION}. Upgrade dictemb."
        )
    if not isinstance(name := content.pop("dictionary", None), str):
        raise DictembError(
            'It names no dictionary. Start it with a line such as dictionary = "glossary.csv".'
        )
    return folder / Path(name).expanduser()


def _values(content: dict[str, Any], folder: Path) -> Values:
    values = {}
    for title, table in content.items():
        if title in OPTIONS:
            raise DictembError(f"{title} belongs under the line [{OPTIONS[title][0]}]. Move it there.")
        if title not in SECTIONS or not isinstance(table, dict):
            raise DictembError(f"{title!r} is not a section. {_remedy(title, SECTIONS)}")
        for key, value in table.items():
            if (name := key.replace("-", "_")) not in OPTIONS:
                raise DictembError(f"{key!r} is not an option. {_remedy(name, declared(SECTIONS[title]))}")
            if OPTIONS[name][0] != title:
                raise DictembError(f"{key} belongs under the line [{OPTIONS[name][0]}]. Move it there.")
            values[name] = checked(OPTIONS[name][1], value, folder)
    # An encoder is a name on the hub, unless there is such a folder.
    if (encoder := values.get("encoder")) and (encoder.startswith(".") or (folder / encoder).is_dir()):
        values["encoder"] = str((folder / encoder).absolute())
    return values


def _remedy(name: str, names: Iterable[str]) -> str:
    close = get_close_matches(name.lower(), list(names), 1)
    return f"Did you mean {close[0]}?" if close else f"Choose from {', '.join(names)}."
