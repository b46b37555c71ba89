"""What the reader had to skip."""

from collections import Counter
from collections.abc import Iterator
from itertools import islice
from pathlib import Path

from dictemb.dictionaries.io import encodings
from dictemb.dictionaries.report import Unread
from dictemb.editing.checks.context import CheckContext
from dictemb.editing.records import Finding, SenseRef
from dictemb.project.project import Project

QUOTED = 200  # characters of a line


def unread(checked: CheckContext) -> Iterator[Finding]:
    project, seen = checked.project, Counter[tuple[str, str]]()
    quotes = _quotes(project)
    for each in project.report.unread:
        place, word = each.place, each.word or ""
        # A baseline knows a finding by its text, which stays the same when rows are added above it.
        text = quotes.get(each) or each.reason
        seen[word, text] += 1
        if seen[word, text] > 1:
            text = f"{text} ({seen[word, text]})"
        sheet = f" in the sheet {place.sheet}" if place.sheet else ""
        reason = f"Skipped{sheet}: {each.reason}."
        file = str(project.file_of(place))
        words = (word,) if word else ()
        yield Finding("unread", words, 1.0, reason, (SenseRef("", word, text),), file=file, line=place.line)


def _quotes(project: Project) -> dict[Unread, str]:
    """The line on which each part starts, where that is a line of a text file."""
    by_file: dict[Path, list[Unread]] = {}
    for each in project.report.unread:
        if each.place.line and not each.place.sheet:
            by_file.setdefault(project.file_of(each.place), []).append(each)
    quotes: dict[Unread, str] = {}
    for file, parts in by_file.items():
        if project.report.encoding and file.is_file():
            wanted = {each.place.line or 0 for each in parts}
            lines = islice(encodings.lines(file, project.report.encoding, strict=False), max(wanted))
            texts = {number: line for number, line in enumerate(lines, 1) if number in wanted}
            quotes |= {each: texts.get(each.place.line or 0, "").strip()[:QUOTED] for each in parts}
    return quotes
