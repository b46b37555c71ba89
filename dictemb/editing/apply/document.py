"""What `apply` needs of a format, and text that is written back as it was read."""

import codecs
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Literal, NamedTuple

from dictemb.dictionaries.bundles import files_of
from dictemb.dictionaries.entry import Sense
from dictemb.dictionaries.source import Source
from dictemb.editing.apply.domain_lists import tags_in
from dictemb.editing.records import SenseRef
from dictemb.errors import DictembError
from dictemb.project.project import Project

Role = Literal["tags", "references", "examples"]  # the field of a sense that gains something


@dataclass(frozen=True, slots=True)
class Addition:
    role: Role
    text: str  # A reference has its homograph's number, as in `melik2`.
    target: SenseRef | None = None  # of a reference
    is_ambiguous: bool = False  # the target's headword has several entries
    is_topic: bool = False  # the tag is a name that `topics` made

    @property
    def word(self) -> str:
        return self.target.word if self.target else self.text

    @property
    def target_id(self) -> str:
        return (self.target.entry_id or self.target.id) if self.target else ""

    def is_in(self, sense: Sense) -> bool:
        """Only the file can say which homograph a reference means. See `Document.refers`."""
        return not self.is_ambiguous and self.text in getattr(sense, self.role)


class Placed(NamedTuple):
    place: int
    addition: Addition


Changes = Mapping[int, list[Addition]]  # by place
Edit = tuple[int, int, str]  # a span of the text, and what replaces it


class Document:
    """A file, with its places where something can be added. The format's reader says whose each one is."""

    places: int

    def __init__(self, content: bytes, project: Project) -> None:
        self.content, self.project, self.report = content, project, project.report
        self.source = replace(project.source, path=files_of(project.path)[0])

    def write(self, changes: Changes) -> bytes:
        raise NotImplementedError

    def options(self, changes: Changes) -> Source:
        """How the copy must be read for the changes to be seen."""
        return self.source

    def choose(self, places: list[int], role: Role) -> int | None:
        """The best of the places that belong to one sense."""
        return places[-1] if places else None

    def refers(self, sense: Sense, places: list[int], addition: Addition) -> bool:
        """Whether the sense refers to that very homograph already."""
        return any(names(text, addition) for text in sense.references)

    def objections(self, placed: Mapping[str, Placed]) -> Iterator[tuple[str, str]]:
        """The rows that cannot be written, each with the reason."""
        return iter(())

    def validate(self, copy: bytes) -> None:
        """Raise if the copy breaks a rule of the format that the original kept."""

    @cached_property
    def given_list(self) -> dict[str, str]:
        """The domains of the option `domains`, which the owner has chosen."""
        return tags_in(path) if (path := self.project.reviewing.domains) else {}


def names(reference: str, addition: Addition) -> bool:
    """A reference with no number means the first homograph."""
    if not (addition.target and reference.startswith(addition.word)):
        return False
    number = reference.removeprefix(addition.word).strip(" _()") or "1"
    return number == str(addition.target.homograph or 1)


class TextDocument(Document):
    def __init__(self, content: bytes, project: Project) -> None:
        super().__init__(content, project)
        # A codec that handles the byte order mark itself would not give back the one that it found.
        self.encoding = codecs.lookup(self.report.encoding or "utf-8").name.removesuffix("-sig")
        if self.encoding in ("utf-16", "utf-32"):
            self.encoding += "-be" if content.startswith((codecs.BOM_UTF16_BE, b"\0")) else "-le"
        self.text = content.decode(self.encoding)
        if self.text.encode(self.encoding) != content:
            raise DictembError(
                f"{self.source.path} would not be written back as it is in {self.encoding}. Save it as UTF-8."
            )

    def spliced(self, edits: Iterable[Edit]) -> bytes:
        parts, done = list[str](), 0
        for start, stop, text in sorted(edits, key=lambda edit: edit[0]):
            parts += self.text[done:start], text
            done = stop
        return "".join([*parts, self.text[done:]]).encode(self.encoding)

    def objections(self, placed: Mapping[str, Placed]) -> Iterator[tuple[str, str]]:
        for row, (_, addition) in placed.items():
            if (text := addition.text).encode(self.encoding, "replace").decode(self.encoding) != text:
                yield row, f"{text!r} cannot be written in {self.encoding}. Save the dictionary as UTF-8."
