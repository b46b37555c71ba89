"""Entries from flat or nested records: the rows of a table, or JSON objects."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from typing import Any

from dictemb.dictionaries.cleaning import clean
from dictemb.dictionaries.entry import Entry, Sense
from dictemb.dictionaries.languages import short_code
from dictemb.dictionaries.markup import plain_text
from dictemb.dictionaries.reading import Reading
from dictemb.dictionaries.source import option
from dictemb.dictionaries.tabular import cells, columns, urban
from dictemb.dictionaries.tabular.columns import Roles
from dictemb.dictionaries.tabular.layout import Layout, Layouts, by_language

Record = dict[str, Any]
Values = dict[str, list[Any]]  # by role

LINKS = ("synonyms", "antonyms", "hypernyms", "references")
LABELS = ("pos", "author", "id", "entry_id", "base")
NUMBERS = ("votes", "up", "down", "homograph")
# What an entry says of itself holds for each of its senses, but these go to the first.
FIRST_SENSE_ONLY = ("examples", "glosses", *LINKS)
PATIENCE = 1000  # records in a row without the needed keys, before the file is refused
LAYOUTS_KEPT = 1000


class RecordReader:
    def __init__(self, reading: Reading) -> None:
        self.reading = reading
        self.named = columns.chosen(reading.source.columns, "columns", columns.NAMES)
        self.groups: list[str] = []  # the categories that the current record stands under
        self._layouts = Layouts(reading, self.named)
        self._known: dict[tuple[str, ...], Layout] = {}
        self._urban = reading.source.name == "urban"
        self._misfits: list[tuple[int, list[str], str]] = []  # line, keys, and the role that none plays
        self._filled = Counter[str]()  # by column, where several could hold the definition
        self._spare: dict[str, str] = {}  # each such column, and the one that is read in its place

    def roles(self, names: Iterable[str]) -> Roles:
        return columns.assign(names, self.named)

    def layout(self, line: int, names: Sequence[str], required: Iterable[str] = ()) -> Layout:
        layout = self._layouts.of(line, names)
        present = [role for role in columns.REQUIRED if role in layout.roles]
        columns.check(self.reading, line, list(names), layout.roles, [*required, *present])
        glosses = {"glosses": [name for name, _ in layout.glosses]} if layout.glosses else {}
        self.reading.report.use(layout.roles | glosses, names)
        self._urban = self._urban or urban.has_its_columns(names)
        return layout

    def take_as_headword(self, name: str) -> None:
        self.named["word"] = name
        self._known.clear()
        self.reading.note(
            f"{name!r} is read as the headword, since no other column or key could be. "
            f"For another, set {option('columns.word', 'NAME')}."
        )

    def entry(self, line: int, record: Record, word: str | None = None) -> Iterator[Entry]:
        """`word` is the key that the record was under, if it came from a map."""
        if word is None and "word" not in self.reading.report.columns:
            samples = {name: [value if isinstance(value, str) else ""] for name, value in record.items()}
            if name := columns.only_headword(self.roles(record), samples):
                self.take_as_headword(name)
        values = self._values(line, record)
        if "word" in values:
            word = cells.headword(values["word"][0])
        elif word is None:
            self._misfit(line, record, "word")
        forms = cells.items(values["forms"]) if "forms" in values else []
        if "citation" in values and (citation := cells.first(values["citation"]).strip()):
            word, forms = citation, [word or "", *forms]
        return self._entry(line, word or "", self._senses(line, record, values), forms)

    def pair(self, line: int, word: str, definition: Any) -> Iterator[Entry]:
        self.reading.report.columns.setdefault("word", "the keys")
        return self._entry(line, word, self._senses(line, {}, {"definition": [definition]}), [])

    def finish(self) -> None:
        """Say which other names there are, if little or nothing could be read by the usual ones."""
        if self._misfits and not self.reading.report.senses:
            line, names, role = self._misfits[0]
            columns.check(self.reading, line, names, {}, [role])
        for spare, used in self._spare.items():
            if self._filled[spare] > 2 * self._filled[used]:
                hint = (
                    f"{spare!r} is filled in {self._filled[spare]:,} rows, and {used!r} in only "
                    f"{self._filled[used]:,}. To read the first, set {option('columns.definition', spare)}."
                )
                if not self.reading.report.senses:
                    raise self.reading.error(None, hint)
                self.reading.note(hint)

    def _entry(self, line: int, word: str, senses: list[Sense], forms: list[str]) -> Iterator[Entry]:
        # A headword that is nothing but a tag is about that tag.
        word = word if self._urban else plain_text(word).strip() or word
        return self.reading.entry(line, word, senses, forms)

    def _misfit(self, line: int, record: Record, role: str) -> None:
        if not self.reading.report.senses:
            self._misfits.append((line, list(record), role))
            if len(self._misfits) >= PATIENCE:
                self.finish()

    def _values(self, line: int, record: Record) -> Values:
        if dict in map(type, record.values()):
            record = by_language(record)
        names = tuple(record)
        if (layout := self._known.get(names)) is None:
            if len(self._known) > LAYOUTS_KEPT:
                self._known.clear()
            layout = self._known[names] = self.layout(line, names)
        values = {role: [record[name] for name in found] for role, found in layout.roles.items()}
        if layout.glosses:
            values["glosses"] = [
                pair
                for name, code in layout.glosses
                for pair in cells.glosses(code or self._own, record[name])
            ]
        if layout.spare and (used := layout.roles.get("definition")):
            self._spare |= dict.fromkeys(layout.spare, used[0])
            self._filled.update(
                name for name in (used[0], *layout.spare) if cells.first(record[name]).strip()
            )
        return values

    @property
    def _own(self) -> str:
        """The language of the definitions."""
        return short_code(self.reading.definition_language)

    def _senses(self, line: int, record: Record, values: Values) -> list[Sense]:
        if "definition" not in values and "senses" not in values and "glosses" not in values:
            self._misfit(line, record, "definition")
        items = values.pop("definition", [])
        if len(items) == 1 and type(items[0]) is str and "senses" not in values:
            return [self._sense(line, items[0], values)]
        items = cells.flat([items, values.pop("senses", None)])
        if len(items) > 1:  # spare columns such as `Meaning 3` are mostly empty
            items = [item for item in items if not isinstance(item, str) or item.strip()]
        senses = []
        for item in items or [""] * ("glosses" in values):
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
        plain = urban.plain_text if self._urban else plain_text
        parts: dict[str, Any] = {"tags": self.groups} if self.groups else {}
        for role, value in values.items():
            if role == "examples":
                parts[role] = [*map(plain, cells.texts(value))]
            elif role == "tags":
                tags = cells.items(value)
                parts[role] = (
                    [tag.strip().removeprefix("#") for tag in tags] if self._urban else self.groups + tags
                )
            elif role in LABELS:
                parts[role] = clean(cells.first(value)) or None
            elif role in NUMBERS:
                parts[role] = self._number(line, role, value)
            elif role in LINKS:
                parts[role] = [word for word in map(plain, cells.items(value)) if "://" not in word]
        if "up" in parts or "down" in parts:
            up, down = parts.pop("up", None), parts.pop("down", 0)
            parts["votes"] = None if up is None or down is None else up - down
        if "glosses" not in values:
            return self.reading.sense(plain(definition), **parts)
        meanings = [
            (code, plain(text).strip()) for code, text in [(self._own, definition), *values["glosses"]]
        ]
        return self.reading.glossed(meanings, self._own, **parts)

    def _number(self, line: int, role: str, value: Any) -> int | None:
        text = cells.first(value).strip()
        number = cells.whole_number(text)
        if text and number is None:
            self.reading.report.skip(f"value for {role!r} that is not a whole number", line)
        return number
