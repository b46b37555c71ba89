from pathlib import Path
from typing import Annotated

import typer

import dictemb
from dictemb.cli.reader_options import Options, with_reader_options
from dictemb.cli.source import SourceArgument


@with_reader_options
def command(
    source: SourceArgument,
    file: Annotated[Path, typer.Argument(help="The new entries, in any format.", show_default=False)],
    out: Annotated[Path, typer.Argument(help="A new folder for the larger model.", show_default=False)],
    options: Options,
) -> None:
    """Add new entries to a model, with no retraining. The reader options are for FILE."""
    from dictemb.building.sources import file_source
    from dictemb.lexicon.additions import add
    from dictemb.storage.outputs import writing

    with writing(out, "model", new=True) as draft:
        new, more = add(dictemb.load(source), file_source(file, options), draft)
    gained = f" Trained headwords that gain senses and keep their vectors: {more:,}." if more else ""
    print(f"Wrote {out}. New headwords: {new:,}.{gained}")
