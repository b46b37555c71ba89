"""`check`: a linter for a dictionary."""

from pathlib import Path
from typing import Any

from dictemb.building.sources import Place
from dictemb.editing.checks.checked import Checked
from dictemb.editing.checks.duplicates import close_senses
from dictemb.editing.checks.references import circular, dangling, one_way, placeholders
from dictemb.editing.checks.tags import mistagged
from dictemb.editing.checks.undefined import undefined
from dictemb.editing.decisions import Baseline
from dictemb.editing.records import Finding
from dictemb.editing.senses import Dictionary, Senses

CHECKS = (placeholders, dangling, one_way, circular, undefined, close_senses, mistagged)


def check(source: Dictionary, baseline: Place | None = None, **options: Any) -> list[Finding]:
    """The likely faults, best first, without those that the file `baseline` has judged."""
    judged = None if baseline is None else Baseline(Path(baseline).expanduser())
    checked = Checked(Senses.built(source, options))
    findings = [finding for each in CHECKS for finding in each(checked)]
    findings.sort(key=lambda finding: (-finding.score, finding.words))
    return judged.unjudged(findings) if judged else findings
