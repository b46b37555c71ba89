"""`check`: a linter for a dictionary."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from typing import Any

from dictemb.editing.checks.context import CheckContext
from dictemb.editing.checks.kinds import CHECKS, Check, Finder
from dictemb.editing.records import Finding
from dictemb.editing.review.baseline import Baseline
from dictemb.errors import DictembError
from dictemb.options import FilePath
from dictemb.project.checking import Checking
from dictemb.project.project import AnySource, Project

ALL = "all"


def check(source: AnySource, baseline: FilePath | None = None, **options: Any) -> list[Finding]:
    """The likely faults, best first, without those that the file `baseline` has judged."""
    project = Project.of(source, baseline=baseline, **options)
    wanted = project.checking
    finders = list(_finders(wanted))
    judged = wanted.baseline and Baseline(wanted.baseline)
    checked = CheckContext(project)
    ignored = {key for term in wanted.ignore for key in checked.keys(term)}
    findings = [
        finding
        for find, least in finders
        for finding in find(checked)
        if finding.score >= (wanted.min_score or least)
        and not (ignored and any(key in ignored for word in finding.words for key in checked.keys(word)))
    ]
    findings = sorted(_placed(findings, checked), key=lambda each: (-each.score, each.words))
    return judged.unjudged(findings) if judged else findings


def _finders(wanted: Checking) -> Iterator[tuple[Finder, float]]:
    """Each with the score from which its findings are shown."""
    asked, unwanted = _named((*wanted.kinds, *wanted.also)), _named(wanted.without)
    for each in CHECKS.values():
        if each in unwanted or not (each in asked or (each.default and not wanted.kinds)):
            continue
        if each.find:
            yield each.find, each.least
        if each.in_texts and wanted.texts:
            yield each.in_texts, each.least
        elif not each.find and each.kind in wanted.kinds:
            raise DictembError(f"The kind {each.kind!r} is found in texts. Name them with --texts PATH.")


def _named(kinds: tuple[str, ...]) -> list[Check]:
    if unknown := [kind for kind in kinds if kind not in (*CHECKS, ALL)]:
        raise DictembError(f"The kind {unknown[0]!r} is not known. Choose from {', '.join(CHECKS)} or {ALL}.")
    return [each for each in CHECKS.values() if each.kind in kinds or ALL in kinds]


def _placed(findings: Iterable[Finding], checked: CheckContext) -> Iterator[Finding]:
    """A finding stands where its first sense does, unless it has a file. A model has no file to mend."""
    project = checked.project
    places = {ref: sense.place for ref, sense in zip(checked.refs, checked.senses.senses, strict=True)}
    for finding in findings:
        if finding.file or project.is_model or project.general:
            yield finding
            continue
        place = places.get(finding.senses[0]) if finding.senses else None
        yield replace(finding, file=str(project.file_of(place)), line=place.line if place else None)
