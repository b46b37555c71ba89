"""Decisions that are made one at a time, and the findings that they settle."""

import logging
from collections.abc import Iterable
from dataclasses import replace
from pathlib import Path

from filelock import FileLock

from dictemb.editing.records import Finding, Question
from dictemb.editing.review.sheets import read_json, read_review, write_json
from dictemb.errors import DictembError
from dictemb.storage.cache import cache_folder, digest
from dictemb.storage.drafts import drafting

log = logging.getLogger(__name__)


class Decisions:
    """A JSON review that holds only the decided rows. It is made by the first decision."""

    def __init__(self, path: Path) -> None:
        if path.suffix.lower() != ".json":
            raise DictembError(f"{path} is not a name for a file of decisions. End it in .json.")
        self.path = path
        self._rows = self._read()

    def __len__(self) -> int:
        return len(self._rows)

    def of(self, row: Question) -> str:
        """`yes`, `no`, or empty."""
        return self._rows.get(row.question, Question()).decision

    def decide(self, row: Question, decision: str) -> None:
        """Save `yes` or `no` at once. An empty decision takes one back."""
        if decision not in ("yes", "no", ""):
            raise DictembError(f"The decision {decision!r} is unclear. Give yes or no, or nothing.")
        (locks := cache_folder() / "locks").mkdir(parents=True, exist_ok=True)
        with FileLock(locks / f"{digest(self.path.resolve())}.lock"):
            rows = self._read()  # another process may have decided since
            rows[row.question] = replace(row, decision=decision)
            rows = {question: each for question, each in rows.items() if each.decision}
            # Not as a review is written, which a later one may replace unasked.
            with drafting(self.path) as draft:
                write_json(draft, list(rows.values()))
            self._rows = rows

    def _read(self) -> dict[tuple[str, ...], Question]:
        return {row.question: row for row in read_review(self.path)} if self.path.exists() else {}


class Baseline:
    """The findings already judged: a review's decided rows, or all that `check --json` printed."""

    def __init__(self, path: Path) -> None:
        if not path.is_file():
            raise DictembError(f"The baseline {path} does not exist. Write one with check --out or --json.")
        self._keys: set[object] = set()
        if not isinstance(printed := read_json(path), list):
            rows = read_review(path)
            self._keys = {row.key for row in rows if row.decision}
            if rows and not self._keys:
                log.warning("%s hides nothing: only rows that say yes or no count as judged.", path.name)
            return
        for number, item in enumerate(printed, 1):
            try:
                self._keys.add(item.get("key") or (item["kind"], frozenset(item["words"])))
            except (AttributeError, KeyError, TypeError):
                raise DictembError(
                    f"{path}: item {number} is not a finding. Write the file with check --json."
                ) from None

    def unjudged(self, findings: Iterable[Finding]) -> list[Finding]:
        return [
            finding
            for finding in findings
            if self._keys.isdisjoint([finding.rows()[0].key, (finding.kind, frozenset(finding.words))])
        ]
