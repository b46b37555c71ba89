from pathlib import Path
from typing import Annotated

import typer

import dictemb
from dictemb.cli.flags import with_project

_FORMATS = (
    ".txt or .vec (word2vec text), .bin (word2vec binary), .npz or .npy (NumPy), .tsv (Projector), "
    ".csv or .xlsx (each entry's related entries)."
)


@with_project("read", "build")
def command(
    project: "dictemb.Project",
    out: Annotated[Path, typer.Argument(help=f"A file that ends in {_FORMATS}", show_default=False)],
    k: Annotated[
        int, typer.Option("--top", "-k", min=1, help="Related entries for each, in .csv and .xlsx.")
    ] = 10,
    force: Annotated[bool, typer.Option("--force", help="Replace OUT, whatever it holds.")] = False,
) -> None:
    """Write the vectors, or a table of related entries, in the format that the extension names."""
    from dictemb.export.files import export

    for path in export(project, out, k, force=force):
        print(f"Wrote {path}")
