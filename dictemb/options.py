"""An option is declared once, as a dataclass's field. Its flag and its key in dictemb.toml follow."""

import os
from dataclasses import Field, dataclass, field, fields
from pathlib import Path
from types import UnionType
from typing import Any, get_args, get_origin

from dictemb.errors import DictembError

FilePath = str | os.PathLike[str]

_WANTED = {
    bool: "true or false",
    int: "a whole number",
    float: "a number",
    str: "a text in quotes",
    Path: "a path in quotes",
    tuple: "a list",
    dict: "a table of names and values",
}


@dataclass(frozen=True)
class Meaning:
    help: str
    example: object  # a value for the comments of a new dictemb.toml
    flag: str | None  # None for an option that the command line does not offer


def setting(help: str, default: Any = None, *, example: object = None, flag: str | None = "") -> Any:
    """A field that users may set. `flag` renames its flag, as a list's is in the singular."""
    metadata = {Meaning: Meaning(help, default if example is None else example, flag)}
    if isinstance(default, dict):
        return field(default_factory=dict, hash=False, metadata=metadata)
    return field(default=default, metadata=metadata)


def declared(section: type) -> dict[str, Field[Any]]:
    return {each.name: each for each in fields(section) if Meaning in each.metadata}


def meaning(option: Field[Any]) -> Meaning:
    return option.metadata[Meaning]


def flag_name(option: Field[Any]) -> str:
    return meaning(option).flag or option.name


def kinds(option: Field[Any]) -> tuple[Any, ...]:
    """The types that its value may have, the main one first."""
    return get_args(option.type) if isinstance(option.type, UnionType) else (option.type,)


def checked(option: Field[Any], value: object, folder: Path | None = None) -> Any:
    """`value` as the option's type. A relative path is taken from `folder`."""
    for kind in kinds(option):
        if (fitted := _fitted(kind, value, folder)) is not None:
            return fitted
    wanted = _WANTED[get_origin(kinds(option)[0]) or kinds(option)[0]]
    raise DictembError(f"The option {option.name} is {repr(value)[:60]}, but it must be {wanted}.")


def as_path(place: object) -> Path:
    if not isinstance(place, str | os.PathLike):
        raise DictembError(f"A path was expected, but this is a {type(place).__name__}. Give a file's name.")
    return Path(place).expanduser()


def _fitted(kind: Any, value: object, folder: Path | None) -> Any:
    if get_origin(kind) is tuple:
        items = value if isinstance(value, list | tuple) else [value]
        fitted = [_fitted(get_args(kind)[0], item, folder) for item in items]
        return None if None in fitted else tuple(fitted)
    if get_origin(kind) is dict:
        plain = isinstance(value, dict) and all(
            isinstance(each, get_args(kind)[1]) for each in value.values()
        )
        return value if plain else None
    if kind is Path:
        return (folder or Path()) / as_path(value) if isinstance(value, str | os.PathLike) else None
    if isinstance(value, bool) != (kind is bool):
        return None
    if kind is float and isinstance(value, int):
        return float(value)
    return value if isinstance(value, kind) else None
