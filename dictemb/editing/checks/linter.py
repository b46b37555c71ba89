"""`check`: a linter for a dictionary."""

from typing import Any

from dictemb.editing.checks.context import CheckContext
from dictemb.editing.checks.duplicates import close_senses
from dictemb.editing.checks.references import circular, dangling, one_way, placeholders
from dictemb.editing.checks.tags import mistagged
from dictemb.editing.checks.undefined import undefined
from dictemb.editing.records import Finding
from dictemb.editing.review.decisions import Baseline
from dictemb.editing.senses import Senses
from dictemb.errors import DictembError
from dictemb.options import FilePath
from dictemb.project.project import AnySource, Project

KINDS = ("duplicate", "undefined", "unlinked", "dangling", "circular", "placeholder", "mistagged")
CHECKS = (placeholders, dangling, one_way, circular, undefined, close_senses, mistagged)


def check(source: AnySource, baseline: FilePath | None = None, **options: Any) -> list[Finding]:
    """The likely faults, best first, without those that the file `baseline` has judged."""
    project = Project.of(source, baseline=baseline, **options)
    wanted = project.checking
    if unknown := [each for each in wanted.kinds if each not in KINDS]:
        raise DictembError(f"The kind {unknown[0]!r} is not known. Choose from {', '.join(KINDS)}.")
    judged = wanted.baseline and Baseline(wanted.baseline)
    checked = CheckContext(Senses.of(project))
    findings = [finding for each in CHECKS for finding in each(checked)]
    findings = [
        each for each in findings if each.kind in (wanted.kinds or KINDS) and each.score >= wanted.min_score
    ]
    findings.sort(key=lambda finding: (-finding.score, finding.words))
    return judged.unjudged(findings) if judged else findings
