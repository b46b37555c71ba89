from typing import Annotated

import typer

import dictemb
from dictemb.cli import questions
from dictemb.cli.flags import with_project
from dictemb.cli.matches import AsJson, Count, Pattern, Pos, Tag


@with_project("read", "build")
def command(
    project: "dictemb.Project",
    text: Annotated[str, typer.Argument(help="What the word means, in quotes.", show_default=False)],
    k: Count = 10,
    pos: Pos = None,
    tag: Tag = None,
    pattern: Pattern = None,
    as_json: AsJson = False,
) -> None:
    """Find the headwords that fit a description: a reverse dictionary."""
    questions.search(project, text, k, as_json=as_json, pos=pos, tag=tag, pattern=pattern)
