from pathlib import Path
from typing import Annotated

import typer

import dictemb
from dictemb.cli.flags import with_project


@with_project("read", shown="FILE", about="A LIFT, MDF, CSV or xlsx dictionary, or its dictemb.toml.")
def command(
    project: dictemb.Project,
    decisions: Annotated[
        Path, typer.Argument(help="A reviewed sheet, or the explorer's decisions.", show_default=False)
    ],
    out: Annotated[Path, typer.Argument(help="The copy to write.", show_default=False)],
    force: Annotated[bool, typer.Option("--force", help="Replace OUT, whatever it holds.")] = False,
) -> None:
    """Write the accepted tags and cross-references into a copy of a dictionary."""
    done = dictemb.apply(project, decisions, out, force=force)
    print(f"Wrote {out}. New tags: {done.tags:,}. New cross-references: {done.references:,}.")
    others = {
        "Already there": done.already_there,
        "Accepted, but to be mended by hand": done.by_hand,
        "Rejected": done.rejected,
        "Undecided": done.undecided,
    }
    for label, count in others.items():
        if count:
            print(f"{label}: {count:,}.")
