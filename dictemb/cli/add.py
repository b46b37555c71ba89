from pathlib import Path
from typing import Annotated

import typer

import dictemb
from dictemb.cli.flags import ANY_SOURCE, with_options
from dictemb.project.settings import Values


@with_options("read", "build")
def command(
    source: Annotated[str, typer.Argument(help=ANY_SOURCE, show_default=False)],
    file: Annotated[Path, typer.Argument(help="The new entries, in any format.", show_default=False)],
    out: Annotated[Path, typer.Argument(help="A new folder for the larger model.", show_default=False)],
    options: Values,
) -> None:
    """Add new entries to a model, with no retraining. The reader options are for FILE."""
    new, more = dictemb.add(source, file, out, **options)
    gained = f" Trained headwords that gain senses and keep their vectors: {more:,}." if more else ""
    print(f"Wrote {out}. New headwords: {new:,}.{gained}")
