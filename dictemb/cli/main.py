"""Entry point of the `dictemb` command. A command imports what it needs only when it runs."""

import logging
from importlib import import_module

import typer

from dictemb.errors import reported

COMMANDS = ("inspect", "build", "similar", "search", "add", "export", "serve", "evaluate", "report", "cache")

app = typer.Typer(no_args_is_help=True, add_completion=False, pretty_exceptions_enable=False)
for name in COMMANDS:
    app.command(name)(import_module(f"dictemb.cli.{name}").command)


@app.callback()
def overview() -> None:
    """Word vectors from a dictionary. To train, run: python -m dictemb.train"""


def main() -> None:
    logging.basicConfig(format="%(message)s")
    logging.getLogger("dictemb").setLevel(logging.INFO)
    with reported():
        app()
