from __future__ import annotations

from collections import Counter
from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING

import typer

import dictemb
from dictemb.cli.flags import with_project
from dictemb.cli.reviews import AsJson, Force, Out, present, short
from dictemb.errors import DictembError

if TYPE_CHECKING:
    from dictemb.editing.records import Finding


@with_project("read", "build", "check")
def command(
    project: dictemb.Project,
    out: Out = None,
    force: Force = False,
    as_json: AsJson = False,
) -> None:
    """Find duplicates, undefined terms, missing cross-references and more. Exits 1 if it finds any."""
    baseline = project.checking.baseline
    if out and baseline and out.exists() and baseline.exists() and out.samefile(baseline):
        raise DictembError(f"{out} is the baseline, whose decisions would be lost. Give --out another name.")

    if present(lambda: dictemb.check(project), _lines, _total, out, force, as_json):
        raise typer.Exit(1)


def _lines(finding: Finding) -> Iterator[str]:
    yield f"{finding.score:.2f}  {finding.kind:11}  {' | '.join(finding.words)}"
    yield f"      {finding.reason}"
    if finding.kind != "undefined":
        yield from (f"      - {short(sense.definition, 100)}" for sense in finding.senses[:2])


def _total(findings: Sequence[Finding]) -> str:
    kinds = ", ".join(
        f"{count:,} {kind}" for kind, count in Counter(each.kind for each in findings).most_common()
    )
    return f"Findings: {len(findings):,} ({kinds})." if findings else "No findings."
