import logging
from typing import TYPE_CHECKING, Annotated

import typer

from dictemb.cli.matches import AsJson, Count, Pattern, Pos, Tag, show
from dictemb.cli.source import with_source

if TYPE_CHECKING:
    from dictemb import Lexicon

log = logging.getLogger(__name__)


@with_source
def command(
    lexicon: "Lexicon",
    text: Annotated[str, typer.Argument(help="What the word means, in quotes.", show_default=False)],
    k: Count = 10,
    pos: Pos = None,
    tag: Tag = None,
    pattern: Pattern = None,
    as_json: AsJson = False,
) -> None:
    """Find the headwords that fit a description: a reverse dictionary."""
    matches = lexicon.search_senses(text, k, pos=pos, tag=tag, pattern=pattern)
    if not matches:
        log.info("No headword passes the filters.")
    elif not any(match.fits for match in matches):
        log.warning("Nothing fits this description well. These are only the nearest entries.")
    show(matches, as_json)
