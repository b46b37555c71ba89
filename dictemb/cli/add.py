from pathlib import Path
from typing import Annotated

import typer

import dictemb
from dictemb.cli.matches import Run
from dictemb.cli.reader_options import Options, with_reader_options
from dictemb.errors import DictembError


@with_reader_options
def command(
    run: Run,
    file: Annotated[Path, typer.Argument(help="The new entries, in any format.", show_default=False)],
    out: Annotated[Path, typer.Argument(help="A new folder for the larger model.", show_default=False)],
    options: Options,
) -> None:
    """Add new entries to a model, with no retraining."""
    from dictemb.dictionaries.source import Source
    from dictemb.lexicon.additions import add

    if out.exists() and not (out.is_dir() and not any(out.iterdir())):
        raise DictembError(f"{out} already exists, and is left as it is. Name a new folder.")
    source = Source(file, file.stem, **options)
    new, more = add(dictemb.load(run), source, out)
    gained = f" Trained headwords that gain senses and keep their vectors: {more:,}." if more else ""
    print(f"Wrote {out}. New headwords: {new:,}.{gained}")
