"""The argument SOURCE: a model folder, or a dictionary file with the flags that say how to read it."""

import functools
import inspect
from collections.abc import Callable
from typing import Annotated, Any

import typer

import dictemb
from dictemb.cli.reader_options import Options, with_reader_options

# Text and not a path, to tell `english` from `./english`.
SourceArgument = Annotated[
    str,
    typer.Argument(metavar="SOURCE", help="A dictionary file, or a model or run folder.", show_default=False),
]


def with_source(command: Callable[..., None]) -> Callable[..., None]:
    """Replace a command's first parameter, a Lexicon, with SOURCE and the reader flags."""
    _, *others = inspect.signature(command).parameters.values()

    @functools.wraps(command)
    def wrapper(source: str, options: Options, **arguments: Any) -> None:
        command(dictemb.load(source, **options), **arguments)

    first = inspect.Parameter("source", inspect.Parameter.POSITIONAL_OR_KEYWORD, annotation=SourceArgument)
    wrapper.__signature__ = inspect.Signature([first, *others])  # type: ignore[attr-defined]
    return with_reader_options(wrapper)
