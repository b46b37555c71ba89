from pathlib import Path
from typing import Annotated

import typer

import dictemb
from dictemb.cli.matches import Run
from dictemb.errors import DictembError


def command(
    run: Run,
    file: Annotated[Path, typer.Argument(help="The new entries, in any format.", show_default=False)],
    out: Annotated[Path, typer.Argument(help="A new folder for the larger model.", show_default=False)],
) -> None:
    """Add new entries to a model, with no retraining."""
    from dictemb.dictionaries.source import Source
    from dictemb.lexicon.adding import add

    if out.exists() and not (out.is_dir() and not any(out.iterdir())):
        raise DictembError(f"{out} already exists, and is left as it is. Name a new folder.")
    new, more = add(dictemb.load(run), Source(file, file.stem), out)
    print(f"Wrote {out}: {new:,} new headwords, and new senses for {more:,} that keep their vectors.")
