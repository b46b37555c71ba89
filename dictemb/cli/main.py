"""Entry point of the `dictemb` command. A command imports what it needs only when it runs."""

import atexit
import gc
import logging
import signal
import sys
from collections.abc import Iterable
from importlib import import_module
from typing import TYPE_CHECKING

from dictemb.cli.questions import plain
from dictemb.errors import console_handler, reported

if TYPE_CHECKING:
    import typer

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


def application(names: Iterable[str] = COMMANDS) -> "typer.Typer":
    import typer

    from dictemb.cli.overview import overview

    app = typer.Typer(no_args_is_help=True, add_completion=False, pretty_exceptions_enable=False)
    app.callback()(overview)
    for name in names:
        app.command(name, rich_help_panel=COMMANDS[name])(import_module(f"dictemb.cli.{name}").command)
    return app


def main() -> None:
    # A command makes many objects and few cycles. Looking for those, as it runs and as it exits, is slow.
    gc.set_threshold(200_000)
    atexit.register(gc.freeze)
    # The encoder's threads need the interpreter only for moments, and would wait 5 ms for it each time.
    sys.setswitchinterval(0.0003)
    named = [name for name in COMMANDS if name in sys.argv[1:2]]
    with reported(2 if named == ["check"] else 1):  # `check` exits with 1 for findings.
        logging.basicConfig(handlers=[console_handler()])
        logging.getLogger("dictemb").setLevel(logging.INFO)
        # Leaving by an exception removes the unfinished files.
        signal.signal(signal.SIGTERM, lambda number, _: sys.exit(128 + number))
        try:
            (plain(sys.argv[1:]) or application(named or COMMANDS))()
        except KeyboardInterrupt:
            sys.exit(128 + signal.SIGINT)
