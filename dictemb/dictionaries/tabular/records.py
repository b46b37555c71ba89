"""Entries from flat or nested records: the rows of a table, or JSON objects."""

from collections.abc import Iterable, Iterator
from typing import Any

from dictemb.dictionaries.cleaning import clean
from dictemb.dictionaries.entry import Entry, Sense
from dictemb.dictionaries.reading import Reading
from dictemb.dictionaries.tabular import cells, columns, urban
from dictemb.dictionaries.tabular.columns import Roles

Record = dict[str, Any]
Values = dict[str, list[Any]]  # by role

# What an entry says of itself holds for each of its senses. Its examples and links go to the first.
FIRST_SENSE_ONLY = ("examples", "synonyms", "antonyms", "hypernyms")
PATIENCE = 1000  # records in a row without the needed keys, before the file is refused
LAYOUTS_KEPT = 1000


class RecordReader:
    def __init__(self, reading: Reading) -> None:
        self.reading = reading
        self.named = columns.chosen(reading.source.columns, "columns", columns.NAMES)
        self._roles: dict[tuple[str, ...], Roles] = {}
        self._checked: set[tuple[str, ...]] = set()
        self._urban = reading.source.name == "urban"
        self._misfits: list[tuple[int, list[str], str]] = []  # line, keys, and the role that none plays

    def roles(self, names: Iterable[str]) -> Roles:
        names = tuple(names)
        if names not in self._roles:
            if len(self._roles) > LAYOUTS_KEPT:
                self._roles.clear()
                self._checked.clear()
            self._roles[names] = columns.assign(names, self.named)
        return self._roles[names]

    def entry(self, line: int, record: Record, word: str | None = None) -> Iterator[Entry]:
        """`word` is the key that the record was under, if it came from a map."""
        values = self._values(line, record)
        if "word" in values:
            word = cells.headword(values["word"][0])
        elif word is None:
            self._misfit(line, record, "word")
        senses = self._senses(line, record, values)
        return self.reading.entry(line, word or "", senses, cells.items(values.get("forms")))

    def pair(self, line: int, word: str, definition: Any) -> Iterator[Entry]:
        self.reading.report.columns.setdefault("word", "the keys")
        return self.reading.entry(line, word, self._senses(line, {}, {"definition": [definition]}))

    def finish(self) -> None:
        """If nothing could be read for want of a usual name, say which names there are."""
        if self._misfits and not self.reading.report.senses:
            line, names, role = self._misfits[0]
            columns.check(self.reading, line, names, {}, [role])

    def _misfit(self, line: int, record: Record, role: str) -> None:
        if not self.reading.report.senses:
            self._misfits.append((line, list(record), role))
            if len(self._misfits) >= PATIENCE:
                self.finish()

    def _values(self, line: int, record: Record) -> Values:
        names = tuple(record)
        roles = self.roles(names)
        if names not in self._checked:
            self._checked.add(names)
            columns.check(self.reading, line, list(names), roles, [r for r in columns.REQUIRED if r in roles])
            self.reading.report.use(roles, names)
            self._urban = self._urban or urban.has_its_columns(names)
        return {role: [record[name] for name in found] for role, found in roles.items()}

    def _senses(self, line: int, record: Record, values: Values) -> list[Sense]:
        if "definition" not in values and "senses" not in values:
            self._misfit(line, record, "definition")
        items = cells.flat([values.pop("definition", None), values.pop("senses", None)])
        if len(items) > 1:  # spare columns such as `Meaning 3` are mostly empty
            items = [item for item in items if not isinstance(item, str) or item.strip()]
        senses = []
        for item in items:
            if isinstance(item, dict):
                own = self._values(line, item)
                shared = {"entry_id" if role == "id" else role: value for role, value in values.items()}
                joined = {
                    role: shared[role] + own[role] for role in columns.LISTS if role in own and role in shared
                }
                senses += self._senses(line, item, shared | own | joined) or [self.reading.sense("")]
            else:
                senses.append(self._sense(line, cells.first(item), values))
            if len(items) > 1:
                values = {role: value for role, value in values.items() if role not in FIRST_SENSE_ONLY}
        return senses

    def _sense(self, line: int, definition: str, values: Values) -> Sense:
        examples, tags = cells.texts(values.get("examples")), cells.items(values.get("tags"))
        if self._urban:
            definition, examples = urban.plain_text(definition), [*map(urban.plain_text, examples)]
            tags = [tag.strip().removeprefix("#") for tag in tags]
        numbers: dict[str, Any] = {
            role: self._number(line, role, values[role])
            for role in ("votes", "up", "down", "homograph")
            if role in values
        }
        if numbers.keys() & {"up", "down"}:
            up, down = numbers.pop("up", None), numbers.pop("down", 0)
            numbers["votes"] = None if up is None or down is None else up - down
        labels: dict[str, Any] = {
            role: clean(cells.first(values[role])) or None
            for role in ("pos", "author", "id", "entry_id", "base")
            if role in values
        }
        return self.reading.sense(
            definition,
            examples=examples,
            tags=tags,
            synonyms=cells.items(values.get("synonyms")),
            antonyms=cells.items(values.get("antonyms")),
            hypernyms=cells.items(values.get("hypernyms")),
            **(labels | numbers),
        )

    def _number(self, line: int, role: str, value: Any) -> int | None:
        text = cells.first(value).strip()
        number = cells.whole_number(text)
        if text and number is None:
            self.reading.report.skip(f"value for {role!r} that is not a whole number", line)
        return number
