"""What `apply` needs of a format, and text that is written back as it was read."""

import codecs
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field

from dictemb.dictionaries.report import Report
from dictemb.dictionaries.source import Source
from dictemb.editing.records import SenseRef
from dictemb.errors import DictembError


@dataclass
class Additions:
    tags: list[str] = field(default_factory=list)
    references: list[SenseRef] = field(default_factory=list)


Changes = Mapping[int, Additions]  # by place
Edit = tuple[int, int, str]  # a span of the text, and what replaces it


class Document:
    """A file, with its places where a tag can be written. The format's reader says whose each one is."""

    places: int

    def __init__(self, content: bytes, source: Source, report: Report) -> None:
        self.content, self.source, self.report = content, source, report

    def write(self, changes: Changes) -> bytes:
        raise NotImplementedError

    def options(self, changes: Changes) -> Source:
        """How the copy must be read for the changes to be seen."""
        return self.source

    def choose(self, places: list[int]) -> int | None:
        """The best of the places that belong to one sense."""
        return places[-1] if places else None

    def objection(self, place: int, additions: Additions) -> str | None:
        """Why these cannot be written there."""
        return None

    def validate(self, copy: bytes) -> None:
        """Raise if the copy breaks a rule of the format that the original kept."""


class TextDocument(Document):
    def __init__(self, content: bytes, source: Source, report: Report) -> None:
        super().__init__(content, source, report)
        # A codec that handles the byte order mark itself would not give back the one that it found.
        self.encoding = codecs.lookup(report.encoding or "utf-8").name.removesuffix("-sig")
        if self.encoding in ("utf-16", "utf-32"):
            self.encoding += "-be" if content.startswith((codecs.BOM_UTF16_BE, b"\0")) else "-le"
        self.text = content.decode(self.encoding)
        if self.text.encode(self.encoding) != content:
            raise DictembError(
                f"{source.path} would not be written back as it is in {self.encoding}. Save it as UTF-8."
            )

    def spliced(self, edits: Iterable[Edit]) -> bytes:
        parts, done = list[str](), 0
        for start, stop, text in sorted(edits, key=lambda edit: edit[0]):
            parts += self.text[done:start], text
            done = stop
        return "".join([*parts, self.text[done:]]).encode(self.encoding)

    def objection(self, place: int, additions: Additions) -> str | None:
        for text in (*additions.tags, *(target.word for target in additions.references)):
            if text.encode(self.encoding, "replace").decode(self.encoding) != text:
                return f"{text!r} cannot be written in {self.encoding}. Save the dictionary as UTF-8."
        return None
