"""Entry point of the `dictemb` command. A command imports what it needs only when it runs."""

import atexit
import gc
import logging
import signal
import sys
from collections.abc import Iterable
from importlib import import_module
from typing import Annotated

import typer

from dictemb.errors import console_handler, reported

# By user, in the order of their work.
GROUPS = {
    "Start with your dictionary": ("inspect", "init"),
    "Ask it": ("search", "similar", "gloss", "serve"),
    "Edit it": ("check", "match", "tag", "topics", "apply"),
    "Publish it": ("site", "mcp", "export"),
    "Keep a model": ("build", "add", "cache"),
    "For researchers": ("evaluate", "report"),
}
COMMANDS = {name: group for group, names in GROUPS.items() for name in names}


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


def application(names: Iterable[str] = COMMANDS) -> typer.Typer:
    app = typer.Typer(no_args_is_help=True, add_completion=False, pretty_exceptions_enable=False)
    app.callback()(overview)
    for name in names:
        app.command(name, rich_help_panel=COMMANDS[name])(import_module(f"dictemb.cli.{name}").command)
    return app


def main() -> None:
    # A command makes many objects and few cycles. Looking for those, as it runs and as it exits, is slow.
    gc.set_threshold(200_000)
    atexit.register(gc.freeze)
    named = [name for name in COMMANDS if name in sys.argv[1:2]]
    with reported(2 if named == ["check"] else 1):  # `check` exits with 1 for findings.
        logging.basicConfig(handlers=[console_handler()])
        logging.getLogger("dictemb").setLevel(logging.INFO)
        # Leaving by an exception removes the unfinished files.
        signal.signal(signal.SIGTERM, lambda number, _: sys.exit(128 + number))
        application(named or COMMANDS)()
