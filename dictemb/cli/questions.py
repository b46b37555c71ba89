"""What `search` and `similar` do, and how they print it. It needs no Typer."""

from __future__ import annotations

import json
import logging
import re
import shutil
import sys
import unicodedata
from collections.abc import Callable
from typing import TYPE_CHECKING, Any

import dictemb
from dictemb.errors import DictembError, printable

if TYPE_CHECKING:
    from dictemb import Match, Project, SenseGroup

log = logging.getLogger(__name__)

_WORD_WIDTH = 28


def plain(arguments: list[str]) -> Callable[[], None] | None:
    """The usual way to ask, ready to run. Starting Typer takes a quarter of a whole answer.

    Any other command line gives None, a mistaken one too, and is left to Typer.
    """
    name, *rest = arguments or [""]
    given, words = iter(rest), []
    options: dict[str, Any] = {}
    for argument in given:
        if argument == "--json":
            options["as_json"] = True
        elif argument == "--by-sense" and name == "similar":
            options["by_sense"] = True
        elif argument in ("--pos", "--tag", "--pattern") and (value := next(given, None)) is not None:
            options[argument[2:]] = value
        elif argument in ("-k", "--top") and re.fullmatch("[1-9][0-9]{0,8}", count := next(given, "")):
            options["k"] = int(count)
        elif argument.startswith("-"):
            return None
        else:
            words.append(argument)
    if name not in ("search", "similar") or len(words) != 2:
        return None
    ask = search if name == "search" else similar
    return lambda: ask(dictemb.Project(words[0]), words[1], **options)


def search(project: Project, text: str, k: int = 10, *, as_json: bool = False, **filters: str | None) -> None:
    matches = project.latest.search_senses(text, k, **filters)
    if not matches:
        log.info("No headword passes the filters.")
    elif not any(match.fits for match in matches):
        log.warning("Nothing fits this description well. These are only the nearest entries.")
    show(matches, as_json)


def similar(
    project: Project,
    word: str,
    k: int = 10,
    *,
    homograph: int | None = None,
    by_sense: bool = False,
    other: str | None = None,
    as_json: bool = False,
    **filters: str | None,
) -> None:
    if by_sense and other:
        raise DictembError("--by-sense groups a dictionary's own words. Leave it out with --in.")
    options: dict[str, Any] = {"homograph": homograph, **filters}
    lexicon = project.latest
    if by_sense:
        show_groups(groups := lexicon.thesaurus(word, k, **options), as_json)
    else:
        target = None if other is None else dictemb.Project(other).latest
        show(matches := lexicon.similar_senses(word, k, other=target, **options), as_json)
    if not (groups if by_sense else matches) and any(filters.values()):
        log.info("No other headword passes the filters.")


def show(matches: list[Match], as_json: bool) -> None:
    from dictemb.lexicon.homographs import label

    if as_json:
        print(json.dumps([match.record() for match in matches]))
        return
    labels = [_printable(label(match.word, match.sense)) for match in matches]
    width = min(max(map(_width, labels), default=0), _WORD_WIDTH)
    for match, word in zip(matches, labels, strict=True):
        line = f"{match.score:6.3f}  {word}{' ' * (width - _width(word))}"
        if sense := match.sense:
            line += "  " + _printable(f"({sense.pos}) {sense.definition}" if sense.pos else sense.definition)
        print_cut(line)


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


def print_cut(line: str) -> None:
    """To the width of the terminal, if there is one."""
    columns = shutil.get_terminal_size().columns if sys.stdout.isatty() else sys.maxsize
    print(line if len(line) < columns else f"{line[: columns - 2]}…")


def _printable(text: str) -> str:
    return printable(" ".join(text.splitlines()).replace("\t", " "))


def _width(text: str) -> int:
    """In a terminal's cells."""
    marks = sum(unicodedata.category(letter) in ("Mn", "Me", "Cf") for letter in text)
    return len(text) - marks + sum(unicodedata.east_asian_width(letter) in "WF" for letter in text)
