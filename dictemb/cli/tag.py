from __future__ import annotations

from collections.abc import Iterator
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

import dictemb
from dictemb.cli.reader_options import Options, with_reader_options
from dictemb.cli.reviews import AsJson, Force, Out, present, short
from dictemb.cli.source import SourceArgument

if TYPE_CHECKING:
    from dictemb.editing.records import TaggedSense


@with_reader_options
def command(
    source: SourceArgument,
    domains: Annotated[
        Path | None, typer.Option(help="SemDom.xml, a .lift-ranges file or a table. Else the tags in use.")
    ] = None,
    k: Annotated[int, typer.Option("--top", "-k", min=1, help="How many proposals for each sense.")] = 5,
    out: Out = None,
    force: Force = False,
    as_json: AsJson = False,
    *,
    options: Options,
) -> None:
    """Propose domains or tags for the senses that have none."""
    present(
        lambda: dictemb.tag(source, domains, k, **options),
        _lines,
        lambda found: f"Senses with no domain: {len(found):,}.",
        out,
        force,
        as_json,
    )


def _lines(sense: TaggedSense) -> Iterator[str]:
    yield f"{sense.word}: {short(sense.definition)}"
    for proposal in sense.proposals:
        yield f"  {proposal.score:.2f}  {proposal.tag}  ({proposal.evidence})"
