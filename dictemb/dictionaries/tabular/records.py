"""Entries from flat or nested records: the rows of a table, or JSON objects."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from typing import Any

from dictemb.dictionaries.entry import Entry, Sense
from dictemb.dictionaries.languages import short_code
from dictemb.dictionaries.markup import plain_text
from dictemb.dictionaries.reading import Reading
from dictemb.dictionaries.source import option
from dictemb.dictionaries.tabular import cells, columns, parts, urban
from dictemb.dictionaries.tabular.choosing.choice import Choice
from dictemb.dictionaries.tabular.columns import Roles, Usual
from dictemb.dictionaries.tabular.layout import Layout, Layouts, by_language
from dictemb.dictionaries.tabular.parts import Values

Record = dict[str, Any]

# What an entry says of itself holds for each of its senses, but these go to the first.
FIRST_SENSE_ONLY = ("examples", "glosses", "equivalents", "notes", "picture", *parts.LINKS)
PATIENCE = 1000  # records in a row without the needed keys, before the file is refused
LAYOUTS_KEPT = 1000


class RecordReader:
    def __init__(self, reading: Reading, named: Mapping[str, str] | None = None) -> None:
        self.reading = reading
        self.named = named or columns.chosen(reading.source.columns, "columns", columns.NAMES)
        self.key_counts = Counter[str]()  # in the first records, which tell an odd key from a usual one
        self.line_of: Callable[[str], int | None] = lambda key: None  # for a key of the current record
        self._guessed: dict[str, Usual] = {}
        self.groups: list[str] = []  # the categories that the current record stands under
        self._layouts = Layouts(reading, self.named, self.says)
        self._known: dict[tuple[str, ...], Layout] = {}
        self._parts = parts.Senses(reading)
        self._misfits: list[tuple[int, list[str], str]] = []  # line, keys, and the role that none plays
        self._filled = Counter[str]()  # by column, where several could hold the definition
        self._spare: dict[str, str] = {}  # each such column, and the one that is read in its place

    def says(self, name: str) -> Usual:
        return self._guessed.get(name) or columns.usual(name)

    def roles(self, names: Iterable[str]) -> Roles:
        return columns.assign(names, self.named, self.says)

    def adopt(self, line: int, choice: Choice) -> None:
        """Read by this choice and say so, or refuse for want of one."""
        if choice.refusal:
            raise self.reading.error(line, choice.refusal)
        self._guessed |= choice.guessed
        self._known.clear()
        if choice.note:
            self.reading.note(choice.note)

    def layout(self, line: int, names: Sequence[str], required: Iterable[str] = ()) -> Layout:
        """For a record, which need not have any role, the commoner of two keys wins."""
        layout = self._layouts.of(line, names)
        for role in () if required else columns.REQUIRED:
            if rivals := columns.rivals(layout.roles, role):
                best = max(rivals, key=self.key_counts.__getitem__)
                # Where most records have both, the doubt is about the file and not about this record.
                if 2 * min(map(self.key_counts.__getitem__, rivals)) > max(
                    self.key_counts.values(), default=0
                ):
                    columns.check(self.reading, line, list(names), layout.roles, [role])
                layout.roles[role] = [best]
                layout.strays.extend(name for name in rivals if name != best)
        columns.check(self.reading, line, list(names), layout.roles, required)
        self._parts.is_urban = self._parts.is_urban or urban.has_its_columns(names)
        if self._parts.is_urban:  # Its addresses and dates would double the memory that a dump takes.
            layout.roles.pop("notes", None)
        self.reading.report.use(layout.columns, names)
        return layout

    def entry(self, line: int, record: Record, word: str | None = None) -> Iterator[Entry]:
        """`word` is the key that the record was under, if it came from a map."""
        values = self._values(line, record)
        if "word" in values:
            word = cells.headword(values["word"][0])
        elif word is None:
            self._misfit(line, record, "word")
        return self._entry(line, word or "", record, values)

    def page(
        self, line: int, keys: Record, word: str, definition: str, **found: list[Any]
    ) -> Iterator[Entry]:
        """A document about one term. `keys` are its front matter, and `found` its text's parts, by role."""
        values = self._values(line, {str(key): value for key, value in keys.items()})
        word = cells.headword(values.get("word", [None])[0]).strip() or word
        if definition.strip() or "definition" not in values:
            summaries = [("summary", text) for text in values.get("definition", ())]
            values |= {"definition": [definition], "notes": [*values.get("notes", ()), *summaries]}
        values |= {role: [*values.get(role, ()), items] for role, items in found.items()}
        return self._entry(line, word, keys, values)

    def pair(self, line: int, word: str, definition: Any, forms: Sequence[str] = ()) -> Iterator[Entry]:
        self.reading.report.columns.setdefault("word", "the keys")
        return self._entry(line, word, {}, {"definition": [definition], "forms": [list(forms)]})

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

    def _entry(self, line: int, word: str, record: Record, values: Values) -> Iterator[Entry]:
        forms = cells.items(values["forms"]) if "forms" in values else []
        if "citation" in values and (citation := cells.first(values["citation"]).strip()):
            word, forms = citation, [word, *forms]
        # A headword that is nothing but a tag is about that tag.
        word = word if self._parts.is_urban else plain_text(word).strip() or word
        if "equivalents" in values:
            values["equivalents"] = [pair for pair in values["equivalents"] if pair[1] != word]
        senses = self._senses(line, record, values)
        return self.reading.entry(line, word, senses, forms, heading=parts.heading(word, values))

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
        for name in layout.strays:
            if self.key_counts:
                reason = f"key {name!r}, since its record has another for the same"
                self.reading.report.skip(reason, self.reading.place(self.line_of(name) or line))
        if "notes" in values:
            values["notes"] = [(columns.label(name), record[name]) for name in layout.roles["notes"]]
        if layout.translations:
            own = self._parts.translations_language
            values["examples"] = [
                parts.with_translations(
                    record[name],
                    [(code or own, record[by]) for by, code in layout.translations.get(name, ())],
                )
                for name in layout.roles["examples"]
            ]
        if layout.equivalents:
            values["equivalents"] = [
                pair for name, code in layout.equivalents for pair in cells.glosses(code, record[name])
            ]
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
            return [self._parts.sense(line, items[0], values, self.groups)]
        items = cells.flat([items, values.pop("senses", None)])
        if len(items) > 1:  # spare columns such as `Meaning 3` are mostly empty
            items = [item for item in items if not isinstance(item, str) or item.strip()]
        senses = []
        for item in items or [""] * ("glosses" in values):
            if isinstance(item, dict) and (whole := self._parts.restored(line, item)):
                senses.append(self._parts.marked_as(whole, values))
            elif isinstance(item, dict):
                own = self._values(line, item)
                shared = {"entry_id" if role == "id" else role: value for role, value in values.items()}
                joined = {
                    role: shared[role] + own[role] for role in columns.LISTS if role in own and role in shared
                }
                senses += self._senses(line, item, shared | own | joined) or [self.reading.sense("")]
            else:
                senses.append(self._parts.sense(line, cells.first(item), values, self.groups))
            if len(items) > 1:
                values = {role: value for role, value in values.items() if role not in FIRST_SENSE_ONLY}
        return senses
