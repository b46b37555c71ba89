import logging
from typing import Annotated, Any

import typer

import dictemb
from dictemb.cli.flags import with_project
from dictemb.cli.matches import AsJson, Count, Pattern, Pos, Tag, show, show_groups
from dictemb.errors import DictembError

log = logging.getLogger(__name__)


@with_project("read", "build")
def command(
    project: dictemb.Project,
    word: Annotated[str, typer.Argument(help="Any spelling or inflection of a word.", show_default=False)],
    k: Count = 10,
    homograph: Annotated[int | None, typer.Option(help="Take only the entry with this number.")] = None,
    pos: Pos = None,
    tag: Tag = None,
    pattern: Pattern = None,
    by_sense: Annotated[
        bool, typer.Option("--by-sense", help="Group the results, as a thesaurus does.")
    ] = False,
    other: Annotated[
        str | None,
        typer.Option("--in", metavar="OTHER", help="Take the results from this model or dictionary."),
    ] = None,
    as_json: AsJson = False,
) -> None:
    """List the headwords nearest in meaning to a word."""
    if by_sense and other:
        raise DictembError("--by-sense groups a dictionary's own words. Leave it out with --in.")
    options: dict[str, Any] = {"homograph": homograph, "pos": pos, "tag": tag, "pattern": pattern}
    lexicon = project.latest
    if by_sense:
        show_groups(groups := lexicon.thesaurus(word, k, **options), as_json)
    else:
        target = None if other is None else dictemb.load(other)
        show(matches := lexicon.similar_senses(word, k, other=target, **options), as_json)
    if not (groups if by_sense else matches) and (pos or tag or pattern):
        log.info("No other headword passes the filters.")
