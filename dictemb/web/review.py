"""The review queue: the findings of `check` and the proposals of `tag`, each with its decision."""

import hashlib
import logging
from collections import Counter
from dataclasses import asdict
from pathlib import Path
from threading import Lock
from typing import Any

from dictemb.editing.checks.linter import check
from dictemb.editing.records import Finding, Question, TaggedSense
from dictemb.editing.review.decisions import Decisions
from dictemb.editing.tags.tagging import tag
from dictemb.errors import DictembError
from dictemb.lexicon.lexicon import Lexicon

log = logging.getLogger(__name__)

PROPOSALS = 3  # for each sense


class Review:
    def __init__(self, lexicon: Lexicon, decisions: Path, domains: Path | None = None) -> None:
        self._lexicon, self._domains = lexicon, domains
        self._decisions = Decisions(decisions)
        self._rows: dict[str, Question] | None = None
        self._turn = Lock()

    def page(self, kind: str | None, start: int | None, size: int) -> dict[str, Any]:
        """With no `start`, the page where the editor left off."""
        with self._turn:
            rows = [
                (key, row, self._decisions.of(row))
                for key, row in self._questions().items()
                if not kind or row.kind == kind
            ]
            if start is None:
                start = next((at for at, (*_, decision) in enumerate(rows) if not decision), 0) // size * size
            shown = [
                asdict(row) | {"key": key, "decision": said} for key, row, said in rows[start : start + size]
            ]
            file = str(self._decisions.path)
            return {"file": file, "kinds": self._kinds(), "start": start, "total": len(rows), "rows": shown}

    def decide(self, key: str, decision: str) -> dict[str, Any]:
        with self._turn:
            if key not in self._questions():
                raise DictembError("This question is no longer in the queue. Reload the page.")
            self._decisions.decide(self._questions()[key], decision)
            return {"kinds": self._kinds()}

    def _kinds(self) -> list[dict[str, Any]]:
        """How many are undecided: in all, and of each kind."""
        counts = Counter[str]()
        for row in self._questions().values():
            counts[row.kind] += not self._decisions.of(row)
        return [{"name": name, "open": count} for name, count in [("", counts.total()), *counts.items()]]

    def _questions(self) -> dict[str, Question]:
        if self._rows is None:
            records: list[Finding | TaggedSense] = [*check(self._lexicon), *self._proposals()]
            rows = (row for record in records for row in record.rows())
            self._rows = {hashlib.sha256(ascii(row.question).encode()).hexdigest()[:16]: row for row in rows}
        return self._rows

    def _proposals(self) -> list[TaggedSense]:
        try:
            return tag(self._lexicon, domains=self._domains, k=PROPOSALS)
        except DictembError as error:
            if self._domains:
                raise
            log.info("No tags are proposed. %s", error)
            return []
