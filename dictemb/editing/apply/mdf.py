"""MDF: a tag is a `\\sd` field and a cross-reference a `\\cf` field, unless the file uses other markers."""

import re

from dictemb.dictionaries.report import Report
from dictemb.dictionaries.source import Source
from dictemb.editing.apply.document import Additions, Changes, TextDocument

_FIELD = re.compile(r"(?<![^\r\n\ufeff])[^\S\r\n]*\\(\S+)")
_LINE_END = re.compile(r"\r\n|\r|\n|\Z")


class MdfDocument(TextDocument):
    """There is a place after every field."""

    def __init__(self, content: bytes, source: Source, report: Report) -> None:
        super().__init__(content, source, report)
        fields = list(_FIELD.finditer(self.text))
        self._markers = [field[1].lower() for field in fields]
        stops = [*(field.start() for field in fields[1:]), len(self.text)]
        self._ends = [
            self._line_end(field.start() + len(self.text[field.start() : stop].rstrip("\x1a \t\r\n"))).start()
            for field, stop in zip(fields, stops, strict=True)
        ]
        self.places = len(fields)
        self._newline = self._line_end(0)[0] or "\n"
        spelled = {f"\\{field[1].lower()}": f"\\{field[1]}" for field in fields}
        self._tag, self._reference = (
            spelled.get(report.columns.get(role, "").partition(",")[0].lower(), usual)
            for role, usual in (("tags", "\\sd"), ("references", "\\cf"))
        )

    def choose(self, places: list[int]) -> int | None:
        """After the sense's last tag. Else at its end, but above the date, which closes a record."""
        tagged = [place for place in places if f"\\{self._markers[place]}" == self._tag.lower()]
        return super().choose(tagged or [place for place in places if self._markers[place] != "dt"])

    def objection(self, place: int, additions: Additions) -> str | None:
        if any(";" in tag for tag in additions.tags):
            return "in MDF a semicolon separates two tags. Give each tag a row of its own."
        return super().objection(place, additions)

    def write(self, changes: Changes) -> bytes:
        return self.spliced(
            (self._ends[place], self._ends[place], f"{self._newline}{marker} {text}")
            for place, additions in changes.items()
            for marker, texts in (
                (self._tag, additions.tags),
                (self._reference, [target.word for target in additions.references]),
            )
            for text in texts
        )

    def _line_end(self, start: int) -> re.Match[str]:
        return _LINE_END.search(self.text, start)  # type: ignore[return-value]
