import os
import shlex
import subprocess
from pathlib import Path
from typing import Annotated

import typer

import dictemb
from dictemb.cli.flags import with_project
from dictemb.errors import printable
from dictemb.project.settings import FILE


@with_project("read", "build", "domains", "title", shown="FILE", about="The dictionary.")
def command(
    project: "dictemb.Project",
    out: Annotated[
        Path | None,
        typer.Option("--out", "-o", help="A folder or a .toml file. By default, the dictionary's folder."),
    ] = None,
) -> None:
    """Write a dictemb.toml that holds a dictionary's options, so that no flag needs repeating."""
    from dictemb.project.template import write_settings

    beside = project.path.resolve().parent if project.path.name in ("", "..") else project.path.parent
    place = out or beside
    file = place if place.suffix.lower() == ".toml" else place / FILE
    write_settings(project, file)
    quoted = subprocess.list2cmdline if os.name == "nt" else shlex.join
    source = quoted([str(file.parent if file.name == FILE else file)])
    print(printable(f"Wrote {file}. Open it in a text editor to see the options. Then try:"))
    for example in ('search {} "a description"', "check {}", "serve {}"):
        print(printable(f"  dictemb {example.format(source)}"))
