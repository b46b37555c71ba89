from __future__ import annotations

from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING, Annotated

import typer

import dictemb
from dictemb.cli.flags import roles, with_project
from dictemb.cli.reviews import AsJson, Force, Out, present, short
from dictemb.project.protected import protected

if TYPE_CHECKING:
    from dictemb.editing.records import MatchedSense


@with_project("read", "build")
def command(
    project: dictemb.Project,
    other: Annotated[
        str, typer.Argument(help="Another dictionary or model, or a list with a word on each line.")
    ],
    same_headword: Annotated[
        bool, typer.Option("--same-headword", help="Only align the senses of shared headwords.")
    ] = False,
    missing: Annotated[
        bool, typer.Option("--missing", help="List only what OTHER has and SOURCE lacks.")
    ] = False,
    other_language: Annotated[str | None, typer.Option(help="--language, for OTHER.")] = None,
    other_definition_language: Annotated[
        str | None, typer.Option(help="--definition-language, for OTHER.")
    ] = None,
    other_column: Annotated[list[str] | None, typer.Option(help="--column, for OTHER.")] = None,
    out: Out = None,
    force: Force = False,
    as_json: AsJson = False,
) -> None:
    """Link each sense of another dictionary or word list to ours, across languages too."""
    theirs = {
        "language": other_language,
        "definition_language": other_definition_language,
        "columns": roles("--other-column", other_column or []),
    }

    def total(found: Sequence[MatchedSense]) -> str:
        lacking = sum(not sense.matches for sense in found)
        return f"Linked: {len(found) - lacking:,}. " * (not missing) + f"Missing: {lacking:,}."

    present(
        lambda: dictemb.match(
            project, other, same_headword=same_headword, missing=missing, other_options=theirs
        ),
        _lines,
        total,
        out,
        force,
        as_json,
        [*protected(project), *dictemb.Project(other).inputs] if out else (),
    )


def _lines(sense: MatchedSense) -> Iterator[str]:
    meaning = f": {short(sense.definition)}" * (sense.definition != sense.word)
    yield f"{sense.word}{meaning}{'' if sense.matches else '  (missing)'}"
    for link in sense.matches[:3]:
        yield f"  {link.score:.2f}  {link.word}: {short(link.definition)}"
