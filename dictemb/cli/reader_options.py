"""The flags that say how to read a dictionary file. Each is also a config key of training."""

from typing import Annotated, Any

import typer

from dictemb.errors import DictembError

Format = Annotated[str | None, typer.Option(help="The format, if it is not recognised.")]
Language = Annotated[str | None, typer.Option(help="Of the headwords, such as pt.")]
DefinitionLanguage = Annotated[str | None, typer.Option(help="Of the definitions, if different.")]
Columns = Annotated[list[str] | None, typer.Option(help="ROLE=NAME, such as word=Termo.")]
Markers = Annotated[list[str] | None, typer.Option(help="ROLE=MARKER for MDF, such as definition=dn.")]
Sheet = Annotated[str | None, typer.Option(help="A workbook's sheet, by name or number.")]
Separator = Annotated[str | None, typer.Option(help="Between a table's columns: a character, or tab.")]
Encoding = Annotated[str | None, typer.Option(help="Of the text, such as cp1252.")]
Affixes = Annotated[bool, typer.Option(help="Whether to keep the entries for affixes and clitics.")]


def roles(flag: str, pairs: list[str] | None) -> dict[str, Any]:
    """The values of `--column` or `--marker`, as `Source` takes them."""
    for pair in pairs or ():
        if "=" not in pair:
            raise DictembError(f"{flag} {pair} has no role. Write ROLE=NAME, such as definition={pair}.")
    return dict(pair.split("=", 1) for pair in pairs or ())
