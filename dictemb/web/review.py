"""The review queue: the findings of `check` and the proposals of `tag`, each with its decision."""

import hashlib
import logging
from collections import Counter
from collections.abc import Callable
from dataclasses import asdict
from threading import Lock
from typing import Annotated, Any

from fastapi import APIRouter, Body, Depends

from dictemb.editing.checks.linter import check
from dictemb.editing.records import Finding, Question, TaggedSense
from dictemb.editing.review.decisions import Decisions
from dictemb.editing.tags.tagging import tag
from dictemb.errors import DictembError
from dictemb.project.project import Project
from dictemb.web import access

log = logging.getLogger(__name__)

PROPOSALS = 3  # for each sense


class Review:
    def __init__(self, current: Callable[[], Project]) -> None:
        self._current = current
        self._project: Project | None = None
        self._rows: dict[str, Question] = {}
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
        if (project := self._current()) is not self._project:
            self._decisions = Decisions(project.decisions)
            records: list[Finding | TaggedSense] = [*check(project), *self._proposals(project)]
            rows = (row for record in records for row in record.rows())
            self._rows = {hashlib.sha256(ascii(row.question).encode()).hexdigest()[:16]: row for row in rows}
            self._project = project
        return self._rows

    def _proposals(self, project: Project) -> list[TaggedSense]:
        try:
            return tag(project, k=PROPOSALS)
        except DictembError as error:
            if project.reviewing.domains:
                raise
            log.info("No tags are proposed. %s", error)
            return []


def review_router(review: Review) -> APIRouter:
    api = APIRouter(prefix="/api/review", dependencies=[Depends(access.owner_only)], include_in_schema=False)

    @api.get("")
    def queue(kind: str | None = None, start: int | None = None, k: int = 10) -> dict[str, Any]:
        return review.page(kind, start, k)

    @api.put("")
    def decide(key: Annotated[str, Body()], decision: Annotated[str, Body()]) -> dict[str, Any]:
        return review.decide(key, decision)

    return api
