"""What a typed word means, in the same words for Python, the commands and the page."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

from dictemb.dictionaries.entry import Entry, Sense, to_record
from dictemb.errors import DictembError

_LISTED = 8


class Meant(NamedTuple):
    """A sense of which the typed text is a gloss, a reversal or the scientific name."""

    word: str
    sense: Sense


@dataclass(frozen=True)
class Lookup:
    typed: str
    how: str  # as docs/using.md lists them; "unknown" if the word has no vector
    word: str | None = None  # the model's word that it is read as, which may have no entry
    entries: tuple[Entry, ...] = ()  # all that it stands for, from that of `word`
    suggestions: tuple[str, ...] = ()  # if it has no entry, and means none
    meant: tuple[Meant, ...] = ()

    @property
    def note(self) -> str | None:
        """What to tell the user, unless the word is a headword as typed."""
        typed = repr(self.typed if len(self.typed) <= 60 else f"{self.typed[:60]}…")
        if not self.meant:
            return self._as_headword(typed)
        words = _listed(list(dict.fromkeys(each.word for each in self.meant)))
        if not self.entries:
            return f"{typed} is not a headword, but the meaning of {words}."
        return f"{self._as_headword(typed) or ''} {typed} is also the meaning of {words}.".lstrip()

    def _as_headword(self, typed: str) -> str | None:
        meant = f" Did you mean {_listed(self.suggestions)}?" if self.suggestions else ""
        if self.how == "unknown":
            unlike = ", and no word is spelled like it. Try `search` to find a meaning."
            return f"{typed} is not in this model{f'.{meant}' if meant else unlike}"
        if self.word is None:
            return f"{typed} has no entry, so its vector is composed ({self.how}).{meant}"
        if not self.entries:
            subject = typed if self.word == self.typed else f"{typed} is read as {self.word!r}, which"
            return f"{subject} has no entry. It is known only from the text of other entries.{meant}"
        if others := [entry.word for entry in self.entries[1:]]:
            return f"Reading {typed} as {self.word!r}. It also stands for {_listed(others)}."
        return None if self.word == self.typed else f"Reading {typed} as {self.word!r}."

    def record(self) -> dict[str, Any]:
        """As the server gives it."""
        entries, suggestions = list(map(to_record, self.entries)), list(self.suggestions)
        meant = [{"word": word, "sense": to_record(sense)} for word, sense in self.meant]
        record = {"typed": self.typed, "how": self.how, "word": self.word, "entries": entries}
        return record | {"suggestions": suggestions, "note": self.note} | ({"meant": meant} if meant else {})


class UnknownWordError(DictembError, KeyError):
    def __init__(self, word: str, suggestions: list[str], meant: tuple[Meant, ...] = ()) -> None:
        super().__init__(word, suggestions, meant)
        self.word, self.suggestions, self.meant = word, suggestions, meant

    def __str__(self) -> str:
        return str(Lookup(self.word, "unknown", suggestions=tuple(self.suggestions), meant=self.meant).note)


def _listed(words: Sequence[str]) -> str:
    more = f" and {len(words) - _LISTED:,} more" if len(words) > _LISTED else ""
    return ", ".join(map(repr, words[:_LISTED])) + more
