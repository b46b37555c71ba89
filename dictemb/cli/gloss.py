import json
import sys
from typing import Annotated

import typer

import dictemb
from dictemb.cli.flags import with_project
from dictemb.cli.questions import print_cut
from dictemb.errors import printable

_WIDEST = 24  # of a column of words


@with_project("read", "build")
def command(
    project: "dictemb.Project",
    text: Annotated[
        str, typer.Argument(help="A text in quotes, or - to read it from standard input.", show_default=False)
    ],
    as_json: Annotated[
        bool, typer.Option("--json", help="Print a JSON list of {start, end, word, score, sense}.")
    ] = False,
) -> None:
    """Find the dictionary's words in a text, each with the sense that fits."""
    from dictemb.lexicon.homographs import label

    if text == "-":
        text = sys.stdin.buffer.read().decode("utf-8-sig", errors="replace")
    glosses = project.lexicon.gloss(text)
    if as_json:
        print(json.dumps([each.record() for each in glosses]))
        return
    # A glossary has few of a text's words, and a line for each of the others would hide them.
    found = [each for each in glosses if each.sense]
    written = [" ".join(text[each.start : each.end].split()) for each in found]
    headwords = [label(each.word, each.sense) for each in found]
    left, middle = (min(max(map(len, column), default=0), _WIDEST) for column in (written, headwords))
    for each, word, headword in zip(found, written, headwords, strict=True):
        assert each.sense
        meaning = f"({each.sense.pos}) " * bool(each.sense.pos) + each.sense.definition
        doubt = "" if each.fits else "No sense fits. The nearest is: "
        print_cut(printable(f"{word:{left}}  {headword:{middle}}  {each.score:.2f}  {doubt}{meaning}"))
    if unknown := dict.fromkeys(each.word for each in glosses if not each.sense):
        print(printable("\n" * bool(found) + f"No entry: {', '.join(unknown)}"))
