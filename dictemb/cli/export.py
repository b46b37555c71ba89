from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from dictemb.cli.source import with_source

if TYPE_CHECKING:
    from dictemb import Lexicon

_FORMATS = (
    ".txt or .vec (word2vec text), .bin (word2vec binary), .npz or .npy (NumPy), .tsv (Projector), "
    ".csv or .xlsx (each entry's related entries)."
)


@with_source
def command(
    lexicon: "Lexicon",
    out: Annotated[Path, typer.Argument(help=f"A file that ends in {_FORMATS}", show_default=False)],
    k: Annotated[
        int, typer.Option("--top", "-k", min=1, help="Related entries for each, in .csv and .xlsx.")
    ] = 10,
    force: Annotated[bool, typer.Option("--force", help="Replace a file that is not an export.")] = False,
) -> None:
    """Write the vectors, or a table of related entries, in the format that the extension names."""
    from dictemb.export.files import export

    for path in export(lexicon, out, k, force=force):
        print(f"Wrote {path}")
