"""What each row of a review asks for, in the dictionary as it is now."""

from collections import Counter
from typing import Literal, NamedTuple

from dictemb.editing.apply.document import Addition
from dictemb.editing.records import Applied, Left, Question, place_name
from dictemb.editing.review.finder import Finder, OutdatedError
from dictemb.editing.review.kinds import KINDS
from dictemb.errors import DictembError
from dictemb.project.project import Project

Rows = dict[str, Question]  # by their places in the review


class Wanted(NamedTuple):
    sense: int
    addition: Addition


class Plan:
    def __init__(self, project: Project, rows: Rows, *, latest_holds: bool) -> None:
        """Of two rows that ask one question, the later holds in a file of decisions. A sheet has no order."""
        self.project, self.finder = project, Finder(project.entries)
        self.wanted: dict[str, Wanted] = {}
        self.faults: dict[str, str] = {}  # which only the review's editor can settle
        self._rows = {place: self.finder.current(row) for place, row in rows.items()}
        self._counts = Counter[str]()
        self._left: list[Left] = []
        decided = [(row.question, place) for place, row in self._rows.items() if row.decision]
        holding = dict(decided if latest_holds else reversed(decided))
        for place, row in self._rows.items():
            if not row.decision:
                self._counts["undecided"] += 1
            elif (other := holding[row.question]) == place:
                self._take(place, row)
            elif row.decision != rows[other].decision and not latest_holds:
                self.faults[place] = (
                    f"it says {row.decision}, but {other} is the same question and says otherwise."
                )

    def found_there(self, row: str) -> None:
        del self.wanted[row]
        self._counts["already_there"] += 1

    def give_up(self, row: str, reason: str) -> None:
        if wanted := self.wanted.pop(row, None):
            self._leave("unwritten", row, reason, wanted.sense)

    def outcome(self) -> Applied:
        counts = self._counts + Counter(each.addition.role for each in self.wanted.values())
        left = list(self._left)
        for place, (number, _) in self.wanted.items():
            if (row := self._rows[place]).kind == "mistagged" and (old := self.finder.senses[number].tags):
                reason = f"It has the new tag. Remove the old one, if that is wrong: {'; '.join(old)}."
                left.append(Left("by hand", place, row, reason, self._place(number)))
        return Applied(**counts, left=tuple(left))

    def _take(self, place: str, row: Question) -> None:
        if row.decision == "no":
            self._counts["rejected"] += 1
            return
        try:
            if row.kind not in KINDS:
                raise DictembError(f"its kind {row.kind!r} is not known. Restore it, or clear the decision.")
            numbers = self.finder.numbers(row)
            addition = addition_of(row, numbers, self.finder)
        except OutdatedError as error:
            self._leave("outdated", place, str(error))
        except DictembError as error:
            self.faults[place] = str(error)
        else:
            if addition is None:
                self._leave("by hand", place, KINDS[row.kind].accepting, *numbers[:1])
            elif addition.is_in(self.finder.senses[numbers[0]]):
                self._counts["already_there"] += 1
            else:
                self.wanted[place] = Wanted(numbers[0], addition)

    def _leave(
        self,
        cause: Literal["by hand", "unwritten", "outdated"],
        row: str,
        reason: str,
        sense: int | None = None,
    ) -> None:
        self._counts[cause.replace(" ", "_")] += 1
        question = self._rows[row]
        self._left.append(
            Left(cause, row, question, reason, question.place if sense is None else self._place(sense))
        )

    def _place(self, number: int) -> str:
        place = self.finder.senses[number].place
        return place_name(self.project.file_of(place), place.line if place else None)


def addition_of(row: Question, numbers: list[int], finder: Finder) -> Addition | None:
    """What a yes adds to the first of the row's senses. None if it is for the editor to mend."""
    if not (writes := KINDS[row.kind].writes):
        return None
    if len(numbers) < 1 + (writes == "reference"):
        raise DictembError(f"it names too few senses for the kind {row.kind!r}. Restore its kind.")
    if writes == "reference":
        target = finder.refs[numbers[1]]
        entries = {
            (finder.refs[at].entry_id, finder.refs[at].homograph) for at in finder.by_word[target.word]
        }
        is_ambiguous = len(entries) > 1 or (target.homograph or 1) > 1
        gap = " " if target.word[-1].isdigit() else ""
        text = f"{target.word}{gap}{target.homograph}" if is_ambiguous and target.homograph else target.word
        return Addition("references", text, target, is_ambiguous)
    if not row.proposal or any(letter < " " or letter in "\ufffe\uffff" for letter in row.proposal):
        what = "a tag" if writes == "tag" else "a sentence"
        raise DictembError(f"its proposal {row.proposal!r} is not {what}. Type one, or clear the decision.")
    return Addition("tags" if writes == "tag" else "examples", row.proposal, is_topic=row.kind == "topic")
