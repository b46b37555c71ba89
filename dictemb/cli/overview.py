"""What `dictemb` does with no command."""

from typing import Annotated

import typer


def _print_version(asked: bool) -> None:
    if asked:
        from dictemb.installing import version

        print(version())
        raise typer.Exit


def overview(
    version: Annotated[
        bool,
        typer.Option("--version", callback=_print_version, is_eager=True, help="Show the version and exit."),
    ] = False,
) -> None:
    """Search a dictionary by meaning, find its faults and publish it.

    To train the papers' models, run: python -m dictemb.train
    """
