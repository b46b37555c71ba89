from pathlib import Path
from typing import Annotated

import typer

import dictemb
from dictemb.cli.reader_options import Options, with_reader_options


@with_reader_options
def command(
    file: Annotated[
        str, typer.Argument(help="A dictionary file, or `english` for general English.", show_default=False)
    ],
    out: Annotated[Path, typer.Argument(help="The folder for the model.", show_default=False)],
    method: Annotated[
        str | None, typer.Option(help="transformer or graph. By default, the one that suits the file.")
    ] = None,
    encoder: Annotated[
        str | None, typer.Option(help="A sentence encoder's Hugging Face name, or its folder.")
    ] = None,
    relations: Annotated[
        bool | None,
        typer.Option(help="Draw listed synonyms together, and push antonyms apart.", show_default=False),
    ] = None,
    force: Annotated[
        bool, typer.Option("--force", help="Write into OUT though it holds other files.")
    ] = False,
    *,
    options: Options,
) -> None:
    """Make a model folder from a dictionary, with no training."""
    lexicon = dictemb.build(
        file, out, method=method, encoder=encoder, relations=relations, force=force, **options
    )
    print(f"Wrote {out}, with {len(lexicon.headwords):,} headwords. Search it with `dictemb search`.")
