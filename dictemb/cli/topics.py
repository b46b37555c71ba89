from typing import Annotated

import typer

import dictemb
from dictemb.cli.flags import with_project
from dictemb.cli.reviews import AsJson, Force, Out, present
from dictemb.project.protected import protected


@with_project("read", "build")
def command(
    project: "dictemb.Project",
    k: Annotated[
        int | None, typer.Option("-k", min=1, help="How many groups. By default it follows the size.")
    ] = None,
    out: Out = None,
    force: Force = False,
    as_json: AsJson = False,
) -> None:
    """Group the entries, and name each group by its central entries."""
    present(
        lambda: dictemb.topics(project, k),
        lambda topic: [f"{len(topic.words):6,}  {topic.name}"],
        lambda found: f"Topics: {len(found):,}, of {sum(len(topic.words) for topic in found):,} entries.",
        out,
        force,
        as_json,
        protected(project),
    )
