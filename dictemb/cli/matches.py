"""What the query commands share: their arguments, and how they print results."""

from __future__ import annotations

import json
import shutil
import sys
import unicodedata
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from dictemb.errors import printable

if TYPE_CHECKING:
    from dictemb import Match, SenseGroup

Run = Annotated[Path, typer.Argument(help="A run folder, or its model/ folder.", show_default=False)]
Count = Annotated[int, typer.Option("--top", "-k", min=1, help="How many results to give.")]
Pos = Annotated[str | None, typer.Option(help="Only this part of speech, such as noun.")]
Tag = Annotated[str | None, typer.Option(help="Only senses with this tag, or one below it.")]
Pattern = Annotated[str | None, typer.Option(help="Only this spelling: * is any letters, ? is one.")]
AsJson = Annotated[bool, typer.Option("--json", help="Print a JSON list of {word, score, sense}.")]

_WORD_WIDTH = 28


def show(matches: list[Match], as_json: bool) -> None:
    from dictemb.lexicon.homographs import label

    if as_json:
        print(json.dumps([match.record() for match in matches]))
        return
    labels = [_printable(label(match.word, match.sense)) for match in matches]
    width = min(max(map(_width, labels), default=0), _WORD_WIDTH)
    columns = shutil.get_terminal_size().columns if sys.stdout.isatty() else sys.maxsize
    for match, word in zip(matches, labels, strict=True):
        line = f"{match.score:6.3f}  {word}{' ' * (width - _width(word))}"
        if sense := match.sense:
            line += "  " + _printable(f"({sense.pos}) {sense.definition}" if sense.pos else sense.definition)
        print(line if len(line) < columns else f"{line[: columns - 2]}…")


def show_groups(groups: list[SenseGroup], as_json: bool) -> None:
    from dictemb.lexicon.homographs import label

    if as_json:
        print(json.dumps([group.record() for group in groups]))
        return
    heading = None
    for group in groups:
        sense = group.sense
        if heading != (
            title := label(group.word, sense) + (f" ({sense.pos})" if sense and sense.pos else "")
        ):
            print(_printable(heading := title))
        if sense:
            print(f"  {_printable(sense.definition)}")
        print(f"    {_printable(', '.join(label(match.word, match.sense) for match in group.matches))}")


def _printable(text: str) -> str:
    return printable(" ".join(text.splitlines()).replace("\t", " "))


def _width(text: str) -> int:
    """In a terminal's cells."""
    marks = sum(unicodedata.category(letter) in ("Mn", "Me", "Cf") for letter in text)
    return len(text) - marks + sum(unicodedata.east_asian_width(letter) in "WF" for letter in text)
