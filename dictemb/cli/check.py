from __future__ import annotations

from collections import Counter
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

import dictemb
from dictemb.cli.reader_options import Options, with_reader_options
from dictemb.cli.reviews import AsJson, Force, Out, present, short
from dictemb.cli.source import SourceArgument
from dictemb.errors import DictembError

if TYPE_CHECKING:
    from dictemb.editing.records import Finding

KINDS = ("duplicate", "undefined", "unlinked", "dangling", "circular", "placeholder", "mistagged")


@with_reader_options
def command(
    source: SourceArgument,
    baseline: Annotated[
        Path | None, typer.Option(help="Hide what is judged: a reviewed sheet, or the output of --json.")
    ] = None,
    kind: Annotated[list[str] | None, typer.Option(help=f"Only this kind: {', '.join(KINDS)}.")] = None,
    min_score: Annotated[
        float, typer.Option(min=0, max=1, help="Only findings with this score or more.")
    ] = 0,
    out: Out = None,
    force: Force = False,
    as_json: AsJson = False,
    *,
    options: Options,
) -> None:
    """Find duplicates, undefined terms, missing cross-references and more. Exits 1 if it finds any."""
    if unknown := [each for each in kind or () if each not in KINDS]:
        raise DictembError(f"The kind {unknown[0]!r} is not known. Choose from {', '.join(KINDS)}.")
    if out and baseline and out.exists() and baseline.exists() and out.samefile(baseline):
        raise DictembError(f"{out} is the baseline, whose decisions would be lost. Give --out another name.")

    def findings() -> list[Finding]:
        found = dictemb.check(source, baseline, **options)
        return [each for each in found if each.kind in (kind or KINDS) and each.score >= min_score]

    if present(findings, _lines, _total, out, force, as_json):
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
