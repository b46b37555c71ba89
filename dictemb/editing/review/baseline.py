"""The findings that an editor has judged already, which `check` hides."""

import logging
from collections import defaultdict
from collections.abc import Iterable
from pathlib import Path

from dictemb.editing.records import Finding, Question
from dictemb.editing.review.sheets import read_json, read_review
from dictemb.errors import DictembError

log = logging.getLogger(__name__)


class Baseline:
    """All that `check --json` printed, or a review's rejected rows. An accepted one is still to be mended."""

    def __init__(self, path: Path) -> None:
        if not path.is_file():
            raise DictembError(f"The baseline {path} does not exist. Write one with check --out or --json.")
        # A key holds the senses' texts, which a verb and an adjective may share. So their classes go with it.
        self._classes = defaultdict[object, list[set[str]]](list)
        if not isinstance(printed := read_json(path), list):
            rows = read_review(path)
            for row in {row.question: row for row in rows if row.decision}.values():
                if row.decision == "no":
                    self._classes[row.key].append(_classes(row))
            if rows and not self._classes:
                log.warning("%s hides nothing: only the rows that say no are hidden.", path.name)
            return
        for number, item in enumerate(printed, 1):
            try:
                key = item.get("key") or (item["kind"], frozenset(item["words"]))
                self._classes[key].append(
                    {each["pos"] for each in item.get("senses", [])[:2] if each.get("pos")}
                )
            except (AttributeError, KeyError, TypeError):
                raise DictembError(
                    f"{path}: item {number} is not a finding. Write the file with check --json."
                ) from None

    def unjudged(self, findings: Iterable[Finding]) -> list[Finding]:
        return [finding for finding in findings if not self._hides(finding)]

    def _hides(self, finding: Finding) -> bool:
        row = finding.rows()[0]
        keys = row.key, (finding.kind, frozenset(finding.words))
        judged = (classes for key in keys for classes in self._classes.get(key, ()))
        return any(not row.sides or classes <= _classes(row) for classes in judged)


def _classes(row: Question) -> set[str]:
    return {side.pos for side in row.sides if side.pos}
