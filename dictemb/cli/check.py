from __future__ import annotations

import os
from collections import Counter
from collections.abc import Iterator, Sequence
from enum import StrEnum
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

import dictemb
from dictemb.cli.flags import with_project
from dictemb.cli.reviews import AsJson, Force, Out, present, short
from dictemb.errors import DictembError, printable
from dictemb.project.protected import protected

if TYPE_CHECKING:
    from dictemb.editing.records import Finding

# As GitHub's own toolkit escapes a workflow command's message, and its properties.
_IN_MESSAGE = {ord(mark): f"%{ord(mark):02X}" for mark in "%\r\n"}
_IN_PROPERTY = {ord(mark): f"%{ord(mark):02X}" for mark in "%\r\n:,"}


class OutputFormat(StrEnum):
    TEXT = "text"
    GITHUB = "github"


@with_project("read", "build", "check")
def command(
    project: dictemb.Project,
    out: Out = None,
    force: Force = False,
    as_json: AsJson = False,
    output_format: Annotated[
        OutputFormat, typer.Option(help="github prints each finding as an annotation for a pull request.")
    ] = OutputFormat.TEXT,
) -> None:
    """Find duplicates, dead references, gaps and more. Exits 1 if it finds any, and 2 if it cannot run."""
    for_github = output_format is OutputFormat.GITHUB
    if as_json and for_github:
        raise DictembError("--json and --output-format github each decide what is printed. Leave one out.")

    def findings() -> list[Finding]:
        found = dictemb.check(project)
        if for_github:
            for finding in found:
                print(_annotation(finding))
        return found

    if present(
        findings, (lambda _: ()) if for_github else _lines, _total, out, force, as_json, protected(project)
    ):
        raise typer.Exit(1)


def _lines(finding: Finding) -> Iterator[str]:
    place = "".join(f"{part}:" for part in (finding.file, finding.line) if part)
    yield f"{place} {_title(finding)} ({finding.score:.2f})".lstrip()
    yield from (f"    {line}" for line in _details(finding))


def _title(finding: Finding) -> str:
    return f"{finding.kind}: {' | '.join(finding.words)}" if finding.words else finding.kind


def _details(finding: Finding) -> Iterator[str]:
    from dictemb.editing.records import TERM_KINDS

    yield finding.reason
    if finding.kind not in TERM_KINDS:
        texts = (sense.definition for sense in finding.senses[:2])
        yield from (
            f"- {short(text, 100)}"
            for text in texts
            if finding.kind != "unread" or text not in finding.reason
        )


def _annotation(finding: Finding) -> str:
    """A workflow command, whose file is named from the root of the repository."""
    file = finding.file and Path(finding.file).resolve()
    root = Path(os.environ.get("GITHUB_WORKSPACE", ".")).resolve()
    properties = {
        "file": file and (file.relative_to(root) if file.is_relative_to(root) else file).as_posix(),
        "line": finding.line,
        "title": _title(finding),
    }
    named = ",".join(
        f"{name}={str(value).translate(_IN_PROPERTY)}" for name, value in properties.items() if value
    )
    message = "\n".join([_title(finding), *_details(finding)])
    return printable(f"::warning {named}::{message.translate(_IN_MESSAGE)}")


def _total(findings: Sequence[Finding]) -> str:
    kinds = ", ".join(
        f"{count:,} {kind}" for kind, count in Counter(each.kind for each in findings).most_common()
    )
    return f"Findings: {len(findings):,} ({kinds})." if findings else "No findings."
