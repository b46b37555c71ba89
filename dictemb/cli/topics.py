from typing import Annotated

import typer

import dictemb
from dictemb.cli.reader_options import Options, with_reader_options
from dictemb.cli.reviews import AsJson, Force, Out, present
from dictemb.cli.source import SourceArgument


@with_reader_options
def command(
    source: SourceArgument,
    k: Annotated[
        int | None, typer.Option("-k", min=1, help="How many groups. By default it follows the size.")
    ] = None,
    out: Out = None,
    force: Force = False,
    as_json: AsJson = False,
    *,
    options: Options,
) -> None:
    """Group the entries, and name each group by its central entries."""
    present(
        lambda: dictemb.topics(source, k, **options),
        lambda topic: [f"{len(topic.words):6,}  {topic.name}"],
        lambda found: f"Topics: {len(found):,}, of {sum(len(topic.words) for topic in found):,} entries.",
        out,
        force,
        as_json,
    )
