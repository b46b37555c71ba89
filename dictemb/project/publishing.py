"""The options for what readers and assistants see: the section [publish] of dictemb.toml."""

from dataclasses import dataclass
from pathlib import Path

from dictemb.options import setting


@dataclass(frozen=True)
class Publishing:
    title: str | None = setting("The page's title. By default, the dictionary's name.", example="Our words")
    publication: str | None = setting(
        "Leave out what this publication withholds. By default, what any does.", example="Main Dictionary"
    )
    fields: tuple[str, ...] = setting(
        "A kind of note, a column, or `author`, that readers may see too.",
        (),
        example=["anthropology"],
        flag="field",
    )
    runtime: Path | None = setting(
        "A node_modules folder with onnxruntime-web, so that nothing is downloaded.", example="node_modules"
    )
