from pathlib import Path
from typing import Annotated

import typer

import dictemb
from dictemb.cli.flags import with_project


@with_project(
    "read", "build", shown="FILE", about="A dictionary or its dictemb.toml, or `english` for general English."
)
def command(
    project: "dictemb.Project",
    out: Annotated[Path, typer.Argument(help="The folder for the model.", show_default=False)],
    force: Annotated[
        bool, typer.Option("--force", help="Write into OUT though it holds other files.")
    ] = False,
) -> None:
    """Make a model folder from a dictionary, with no training."""
    lexicon = dictemb.build(project, out, force=force)
    print(f"Wrote {out}, with {len(lexicon.headwords):,} headwords. Search it with `dictemb search`.")
