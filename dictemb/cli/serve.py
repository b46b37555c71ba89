from importlib.util import find_spec
from typing import Annotated

import typer

import dictemb
from dictemb.cli.matches import Run
from dictemb.errors import DictembError


def command(
    run: Run,
    host: Annotated[str, typer.Option(help="The address to listen on. The page has no login.")] = "127.0.0.1",
    port: Annotated[int, typer.Option(min=0, max=65535, help="0 takes any free port.")] = 8000,
) -> None:
    """Open the explorer page."""
    if not (find_spec("fastapi") and find_spec("uvicorn")):
        raise DictembError('The explorer page needs an extra. In the checkout, run: pip install ".[serve]"')
    from dictemb.web.server import serve

    serve(dictemb.load(run), host, port)
