"""Entry point of the `dictemb` command. A command imports what it needs only when it runs."""

import atexit
import gc
import logging
import signal
import sys
from collections.abc import Iterable
from importlib import import_module

import typer

from dictemb.errors import console_handler, reported

COMMANDS = (
    "inspect",
    "build",
    "similar",
    "search",
    "apply",
    "topics",
    "tag",
    "match",
    "check",
    "add",
    "export",
    "serve",
    "site",
    "mcp",
    "evaluate",
    "report",
    "cache",
)


def overview() -> None:
    """Word vectors from a dictionary. To train, run: python -m dictemb.train"""


def application(names: Iterable[str] = COMMANDS) -> typer.Typer:
    app = typer.Typer(no_args_is_help=True, add_completion=False, pretty_exceptions_enable=False)
    app.callback()(overview)
    for name in names:
        app.command(name)(import_module(f"dictemb.cli.{name}").command)
    return app


def main() -> None:
    # A command makes many objects and few cycles. Looking for those, as it runs and as it exits, is slow.
    gc.set_threshold(200_000)
    atexit.register(gc.freeze)
    with reported():
        logging.basicConfig(handlers=[console_handler()])
        logging.getLogger("dictemb").setLevel(logging.INFO)
        # Leaving by an exception removes the unfinished files.
        signal.signal(signal.SIGTERM, lambda number, _: sys.exit(128 + number))
        application([name for name in COMMANDS if name in sys.argv[1:2]] or COMMANDS)()
