"""The senses that a review's rows mean, in the dictionary as it is now."""

import re
from collections import defaultdict
from collections.abc import Iterable
from dataclasses import replace

from dictemb.dictionaries.entry import Entry, Sense
from dictemb.editing.records import Question, SenseRef, Side, sense_refs
from dictemb.editing.review.kinds import is_of_match
from dictemb.errors import DictembError

_TWIN = re.compile(r"~\d+$")  # what `identities` adds to an id that several senses share


class OutdatedError(DictembError):
    """A sense has been reworded or deleted since it was reviewed."""


class Finder:
    def __init__(self, entries: Iterable[Entry]) -> None:
        self.refs: list[SenseRef] = []
        self.senses: list[Sense] = []
        self.by_word: dict[str, range] = {}
        for entry in entries:
            self.by_word[entry.word] = range(len(self.refs), len(self.refs) + len(entry.senses))
            self.refs += sense_refs(entry)
            self.senses += entry.senses
        self._by_id = {ref.id: ref for ref in self.refs}
        self._alike = defaultdict[str, list[int]](list)  # those with one headword and definition
        for number, ref in enumerate(self.refs):
            self._alike[ref.fingerprint].append(number)

    def numbers(self, row: Question) -> list[int]:
        """The row's senses. One about a term, an unread line or another dictionary has none."""
        if is_of_match(row) or row.kind == "unread":
            return []
        return [self._find(side, row.version) for side in row.sides]

    def current(self, row: Question) -> Question:
        """The row with the ids that its senses have now, or as it is if one of them is gone."""
        try:
            refs = tuple(self.refs[number] for number in self.numbers(row))
        except OutdatedError:
            return row
        if not refs:
            return row
        now = Question.about(row.kind, row.score, row.reason, refs, row.proposal)
        return replace(now, decision=row.decision, place=row.place)

    def _find(self, side: Side, version: int) -> int:
        alike = self._alike.get(side.fingerprint, [])
        for number in alike:
            ref = self.refs[number]
            position = number - self.by_word[ref.word].start + 1
            if side.id == ref.id or (version == 1 and side.id == f"{ref.word}#{position}"):
                return number
        near = [number for number in alike if _may_be(self.refs[number], side)]
        if len(near) == 1:
            return near[0]
        raise OutdatedError(self._change(side, len(near)))

    def _change(self, side: Side, candidates: int) -> str:
        if candidates:
            return f"Several senses of {side.word!r} now read alike, and it is unclear which one was meant."
        if now := self._by_id.get(side.id):
            return f"The sense has changed. It now reads {now.word!r}: {now.definition[:80]!r}."
        if not side.id.startswith(f"{side.word}#"):
            return f"The dictionary has no sense with the id {side.id!r}."
        if side.word in self.by_word:
            return f"This sense of {side.word!r} has been changed or deleted."
        return f"The dictionary has no entry {side.word!r}."


def _may_be(ref: SenseRef, side: Side) -> bool:
    """For a sense that reads as it did, but whose id has changed."""
    if side.id.startswith(f"{ref.word}#"):  # An id that dictemb made changes with the homograph's number.
        return side.pos in ("", ref.pos)
    return _plain(ref.id) == _plain(side.id)


def _plain(identifier: str) -> str:
    """A spreadsheet makes 7 of 007."""
    identifier = _TWIN.sub("", identifier)
    return identifier.lstrip("0") if identifier.isdecimal() else identifier
