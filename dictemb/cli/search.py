import logging
from typing import Annotated

import typer

import dictemb
from dictemb.cli.flags import with_project
from dictemb.cli.matches import AsJson, Count, Pattern, Pos, Tag, show

log = logging.getLogger(__name__)


@with_project("read", "build")
def command(
    project: dictemb.Project,
    text: Annotated[str, typer.Argument(help="What the word means, in quotes.", show_default=False)],
    k: Count = 10,
    pos: Pos = None,
    tag: Tag = None,
    pattern: Pattern = None,
    as_json: AsJson = False,
) -> None:
    """Find the headwords that fit a description: a reverse dictionary."""
    matches = project.latest.search_senses(text, k, pos=pos, tag=tag, pattern=pattern)
    if not matches:
        log.info("No headword passes the filters.")
    elif not any(match.fits for match in matches):
        log.warning("Nothing fits this description well. These are only the nearest entries.")
    show(matches, as_json)
