"""A first pass through an MDF file: what its links name, and what is withheld."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable
from typing import NamedTuple

from dictemb.dictionaries.entry import Publications
from dictemb.dictionaries.formats.mdf_fields import fields, plain
from dictemb.dictionaries.formats.mdf_markers import named_markers, usual_role
from dictemb.dictionaries.formats.mdf_records import Draft, marks_of
from dictemb.dictionaries.marks import inherited, together
from dictemb.dictionaries.reading import Reading
from dictemb.dictionaries.tabular.cells import whole_number

SAMPLED = 300
# A homograph's number and a sense's: `melik2`, `kiru_2`, `tolu (1)`, `tolu–2`, `melik2 1`.
_NUMBERED = re.compile(r"[ _.–-]{0,2}\(?(\d{1,3})[a-z]?\)?$")
_DIGITS = str.maketrans("₀₁₂₃₄₅₆₇₈₉⁰¹²³⁴⁵⁶⁷⁸⁹", "0123456789" * 2)


class Name(NamedTuple):
    word: str
    numbers: tuple[int, ...] = ()


class Minor(NamedTuple):
    """An entry with no meaning, which only points at a main one."""

    line: int
    spellings: list[str]
    main: Name


class Index:
    def __init__(self, reading: Reading) -> None:
        self.markers = Counter[str]()
        self.samples = defaultdict[str, list[str]](list)  # of the definitions and glosses, by marker
        self.defined: set[str] = set()
        self.has_marks = False
        self._words: set[str] = set()
        self._homographs: set[tuple[str, int | None]] = set()
        self._entries = defaultdict[str, list[Draft]](list)  # by spelling, if anything is withheld
        self._marks: dict[int, Publications] = {}  # by the line of an entry or a subentry
        self._minors = defaultdict[tuple[str, int | None], list[Minor]](list)
        for line, words, main in self._scan(reading):
            name = self.name(main)
            number = next((each for each in name.numbers[:1] if (name.word, each) in self._homographs), None)
            self._minors[name.word, number].append(Minor(line, words, name))

    def _scan(self, reading: Reading) -> list[tuple[int, list[str], str]]:
        """Returns the entries that point at a main one. The words of those that are defined are cleared."""
        roles: dict[str, str | None] = {marker: role for role, marker in named_markers(reading).items()}
        pointers, start, number = [], 0, None
        words: list[str] = []
        for line, marker, text in fields(reading):
            self.markers[marker] += 1
            role = roles[marker] if marker in roles else roles.setdefault(marker, usual_role(marker))
            if role in ("definition", "gloss") and self.markers[marker] <= SAMPLED:
                self.samples[marker].append(plain(text))
            if role in ("word", "subentry", "citation"):
                if role != "citation" and "_" not in marker:
                    words, start, number = [], line, None
                words.append(plain(text))
                self._words.add(words[-1])
            elif role == "homograph":
                number = whole_number(text.strip())
            elif role == "base":
                pointers.append((start, words, plain(text)))
            elif role in ("definition", "gloss") and words and text.strip("* \n"):
                self.defined.update(words)
                self._homographs.update((word, number) for word in words if number)
                words.clear()
            elif role in ("withheld", "notes") and marks_of(marker, role, text):
                self.has_marks = True
        return pointers

    def name(self, reference: str) -> Name:
        """The headword, and the numbers that follow it."""
        word, numbers = reference.strip(), list[int]()
        while word not in self._words and len(numbers) < 2:
            if not (match := _NUMBERED.search(word[-12:].translate(_DIGITS))):
                break
            word, numbers = word[: -len(match[0])], [int(match[1]), *numbers]
        return Name(word, tuple(numbers)) if word in self._words else Name(reference.strip())

    def take_minors(self, word: str, homograph: int | None) -> list[Minor]:
        """Those that give no number go to the first homograph that asks."""
        return self._minors.pop((word, None), []) + self._minors.pop((word, homograph), [])

    def find_marks(self, records: Iterable[list[Draft]]) -> None:
        """A subentry is withheld with its entry, and a minor entry with its main one."""
        own, below = {}, defaultdict[int, list[int]](list)
        drafts = []
        for record in records:
            below[record[0].line] += [draft.line for draft in record[1:]]
            drafts += record
        for draft in drafts:
            shown = [sense.marks for sense in draft.senses if sense.has_meaning] or [()]
            of_all = [name for name in shown[0] if all(name in names for names in shown)]
            own[draft.line] = together(draft.own.marks, of_all, draft.above.marks if draft.above else ())
            for word in dict.fromkeys(draft.spellings):
                self._entries[word].append(draft)
        for draft in drafts:
            for main in (self.name(text) for sense in draft.senses for text in sense.texts.get("base", ())):
                for named, of_sense in self._named(main):
                    below[named.line].append(draft.line)
                    own[draft.line] = together(own[draft.line], of_sense)
        self._marks = inherited(own, below)

    def marks(self, line: int) -> Publications:
        return self._marks.get(line, ())

    def link_marks(self, name: Name) -> Publications:
        if not self.has_marks:
            return ()
        return together(*(self.marks(draft.line) + of_sense for draft, of_sense in self._named(name)))

    def _named(self, name: Name) -> list[tuple[Draft, Publications]]:
        """The entries that a name may mean, each with the marks of the sense that it may mean."""
        drafts, numbers = self._entries.get(name.word, [])[:100], name.numbers
        wanted = str(numbers[0] if numbers else 1)  # with no number, a name means the first homograph
        if numbered := [draft for draft in drafts if draft.own.texts["homograph"][-1:] == [wanted]]:
            drafts, numbers = numbered, numbers[1:]
        at = numbers[-1] if numbers else 0
        return [(each, each.senses[at - 1].marks if 0 < at <= len(each.senses) else ()) for each in drafts]
