from __future__ import annotations

from collections.abc import Iterator
from typing import TYPE_CHECKING, Annotated

import typer

import dictemb
from dictemb.cli.flags import with_project
from dictemb.cli.reviews import AsJson, Force, Out, present, short
from dictemb.project.protected import protected

if TYPE_CHECKING:
    from dictemb.editing.records import TaggedSense


@with_project("read", "build", "domains")
def command(
    project: dictemb.Project,
    k: Annotated[int, typer.Option("--top", "-k", min=1, help="How many proposals for each sense.")] = 5,
    out: Out = None,
    force: Force = False,
    as_json: AsJson = False,
) -> None:
    """Propose domains or tags for the senses that have none."""
    present(
        lambda: dictemb.tag(project, k=k),
        _lines,
        lambda found: f"Senses with no domain: {len(found):,}.",
        out,
        force,
        as_json,
        protected(project),
    )


def _lines(sense: TaggedSense) -> Iterator[str]:
    yield f"{sense.word}: {short(sense.definition)}"
    for proposal in sense.proposals:
        yield f"  {proposal.score:.2f}  {proposal.tag}  ({proposal.evidence})"
