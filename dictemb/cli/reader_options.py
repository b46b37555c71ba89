"""The flags that say how to read a dictionary file. Each is also a config key of training."""

import functools
import inspect
from collections.abc import Callable
from typing import Annotated, Any

import typer

from dictemb.errors import DictembError

Options = dict[str, Any]  # fields of Source


def _flag(name: str, kind: Any, text: str, default: object = None) -> inspect.Parameter:
    annotation = Annotated[kind, typer.Option(help=text, rich_help_panel="Reading the file")]
    return inspect.Parameter(name, inspect.Parameter.KEYWORD_ONLY, default=default, annotation=annotation)


FLAGS = (
    _flag("format", str | None, "The format, if it is not recognised."),
    _flag("language", str | None, "Of the headwords, such as pt."),
    _flag("definition_language", str | None, "Of the definitions, if different."),
    _flag("column", list[str] | None, "ROLE=NAME, such as word=Termo."),
    _flag("marker", list[str] | None, "ROLE=MARKER for MDF, such as definition=dn."),
    _flag("sheet", str | None, "A workbook's sheet, by name or number."),
    _flag("separator", str | None, "Between a table's columns: a character, or tab."),
    _flag("encoding", str | None, "Of the text, such as cp1252."),
    _flag("affixes", bool, "Whether to keep the entries for affixes and clitics.", True),
)


def with_reader_options(command: Callable[..., None]) -> Callable[..., None]:
    """Replace a command's parameter `options` with the flags, and gather their values into it."""

    @functools.wraps(command)
    def wrapper(**arguments: Any) -> None:
        options = {flag.name: arguments.pop(flag.name) for flag in FLAGS}
        for name in ("column", "marker"):
            options[f"{name}s"] = roles(f"--{name}", options.pop(name) or [])
        command(**arguments, options=options)

    own = [each for each in inspect.signature(command).parameters.values() if each.name != "options"]
    wrapper.__signature__ = inspect.Signature([*own, *FLAGS])  # type: ignore[attr-defined]
    wrapper.__annotations__ = {each.name: each.annotation for each in (*own, *FLAGS)}
    return wrapper


def as_flags(options: Options) -> list[str]:
    """The arguments that give these options."""
    flags = []
    for name, value in options.items():
        if isinstance(value, dict):
            flags += [part for pair in value.items() for part in (f"--{name[:-1]}", "=".join(pair))]
        elif isinstance(value, str):
            flags += [f"--{name.replace('_', '-')}", value]
        elif value is False:
            flags.append(f"--no-{name}")
    return flags


def roles(flag: str, pairs: list[str]) -> dict[str, str]:
    for pair in pairs:
        if "=" not in pair:
            raise DictembError(f"{flag} {pair} has no role. Write ROLE=NAME, such as definition={pair}.")
    return dict(pair.split("=", 1) for pair in pairs)
