"""The options that the query commands share."""

from typing import Annotated

import typer

Count = Annotated[int, typer.Option("--top", "-k", min=1, help="How many results to give.")]
Pos = Annotated[str | None, typer.Option(help="Only this part of speech, such as noun.")]
Tag = Annotated[str | None, typer.Option(help="Only senses with this tag, or one below it.")]
Pattern = Annotated[str | None, typer.Option(help="Only this spelling: * is any letters, ? is one.")]
AsJson = Annotated[bool, typer.Option("--json", help="Print a JSON list of {word, score, sense}.")]
