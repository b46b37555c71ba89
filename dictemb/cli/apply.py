from __future__ import annotations

from collections.abc import Iterator
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

import dictemb
from dictemb.cli.flags import with_project
from dictemb.errors import printable

if TYPE_CHECKING:
    from dictemb.editing.records import Applied

HEADINGS = {
    "by hand": "Left to mend by hand",
    "unwritten": "Accepted, but not written",
    "outdated": "Accepted, but outdated, and so not written",
}


@with_project(
    "read", "domains", shown="FILE", about="A LIFT, MDF, CSV or xlsx dictionary, or its dictemb.toml."
)
def command(
    project: dictemb.Project,
    decisions: Annotated[
        Path, typer.Argument(help="A reviewed sheet, or the explorer's decisions.", show_default=False)
    ],
    out: Annotated[Path, typer.Argument(help="The copy to write.", show_default=False)],
    force: Annotated[bool, typer.Option("--force", help="Replace OUT, unless it is an input.")] = False,
) -> None:
    """Write the accepted tags, cross-references and examples into a copy of a dictionary."""
    done = dictemb.apply(project, decisions, out, force=force)
    examples = f" New examples: {done.examples:,}." * bool(done.examples)
    print(f"Wrote {out}. New tags: {done.tags:,}. New cross-references: {done.references:,}.{examples}")
    others = {"Already there": done.already_there, "Rejected": done.rejected, "Undecided": done.undecided}
    for label, count in others.items():
        if count:
            print(f"{label}: {count:,}.")
    for line in _left(done):
        print(printable(line))


def _left(done: Applied) -> Iterator[str]:
    for cause, heading in HEADINGS.items():
        if rows := [each for each in done.left if each.cause == cause]:
            yield f"\n{heading}: {len(rows):,}."
        for each in rows:
            row = each.question
            words = [side.word for side in row.sides if side.word] + [row.proposal] * bool(row.proposal)
            place = f" ({each.place})" if each.place else ""
            yield f"  {each.row}: {row.kind}  {' | '.join(words)}{place}"
            yield f"      {each.reason}"
