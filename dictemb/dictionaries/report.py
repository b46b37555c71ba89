"""What happened while a dictionary was read."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field

from dictemb.dictionaries.entry import Place

PLACES_KEPT = 10
UNREAD_KEPT = 10_000
NAMES_KEPT = 200


@dataclass
class Skipped:
    count: int = 0
    lines: list[int] = field(default_factory=list)  # the first few


@dataclass(frozen=True, slots=True)
class Unread:
    """A part of the file that should have been an entry or a sense. `check` reports each."""

    reason: str
    place: Place
    word: str | None = None  # the headword, if there is one, as an entry without a definition has


@dataclass
class Report:
    format: str | None = None
    encoding: str | None = None
    licence: str | None = None  # as the file states it
    columns: dict[str, str] = field(default_factory=dict)  # role -> column, key or marker
    unused: list[str] = field(default_factory=list)  # columns, keys or markers that were not read
    entries: int = 0  # the file's own records that had a definition, before equal headwords are merged
    senses: int = 0
    skipped: dict[str, Skipped] = field(default_factory=dict)  # by reason
    notes: list[str] = field(default_factory=list)  # choices that the reader made
    unread: list[Unread] = field(default_factory=list)
    undefined: list[str] = field(default_factory=list)  # the concepts that a thesaurus only names
    withheld: list[str] = field(default_factory=list)  # the publications that the file's marks name

    @property
    def unparsed(self) -> int:
        """How many whole lines and rows did not have the format's shape."""
        reasons = {each.reason for each in self.unread if each.reason.startswith(("line ", "row "))}
        return sum(self.skipped[reason].count for reason in reasons)

    def skip(self, reason: str, line: int | Place | None, word: str | None = None) -> None:
        """For what could not be read."""
        place = line if isinstance(line, Place) else Place(line)
        self.leave_out(reason, place.line)
        if len(self.unread) < UNREAD_KEPT:
            self.unread.append(Unread(reason, place, word))

    def leave_out(self, reason: str, line: int | None) -> None:
        """For what is rightly no entry, such as a deleted record or one in another language."""
        skipped = self.skipped.setdefault(reason, Skipped())
        skipped.count += 1
        if line and len(skipped.lines) < PLACES_KEPT and line not in skipped.lines:
            skipped.lines.append(line)

    def not_kept(self, name: str) -> None:
        """For a kind of field that the file has, and that no entry holds."""
        if name not in self.unused and len(self.unused) < NAMES_KEPT:
            self.unused.append(name)

    def use(self, roles: Mapping[str, Sequence[str]], names: Iterable[str]) -> None:
        """Record which of `names` are read, and as what."""
        for role, found in roles.items():
            self.columns.setdefault(role, ", ".join(found))
        used = {name for found in roles.values() for name in found}
        self.unused = [*dict.fromkeys([*self.unused, *(name for name in names if name not in used)])][
            :NAMES_KEPT
        ]

    def summary(self) -> list[str]:
        """A line for each reason to skip something."""
        return [
            f"Skipped {skipped.count:,}: {reason}{_places(skipped)}"
            for reason, skipped in self.skipped.items()
        ]


def _places(skipped: Skipped) -> str:
    if not skipped.lines:
        return ""
    more = ", ..." if len(skipped.lines) == PLACES_KEPT < skipped.count else ""
    return f" (line{'s' * (len(skipped.lines) > 1)} {', '.join(map(str, skipped.lines))}{more})"
