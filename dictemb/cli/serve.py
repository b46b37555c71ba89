from pathlib import Path
from typing import Annotated

import typer

import dictemb
from dictemb.cli.reader_options import Options, with_reader_options
from dictemb.cli.source import SourceArgument

Title = Annotated[str | None, typer.Option(help="The page's title. By default, the dictionary's name.")]


@with_reader_options
def command(
    source: SourceArgument,
    options: Options,
    host: Annotated[str, typer.Option(help="The address to listen on. The page has no login.")] = "127.0.0.1",
    port: Annotated[int, typer.Option(min=0, max=65535, help="0 takes any free port.")] = 8000,
    title: Title = None,
    allow_origin: Annotated[
        list[str] | None,
        typer.Option(help="A site whose pages may read the API, such as https://example.org."),
    ] = None,
    decisions: Annotated[
        Path | None, typer.Option(help="Where the review is saved. By default, SOURCE.decisions.json.")
    ] = None,
    domains: Annotated[
        Path | None,
        typer.Option(exists=True, help="A list of domains for the review to propose, as for tag."),
    ] = None,
) -> None:
    """Open the explorer page, with a queue of findings to review."""
    from dictemb.web.access import origin_of
    from dictemb.web.review import Review
    from dictemb.web.server import serve

    origins = [origin_of(site) for site in allow_origin or ()]
    lexicon = dictemb.load(source, **options)
    decisions = decisions or Path(f"{Path(source).expanduser().resolve()}.decisions.json")
    serve(lexicon, host, port, title=title, origins=origins, review=Review(lexicon, decisions, domains))
