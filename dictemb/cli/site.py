from pathlib import Path
from typing import Annotated

import typer

import dictemb
from dictemb.cli.flags import with_project
from dictemb.errors import printable


@with_project("read", "build", "publish")
def command(
    project: "dictemb.Project",
    out: Annotated[Path, typer.Argument(help="A new folder, or an earlier site.", show_default=False)],
    force: Annotated[
        bool, typer.Option("--force", help="Write into a folder that holds other files.")
    ] = False,
) -> None:
    """Write the explorer as a static site that searches by meaning in the browser."""
    site = dictemb.site(project, out, force=force)
    size, download, meaning = (f"{count / 1e6:.1f} MB" for count in (site.size, site.download, site.meaning))
    print(f"Wrote {out}: {size} in {site.files:,} files, of which a first visit loads {download}.")
    if site.meaning:
        print(f"Search by meaning takes {meaning} more, for a reader who asks for it.")
    for sentence in (*site.left_out.sentences(), *site.notes):
        print(printable(sentence))
    print(f'Copy it to any file host. To try it here: python -m http.server --bind 127.0.0.1 -d "{out}"')
