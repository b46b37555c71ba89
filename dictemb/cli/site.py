from pathlib import Path
from typing import Annotated

import typer

import dictemb
from dictemb.cli.reader_options import Options, with_reader_options
from dictemb.cli.serve import Title
from dictemb.cli.source import SourceArgument


@with_reader_options
def command(
    source: SourceArgument,
    out: Annotated[Path, typer.Argument(help="A new folder, or an earlier site.", show_default=False)],
    options: Options,
    title: Title = None,
    licence: Annotated[
        str | None, typer.Option(help="The dictionary's licence, if its file names none.")
    ] = None,
    runtime: Annotated[
        Path | None,
        typer.Option(metavar="NODE_MODULES", help="Take onnxruntime-web from here, and download nothing."),
    ] = None,
    force: Annotated[
        bool, typer.Option("--force", help="Write into a folder that holds other files.")
    ] = False,
) -> None:
    """Write the explorer as a static site that searches by meaning in the browser."""
    site = dictemb.site(source, out, title=title, licence=licence, runtime=runtime, force=force, **options)
    size, download = (f"{count / 1e6:.1f} MB" for count in (site.size, site.download))
    print(f"Wrote {out}: {size} in {site.files:,} files, of which a first visit loads {download}.")
    print(f'Copy it to any file host. To try it here: python -m http.server --bind 127.0.0.1 -d "{out}"')
