"""The options for what readers and assistants see: the section [publish] of dictemb.toml."""

import re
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
    about: Path | None = setting("A Markdown file with the text of the About page.", example="about.md")
    logo: Path | None = setting("A picture for the top of each page, and for its icon.", example="logo.png")
    colour: str | None = setting("The colour of the page's top and of its links.", example="#1f5f4a")
    accent_colour: str | None = setting("A second colour, for details.", example="#b4451f")
    alphabet: tuple[str, ...] = setting(
        "The headwords' letters in their order, or ICU's rules. By default, those of the LDML file.",
        (),
        example=["a", "ɛ", "b", "n", "ng", "ŋ", "o", "ɔ"],
    )
    keys: tuple[str, ...] | None = setting(
        "The letters to offer as keys below the search box. By default, the headwords' special letters.",
        example=["ɛ", "ŋ", "ɔ"],
        flag=None,
    )
    interface_language: str | None = setting(
        "The page's language for a reader whose own it lacks. By default, that of the definitions.",
        example="pt",
    )
    interface_files: tuple[Path, ...] = setting(
        "A file with the page's own words in a further language, named by that language's code.",
        (),
        example=["sw.toml"],
        flag="interface_file",
    )
    runtime: Path | None = setting(
        "A node_modules folder with onnxruntime-web, so that nothing is downloaded.", example="node_modules"
    )

    @property
    def abouts(self) -> dict[str, Path]:
        """The About page by language: about.pt.md beside about.md is for readers of Portuguese."""
        if self.about is None:
            return {}
        name = re.compile(
            rf"{re.escape(self.about.stem)}\.([a-z]{{2,3}}(?:-\w+)*){re.escape(self.about.suffix)}"
        )
        found = ((name.fullmatch(path.name), path) for path in sorted(self.about.parent.glob("*.*.*")))
        return {"": self.about} | {match[1]: path for match, path in found if match}

    @property
    def files(self) -> list[Path]:
        """The owner's files that the pages are made from."""
        return [*self.abouts.values(), *filter(None, [self.logo]), *self.interface_files]
