"""What the editing commands return. `record()` is its JSON, and `rows()` its lines in a review."""

import hashlib
from collections.abc import Iterator
from dataclasses import KW_ONLY, asdict, dataclass, field, replace
from pathlib import Path
from typing import Any, Literal, Self

from dictemb.dictionaries.entry import Entry
from dictemb.dictionaries.identity import identities

# Of review sheets and decision files. Version 1 named a sense that has no id by its position, as `word#2`.
VERSION = 2
TERM_KINDS = ("undefined", "missing")  # Such a finding is about its proposal. Its sense only shows the term.


@dataclass(frozen=True, slots=True)
class SenseRef:
    id: str  # from `dictionaries.identity`
    word: str
    definition: str
    entry_id: str | None = None
    language: str | None = None  # of the definition
    _: KW_ONLY
    pos: str | None = None
    homograph: int | None = None

    @classmethod
    def of(cls, ref: "SenseRef", **more: Any) -> Self:
        """For the records that extend this one."""
        texts = ref.id, ref.word, ref.definition, ref.entry_id, ref.language
        return cls(*texts, pos=ref.pos, homograph=ref.homograph, **more)

    @property
    def fingerprint(self) -> str:
        text = f"{self.word}\n{self.definition}".encode(errors="replace")
        return hashlib.blake2b(text, digest_size=5).hexdigest()


def sense_refs(entry: Entry) -> Iterator[SenseRef]:
    """`entry` holds all the senses of its headword."""
    for identifier, sense in zip(identities(entry), entry.senses, strict=True):
        texts = identifier, entry.word, sense.definition, sense.entry_id, sense.language
        yield SenseRef(*texts, pos=sense.pos, homograph=sense.homograph)


def place_name(file: str | Path | None, line: int | None) -> str:
    """A review may go to another machine, so it names no folder."""
    return f"{Path(file).name}{f', line {line}' if line else ''}" if file else ""


@dataclass(frozen=True, slots=True)
class Question:
    """One question for an editor. The fields are a review sheet's columns."""

    decision: str = ""  # "yes", "no", or empty if there is none yet
    kind: str = ""  # a finding's kind, "tag", "match", "missing" or "topic"
    score: float | None = None
    word: str = ""
    pos: str = ""
    definition: str = ""
    other_word: str = ""
    other_pos: str = ""
    other_definition: str = ""
    proposal: str = ""  # a tag, an example, or the term that a finding is about
    reason: str = ""
    place: str = ""  # the file and line, when the question was asked
    id: str = ""
    other_id: str = ""
    stamp: str = ""  # the version, the definitions' language, and each sense's fingerprint

    @classmethod
    def about(
        cls, kind: str, score: float | None, reason: str, senses: tuple[SenseRef, ...], proposal: str = ""
    ) -> "Question":
        one, other = (*senses, _NO_SENSE, _NO_SENSE)[:2]
        stamp = [f"v{VERSION}", one.language or "", *(sense.fingerprint for sense in senses[:2])]
        score = None if score is None else round(score, 3)
        texts = [text for side in (one, other) for text in (side.word, side.pos or "", side.definition)]
        named = dict(zip(_SIDES, texts, strict=True), id=one.id, other_id=other.id, stamp=":".join(stamp))
        return cls(kind=kind, score=score, proposal=proposal, reason=reason, **named)

    @property
    def version(self) -> int:
        return int(self.stamp.split(":")[0].removeprefix("v"))

    @property
    def language(self) -> str | None:
        return self.stamp.split(":")[1] or None

    @property
    def sides(self) -> list["Side"]:
        """The senses that the decision is about."""
        if self.kind in TERM_KINDS and self.proposal:
            return []
        both = (self.id, self.word, self.pos), (self.other_id, self.other_word, self.other_pos)
        return [Side(text, *side) for text, side in zip(self.stamp.split(":")[2:], both, strict=False)]

    @property
    def key(self) -> str:
        """Names the question in every run, until one of its definitions changes. Baselines store it."""
        return ":".join([self.kind, *sorted(side.fingerprint for side in self.sides), self.proposal])

    @property
    def question(self) -> tuple[str, ...]:
        """As `key`, but senses that read alike are told apart."""
        return (self.key, *sorted(side.id for side in self.sides))


