"""Rebuilding the tables of a Markdown page, between comments such as these:

    <!-- report table3 scores wordnet_* -->
    <!-- end report -->

The words are an experiment, a view, and optionally patterns for the names of the rows to keep.
"""

import re
from dataclasses import replace
from fnmatch import fnmatchcase
from pathlib import Path

from dictemb.errors import DictembError
from dictemb.evaluation.tables import markdown
from dictemb.reports.report import VIEWS, Report, failure_table
from dictemb.reports.sections import Section, sections_of
from dictemb.storage.atomic import atomic

_START = re.compile(r"<!-- report ([\w.-]+)((?: \S+)*?) -->")
_END = "<!-- end report -->"


def update(page: Path, report: Report) -> bool:
    """True if the page changed. A mistake in any marker leaves it as it was."""
    old = page.read_bytes().decode("utf-8", "surrogateescape")
    newline = "\r\n" if "\r\n" in old else "\n"
    lines: list[str] = []
    said: set[tuple[str, str]] = set()
    opened, fenced, found = 0, False, False
    for number, line in enumerate(old.splitlines(keepends=True), 1):
        start = None if fenced else _START.fullmatch(line.strip("\ufeff \r\n"))
        if opened and start:
            break
        if opened and line.strip() != _END:
            continue
        lines.append(line)
        fenced ^= line.lstrip().startswith("```")
        opened = number if start else 0
        if start:
            found = True
            try:
                lines.append(_content(report, said, start[1], *start[2].split()).replace("\n", newline))
            except DictembError as error:
                raise DictembError(f"{page}, line {number}: {error}") from None
    if opened:
        raise DictembError(f"{page}, line {opened}: this marker is never closed. Put {_END} below it.")
    if not found:
        raise DictembError(f"{page} has no markers. Add the lines <!-- report table2 summary --> and {_END}.")
    if (new := "".join(lines)) != old:
        with atomic(page.resolve()) as draft:
            draft.write_bytes(new.encode("utf-8", "surrogateescape"))
    return new != old


def _content(
    report: Report, said: set[tuple[str, str]], experiment: str, view: str = "summary", *patterns: str
) -> str:
    """`said` holds the notes that are on the page already: each stands once for an experiment."""
    if view not in VIEWS:
        raise DictembError(f"'{view}' is not a view. Use one of {', '.join(VIEWS)}.")
    sections = _chosen(report, experiment)
    if patterns:
        sections = [
            replace(section, rows=rows)
            for section in sections
            if (
                rows := [row for row in section.rows if any(fnmatchcase(row.name, glob) for glob in patterns)]
            )
        ]
    tables = [table for section in sections if (table := VIEWS[view](section)).rows]
    if not tables:
        wanted = " ".join([experiment, *patterns])
        raise DictembError(
            f"these runs give no {view} table for '{wanted}'. Add its folder or mend the marker."
        )
    for table in tables:
        table.notes = [note for note in table.notes if (experiment, note) not in said]
        said.update((experiment, note) for note in table.notes)
    parts = [markdown(table, titled=len(tables) > 1) for table in tables]
    if view == "summary" and (failed := [job for job in report.failures if job.experiment == experiment]):
        parts.append(markdown(failure_table(failed)))
    return "\n" + "\n".join(parts) + "\n"


def _chosen(report: Report, name: str) -> list[Section]:
    """The jobs in a folder of that name, as in outputs/reference, or else those of that experiment."""
    own = [run for run in report.runs if run.folder.parent.name == name]
    return sections_of(name, own or [run for run in report.runs if run.experiment == name], report.runs)
