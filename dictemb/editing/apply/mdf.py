r"""MDF: a tag is `\sd`, a cross-reference `\cf` and an example `\xv`, unless the file uses other markers."""

import re
from collections.abc import Iterator, Mapping

from dictemb.dictionaries.entry import Sense
from dictemb.editing.apply.document import Addition, Changes, Placed, Role, TextDocument, names
from dictemb.editing.apply.domain_lists import CODED, has_code, made_up
from dictemb.project.project import Project

NUMBER = "domain_number"
USUAL = {"tags": "sd", NUMBER: "is", "references": "cf", "examples": "xv"}
_FIELD = re.compile(r"(?<![^\r\n\ufeff])[^\S\r\n]*\\(\S+)")
_LINE_END = re.compile(r"\r\n|\r|\n|\Z")


class MdfDocument(TextDocument):
    """There is a place after every field."""

    def __init__(self, content: bytes, project: Project) -> None:
        super().__init__(content, project)
        fields = list(_FIELD.finditer(self.text))
        stops = [*(field.start() for field in fields[1:]), len(self.text)]
        spans = [(field.end(), stop) for field, stop in zip(fields, stops, strict=True)]
        self._markers = [field[1].lower() for field in fields]
        self._values = [self.text[start:stop].rstrip("\x1a \t\r\n") for start, stop in spans]
        self._ends = [
            self._line_end(field.end() + len(value)).start()
            for field, value in zip(fields, self._values, strict=True)
        ]
        self.places = len(fields)
        self._newline = self._line_end(0)[0] or "\n"
        spelled = {field[1].lower(): field[1] for field in fields}
        self._own = {
            role: spelled.get(self.report.columns.get(role, "").partition(",")[0].lstrip("\\").lower(), usual)
            for role, usual in USUAL.items()
        }
        self._has_numbers = self._own[NUMBER].lower() in spelled
        self._tags = {tag for entry in project.entries for sense in entry.senses for tag in sense.tags}
        # FieldWorks takes a domain's number and its name from two fields. Some files keep both in one.
        self._splits = self._has_numbers or not any(map(CODED.fullmatch, self._tags))

    def choose(self, places: list[int], role: Role) -> int | None:
        """A tag follows the sense's last one. The rest goes at its end, but above the date of the record."""
        tagged = [at for at in places if role == "tags" and self._is(at, "tags", NUMBER)]
        return super().choose(tagged or [at for at in places if self._markers[at] != "dt"], role)

    def refers(self, sense: Sense, places: list[int], addition: Addition) -> bool:
        texts = (self._values[at] for at in places if self._is(at, "references"))
        return any(names(each.strip(), addition) for text in texts for each in re.split("[,;]", text))

    def objections(self, placed: Mapping[str, Placed]) -> Iterator[tuple[str, str]]:
        yield from super().objections(placed)
        for row, (_, tag) in placed.items():
            if tag.role == "tags" and ";" in tag.text:
                yield row, "In MDF a semicolon separates two tags. Give each tag a row of its own."
            elif tag.is_topic and self._has_numbers and not self._is_listed(tag.text):
                yield row, made_up(tag.text)

    def write(self, changes: Changes) -> bytes:
        return self.spliced(
            (self._ends[place], self._ends[place], f"{self._newline}\\{self._own[role]} {text}")
            for place, additions in changes.items()
            for addition in sorted(additions, key=lambda each: list(USUAL).index(each.role))
            for role, text in self._fields(addition)
        )

    def _fields(self, addition: Addition) -> list[tuple[str, str]]:
        match = CODED.fullmatch(addition.text) if addition.role == "tags" and self._splits else None
        if not match or (addition.is_topic and not self._is_listed(addition.text)):
            return [(addition.role, addition.text)]
        return [(role, text) for role, text in zip((NUMBER, "tags"), match.groups(), strict=True) if text]

    def _is_listed(self, tag: str) -> bool:
        return has_code(tag) or tag in self._tags or tag in self.given_list

    def _is(self, place: int, *roles: str) -> bool:
        return any(self._markers[place] == self._own[role].lower() for role in roles)

    def _line_end(self, start: int) -> re.Match[str]:
        return _LINE_END.search(self.text, start)  # type: ignore[return-value]
