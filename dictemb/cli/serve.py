from typing import Annotated

import typer

import dictemb
from dictemb.cli.flags import with_project


@with_project("read", "build", "review", "title", "publication", "fields")
def command(
    project: "dictemb.Project",
    host: Annotated[str, typer.Option(help="The address to listen on. The page has no login.")] = "127.0.0.1",
    port: Annotated[int, typer.Option(min=0, max=65535, help="0 takes any free port.")] = 8000,
    allow_origin: Annotated[
        list[str] | None,
        typer.Option(help="A site whose pages may read the API, such as https://example.org."),
    ] = None,
) -> None:
    """Open the explorer page, with a queue of findings to review."""
    from dictemb.web.access import origin_of
    from dictemb.web.server import serve

    serve(project, host, port, [origin_of(site) for site in allow_origin or ()])
