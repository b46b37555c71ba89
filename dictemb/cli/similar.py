import logging
from typing import Annotated

import typer

import dictemb
from dictemb.cli.matches import AsJson, Count, Run, show

log = logging.getLogger(__name__)


def command(
    run: Run,
    word: Annotated[str, typer.Argument(help="Any spelling or inflection of a word.", show_default=False)],
    k: Count = 10,
    homograph: Annotated[int | None, typer.Option(help="Take only the entry with this number.")] = None,
    as_json: AsJson = False,
) -> None:
    """List the headwords nearest in meaning to a word."""
    lexicon = dictemb.load(run)
    found = lexicon.find(word, homograph)
    if found.row is not None and lexicon.words[found.row] != word:
        log.info("Reading %r as %r.", word, lexicon.words[found.row])
    show(lexicon.matches(found, k), as_json)
