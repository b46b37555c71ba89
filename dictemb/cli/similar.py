from typing import Annotated

import typer

import dictemb
from dictemb.cli import questions
from dictemb.cli.flags import with_project
from dictemb.cli.matches import AsJson, Count, Pattern, Pos, Tag


@with_project("read", "build")
def command(
    project: "dictemb.Project",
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
    filters = {"pos": pos, "tag": tag, "pattern": pattern}
    questions.similar(
        project, word, k, homograph=homograph, by_sense=by_sense, other=other, as_json=as_json, **filters
    )
