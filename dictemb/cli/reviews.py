"""What the editing commands share: a summary on the screen, JSON, and a sheet to review."""

from __future__ import annotations

import json
import logging
import shutil
import sys
from collections.abc import Callable, Iterable, Sequence
from contextlib import nullcontext
from pathlib import Path
from typing import Annotated, Any, TypeVar

import typer

from dictemb.errors import printable

log = logging.getLogger(__name__)

Out = Annotated[Path | None, typer.Option("--out", "-o", help="Write a review sheet: .xlsx, .csv or .json.")]
Force = Annotated[bool, typer.Option("--force", help="Replace the sheet, even if it holds decisions.")]
AsJson = Annotated[bool, typer.Option("--json", help="Print all the results as a JSON list.")]

SHOWN = 40  # results in the summary

Result = TypeVar("Result", bound=Any)


def present(
    compute: Callable[[], Sequence[Result]],
    lines: Callable[[Result], Iterable[str]],
    total: Callable[[Sequence[Result]], str],
    out: Path | None,
    force: bool,
    as_json: bool,
    inputs: Iterable[Path] = (),
) -> Sequence[Result]:
    from dictemb.editing.review.sheets import reviewing, surest_first

    # Opened first, so that a sheet that may not be replaced is refused before the work.
    with reviewing(out, force, inputs) if out else nullcontext() as rows:
        results = compute()
        if rows is not None:
            rows += surest_first(row for result in results for row in result.rows())
    if as_json:
        print(json.dumps([result.record() for result in results]))
    else:
        width = shutil.get_terminal_size().columns if sys.stdout.isatty() else sys.maxsize
        for line in (printable(line) for result in results[:SHOWN] for line in lines(result)):
            print(line if len(line) < width else f"{line[: width - 2]}…")
        more = f" The first {SHOWN} are shown; --out or --json gives all." * (
            len(results) > SHOWN and not out
        )
        print("\n" * bool(results) + total(results) + more)
    if out:
        log.info("Wrote %s. Put yes or no in its column `decision`.", out)
    return results


def short(text: str, length: int = 70) -> str:
    return text if len(text) <= length else f"{text[: length - 1]}…"
