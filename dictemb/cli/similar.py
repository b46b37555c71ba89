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
    word: Annotated[str, typer.Argument(help="Any spelling or inflection of a word.", show_default=False)],
    k: Count = 10,
    homograph: Annotated[int | None, typer.Option(help="Take only the entry with this number.")] = None,
    pos: Pos = None,
    tag: Tag = None,
    pattern: Pattern = None,
    as_json: AsJson = False,
) -> None:
    """List the headwords nearest in meaning to a word."""
    matches = lexicon.similar_senses(word, k, homograph=homograph, pos=pos, tag=tag, pattern=pattern)
    if not matches and (pos or tag or pattern):
        log.info("No other headword passes the filters.")
    show(matches, as_json)