@dataclass(frozen=True, slots=True)
class Side:
    """What a review remembers of a sense."""

    fingerprint: str
    id: str
    word: str
    pos: str


_SIDES = ("word", "pos", "definition", "other_word", "other_pos", "other_definition")
_NO_SENSE = SenseRef("", "", "")


@dataclass(frozen=True, slots=True)
class Finding:
    kind: str
    words: tuple[str, ...]
    score: float  # from 0 to 1; higher is likelier to be a real fault
    reason: str
    senses: tuple[SenseRef, ...] = ()  # for `unlinked`, the first should refer to the second
    proposal: str = ""  # the missing term, the dead reference, or the tag that would fit
    file: str | None = None  # where an editor mends it
    line: int | None = None

    def record(self) -> dict[str, Any]:
        return asdict(self) | {"score": round(self.score, 6), "key": self.rows()[0].key}

    def rows(self) -> list[Question]:
        row = Question.about(self.kind, self.score, self.reason, self.senses, self.proposal)
        return [replace(row, place=place_name(self.file, self.line))]


@dataclass(frozen=True, slots=True)
class Link(SenseRef):
    """One of our senses, as a match for one of another dictionary."""

    score: float = 0.0  # the estimated chance that the two are linked
    reason: str = ""


@dataclass(frozen=True, slots=True)
class MatchedSense(SenseRef):
    """A sense of the other dictionary."""

    matches: tuple[Link, ...] = ()
    nearest: Link | None = None  # if nothing matches, our sense that came closest

    def record(self) -> dict[str, Any]:
        return asdict(self)

    def rows(self) -> list[Question]:
        if self.matches:
            return [Question.about("match", link.score, link.reason, (self, link)) for link in self.matches]
        if near := self.nearest:
            return [
                Question.about("missing", near.score, "Nothing matches; this came closest.", (self, near))
            ]
        return [Question.about("missing", None, "Nothing matches.", (self,))]


@dataclass(frozen=True, slots=True)
class Proposal:
    code: str
    name: str
    score: float  # the estimated chance that an editor would choose it
    evidence: str
    tag: str  # as `apply` writes it


@dataclass(frozen=True, slots=True)
class TaggedSense(SenseRef):
    proposals: tuple[Proposal, ...] = ()

    def record(self) -> dict[str, Any]:
        return asdict(self)

    def rows(self) -> list[Question]:
        return [
            Question.about("tag", each.score, each.evidence, (self,), each.tag) for each in self.proposals
        ]


@dataclass(frozen=True, slots=True)
class Member(SenseRef):
    score: float = 0.0  # the cosine to its topic's centre


@dataclass(frozen=True, slots=True)
class Topic:
    name: str
    words: tuple[str, ...]  # the most central first
    senses: tuple[Member, ...]  # the sense that stands for each word

    def record(self) -> dict[str, Any]:
        return asdict(self)

    def rows(self) -> list[Question]:
        reason = f"One of the {len(self.words):,} entries of this topic."
        return [Question.about("topic", sense.score, reason, (sense,), self.name) for sense in self.senses]


@dataclass(frozen=True, slots=True)
class Left:
    """An accepted row that is not, or not wholly, in the copy."""

    cause: Literal["by hand", "unwritten", "outdated"]
    row: str  # its place in the review
    question: Question
    reason: str  # what the editor has to do, or why it was not written
    place: str = ""  # the file and line


@dataclass(frozen=True, slots=True)
class Applied:
    """What `apply` did with a review's rows."""

    tags: int = 0
    references: int = 0
    already_there: int = 0
    by_hand: int = 0  # accepted, but of a kind that only an editor can mend, such as a duplicate
    rejected: int = 0
    undecided: int = 0
    examples: int = 0
    unwritten: int = 0  # accepted, but the file has no safe place for it
    outdated: int = 0  # accepted, but its sense has been reworded or deleted since
    left: tuple[Left, ...] = field(default=(), compare=False)
