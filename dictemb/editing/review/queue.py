"""A project's questions, the surest first, each with its decision."""

import hashlib
from collections.abc import Iterator, Mapping

from dictemb.editing.apply.plan import addition_of
from dictemb.editing.checks.linter import check
from dictemb.editing.records import Question
from dictemb.editing.review.decisions import Decisions, Rows
from dictemb.editing.review.finder import Finder
from dictemb.editing.review.kinds import KINDS
from dictemb.editing.tags.tagging import tag
from dictemb.errors import DictembError
from dictemb.project.project import Project

PROPOSALS = 3  # for each sense


def key_of(row: Question) -> str:
    """A short name for the question, which outlasts a restart and a sorting of the file."""
    return hashlib.sha256(ascii(row.question).encode()).hexdigest()[:16]


class Queue:
    """Whatever `apply` would write is among `rows`, so that no decision acts unseen."""

    def __init__(self, project: Project) -> None:
        self.project, self.finder = project, Finder(project.entries)
        self._decisions = Decisions(project.decisions, self.finder)
        self._seen: Rows = self._decisions.rows  # A damaged file is reported before the work.
        baseline = project.checking.baseline
        if baseline and not baseline.exists() and baseline.resolve() == project.decisions.resolve():
            self._decisions.decide([])
        asked = [row for finding in check(project) for row in finding.rows()] + list(_proposals(project))
        self.rows = {key_of(row): row for row in sorted(asked, key=lambda row: -(row.score or 0))}
        # By this a page knows whether its own list is still the queue.
        self.name = hashlib.sha256("".join(self.rows).encode()).hexdigest()[:16]
        self._keys = {row.question: key for key, row in self.rows.items()}
        self._past: dict[str, tuple[Question, str]] = {}  # no longer asked, each with the reason
        self._update(self._decisions.rows)

    def decided(self) -> Mapping[str, str]:
        """`yes` or `no` by key, as the file of decisions has it now. A change gives a new object."""
        if (rows := self._decisions.rows) is not self._seen:
            self._update(rows)
        return self._decided

    def outdated(self) -> dict[str, tuple[Question, str]]:
        """The decisions that have no effect any more, each with the reason."""
        decided = self.decided()
        return {key: past for key, past in self._past.items() if key in decided}

    def decide(self, decisions: Mapping[str, str]) -> list[str]:
        """Returns the keys that name no question, as their senses have changed."""
        self.decided()
        rows = {key: self._past[key][0] for key, said in decisions.items() if key in self._past and not said}
        rows |= {key: self.rows[key] for key in decisions if key in self.rows}
        if rows:
            self._decisions.decide((rows[key], decisions[key]) for key in decisions if key in rows)
        return [key for key, said in decisions.items() if said and key not in rows]

    def sure(self, kind: str, least: float) -> list[str]:
        """The undecided rows that may be accepted together. A sense that has got its tag needs no other."""
        decided = self.decided()
        accepted = (self.rows.get(key) for key, said in decided.items() if said == "yes")
        tagged = {(row.word, row.id) for row in accepted if row and row.kind == kind == "tag"}
        keys = []
        for key, row in self.rows.items():
            if row.kind != kind:
                continue
            if (row.score or 0) < least:
                break
            if key not in decided and (row.word, row.id) not in tagged:
                keys.append(key)
        return keys

    def _update(self, rows: Rows) -> None:
        for question, row in rows.items():
            if question not in self._keys:
                self._keys[question] = key_of(row)
            if (key := self._keys[question]) not in self.rows and key not in self._past:
                self._sort_in(key, row)
        self._decided = {self._keys[question]: row.decision for question, row in rows.items()}
        self._seen = rows

    def _sort_in(self, key: str, row: Question) -> None:
        """A decided row that is no longer asked. A rejected one is kept, in case it is asked again."""
        try:
            numbers = self.finder.numbers(row)
            addition = addition_of(row, numbers, self.finder) if row.kind in KINDS else None
        except DictembError as error:
            self._past[key] = row, str(error)
            return
        if row.decision != "yes":
            return
        if addition is None:
            self._past[key] = row, "It is no longer among the findings."
        elif addition.is_in(self.finder.senses[numbers[0]]):
            self._past[key] = row, "The dictionary has it now."
        else:
            self.rows[key] = row


def _proposals(project: Project) -> Iterator[Question]:
    """With no list and no tags, there is nothing to propose."""
    if project.reviewing.domains or any(sense.tags for entry in project.entries for sense in entry.senses):
        yield from (row for sense in tag(project, k=PROPOSALS) for row in sense.rows())
