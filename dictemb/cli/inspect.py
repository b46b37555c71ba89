"""`dictemb inspect`: how a dictionary is read, before any training."""

import json
import logging
import sys
from collections.abc import Iterator
from dataclasses import asdict
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

import dictemb
from dictemb.cli.flags import A_FILE, with_options
from dictemb.dictionaries.entry import Entry, to_record
from dictemb.errors import DictembError
from dictemb.progress import track
from dictemb.project.settings import Values

if TYPE_CHECKING:
    from dictemb.dictionaries.source import Source

SAMPLES = 3


@with_options("read")
def command(
    file: Annotated[Path, typer.Argument(help=A_FILE)],
    as_json: Annotated[bool, typer.Option("--json", help="Print the findings as JSON.")] = False,
    entries: Annotated[bool, typer.Option("--entries", help="Print each entry as a line of JSON.")] = False,
    *,
    options: Values,
) -> None:
    """Show how a dictionary is read, and which model suits it."""
    if as_json and entries:
        raise DictembError("--json and --entries print different things. Give one of them.")
    source = dictemb.Project(file, **options).source
    if entries:
        _print_entries(source)
    elif as_json:
        _print_json(_findings(source), indent=2)
    else:
        from dictemb.cli.inspect_text import describe

        print(*describe(_findings(source), file, options), sep="\n")


def _findings(source: "Source") -> dict[str, Any]:
    from dictemb.dictionaries.contents import Contents
    from dictemb.dictionaries.readers import Report, read
    from dictemb.text.survey import recommend, survey

    report = Report()
    samples: list[Entry] = []
    contents = Contents()

    def sampled() -> Iterator[Entry]:
        # Entries 1, 2, 4, 8...: the last few lie well inside the file, whatever its length.
        for number, entry in enumerate(track(read(source, report), f"Reading {source.path.name}"), 1):
            if number & (number - 1) == 0:
                samples.append(entry)
            contents.add(entry)
            yield entry

    notes = logging.getLogger("dictemb.dictionaries.reading")
    notes.disabled = True  # they are among the findings
    try:
        found = survey(sampled())
    finally:
        notes.disabled = False
    model, reason = recommend(found)
    return {
        "version": 1,
        **{name: value for name, value in asdict(report).items() if name not in ("unread", "undefined")},
        **asdict(found),
        "parts": dict(+contents.parts),
        "withheld_parts": dict(+contents.withheld),
        "bilingual": found.bilingual,
        "warnings": report.summary(),
        "samples": [_record(entry) for entry in samples[-SAMPLES:]],
        "model": model,
        "reason": reason,
    }


def _print_entries(source: "Source") -> None:
    from dictemb.dictionaries.merging import merged
    from dictemb.dictionaries.readers import read

    for entry in merged(track(read(source), f"Reading {source.path.name}")):
        _print_json(_record(entry))


def _record(entry: Entry) -> dict[str, Any]:
    record = to_record(entry)
    for sense in record["senses"]:
        del sense["source"]
        sense.setdefault("examples", ())
        sense.setdefault("tags", ())
    return record


def _print_json(value: object, indent: int | None = None) -> None:
    # A redirected stream on Windows is in a code page, which could not hold every script.
    escaped = "utf" not in (sys.stdout.encoding or "").lower()
    print(json.dumps(value, ensure_ascii=escaped, indent=indent))
