import logging
from typing import Annotated

import typer

import dictemb
from dictemb.cli.matches import AsJson, Count, Run, show

log = logging.getLogger(__name__)


def command(
    run: Run,
    text: Annotated[str, typer.Argument(help="What the word means, in quotes.", show_default=False)],
    k: Count = 10,
    pos: Annotated[str | None, typer.Option(help="Only this part of speech, such as noun.")] = None,
    tag: Annotated[str | None, typer.Option(help="Only senses with this tag.")] = None,
    pattern: Annotated[
        str | None, typer.Option(help="Only this spelling: * is any letters, ? is one.")
    ] = None,
    as_json: AsJson = False,
) -> None:
    """Find the headwords that fit a description: a reverse dictionary."""
    matches = dictemb.load(run).search_senses(text, k, pos=pos, tag=tag, pattern=pattern)
    if not matches:
        log.info("No headword passes the filters.")
    show(matches, as_json)
