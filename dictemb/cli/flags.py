"""The argument SOURCE, and a flag for each option of dictemb.toml."""

import functools
import inspect
from collections.abc import Callable
from typing import Annotated, Any, get_args, get_origin

import typer

import dictemb
from dictemb.errors import DictembError
from dictemb.options import flag_name, kinds, meaning
from dictemb.project.settings import OPTIONS, Values

Command = Callable[..., None]

PANELS = {"read": "Reading the file", "build": "Building the model"}
ANY_SOURCE = "A dictionary, a dictemb.toml or its folder, or a model or run folder."
A_FILE = "A dictionary, or a dictemb.toml or its folder."


def with_options(*names: str) -> Callable[[Command], Command]:
    """Replace a command's parameter `options` with the flags of these sections or single options."""
    chosen = [
        name
        for name, (title, option) in OPTIONS.items()
        if (title in names or name in names) and meaning(option).flag is not None
    ]

    def decorate(command: Command) -> Command:
        @functools.wraps(command)
        def wrapper(**arguments: Any) -> None:
            values = {name: _value(name, arguments.pop(flag_name(OPTIONS[name][1]))) for name in chosen}
            command(**arguments, options={name: each for name, each in values.items() if each is not None})

        own = [each for each in _parameters(command) if each.name != "options"]
        return _signed(wrapper, [*own, *map(_flag, chosen)])

    return decorate


def with_project(*names: str, shown: str = "SOURCE", about: str = ANY_SOURCE) -> Callable[[Command], Command]:
    """Replace a command's first parameter, a Project, with SOURCE and the flags that `names` stand for."""

    def decorate(command: Command) -> Command:
        @functools.wraps(command)
        def wrapper(source: str, options: Values, **arguments: Any) -> None:
            command(dictemb.Project(source, **options), **arguments)

        # Text and not a path, to tell `english` from `./english`.
        argument = Annotated[str, typer.Argument(metavar=shown, help=about, show_default=False)]
        first = inspect.Parameter("source", inspect.Parameter.POSITIONAL_OR_KEYWORD, annotation=argument)
        return with_options(*names)(_signed(wrapper, [first, *_parameters(command)[1:]]))

    return decorate


def as_flags(options: Values) -> list[str]:
    """The arguments that give these options."""
    flags = []
    for name, value in options.items():
        flag = flag_name(OPTIONS[name][1]).replace("_", "-")
        if isinstance(value, bool):
            flags.append(f"--{flag}" if value else f"--no-{flag}")
            continue
        if isinstance(value, dict):
            value = [f"{role}={column}" for role, column in value.items()]
        for each in value if isinstance(value, list | tuple) else [value]:
            flags += [f"--{flag}", str(each)]
    return flags


def roles(flag: str, pairs: list[str]) -> dict[str, str]:
    for pair in pairs:
        if "=" not in pair:
            raise DictembError(f"{flag} {pair} has no role. Write ROLE=NAME, such as definition={pair}.")
    return dict(pair.split("=", 1) for pair in pairs)


def _flag(name: str) -> inspect.Parameter:
    """Its default is None, which leaves the choice to dictemb.toml."""
    title, option = OPTIONS[name]
    kind = kinds(option)[0]
    if get_origin(kind):  # A list or a table is given by repeating the flag.
        kind = list[get_args(kind)[0]]  # type: ignore[misc]
    shown = typer.Option(help=meaning(option).help, rich_help_panel=PANELS.get(title), show_default=False)
    annotation = Annotated[kind | None, shown]  # type: ignore[valid-type]
    return inspect.Parameter(
        flag_name(option), inspect.Parameter.KEYWORD_ONLY, default=None, annotation=annotation
    )


def _value(name: str, typed: Any) -> Any:
    option = OPTIONS[name][1]
    if typed and get_origin(kinds(option)[0]) is dict:
        return roles(f"--{flag_name(option)}", typed)
    return None if typed == [] else typed


def _parameters(command: Command) -> list[inspect.Parameter]:
    return list(inspect.signature(command).parameters.values())


def _signed(command: Command, parameters: list[inspect.Parameter]) -> Command:
    command.__signature__ = inspect.Signature(parameters)  # type: ignore[attr-defined]
    command.__annotations__ = {each.name: each.annotation for each in parameters}
    return command
