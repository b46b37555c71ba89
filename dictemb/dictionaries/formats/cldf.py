"""CLDF dictionaries: tables of entries, senses and examples, with or without their metadata file."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator
from itertools import chain, islice, starmap
from pathlib import Path
from typing import Any, NamedTuple

from dictemb.dictionaries import limits
from dictemb.dictionaries.bundles import files_of
from dictemb.dictionaries.entry import Entry, Example, Heading, Media, Note, Place, Pronunciation
from dictemb.dictionaries.formats.delimited import rows
from dictemb.dictionaries.io.json_values import Scanner
from dictemb.dictionaries.languages import UNNAMED_DEFINITIONS, UNNAMED_HEADWORDS, code_for, short_code
from dictemb.dictionaries.markup import plain_text
from dictemb.dictionaries.reading import Reading
from dictemb.dictionaries.tabular import columns, table

SHARED = {"media": "mediareference|mediaids?", "notes": "comment|notes?|usage|encyclopedicinformation"}
# For each table, its usual file, and for each role its term of the CLDF ontology and its usual columns.
TABLES = {
    "EntryTable": (
        "entries.csv",
        {
            "id": "id",
            "word": "headword",
            "language": "languagereference|languageid",
            "pos": "partofspeech",
            "forms": ".*(?:variants?|variantforms?|citationform|plural|singular|dual)",
            "references": "entryids|seealso|mainentry|contains",
            "synonyms": "synonyms?",
            "antonyms": "antonyms?",
            "tags": "semanticdomains?",
            "pronunciations": "pronunciation|phonetic(?:form)?|ipa",
            "etymology": "etymolog(?:y|icalsource)|sourcelanguage",
            **SHARED,
        },
    ),
    "SenseTable": (
        "senses.csv",
        {
            "id": "id",
            "entry": "entryreference|entryid",
            "definition": "description",
            "gloss": "gloss",
            "glosses": r"alttranslation\d*",
            "tags": "semanticdomains?",
            "synonyms": "synonyms?",
            "antonyms": "antonyms?",
            "references": "seealso",
            "scientific_name": "scientificname",
            **SHARED,
        },
    ),
    "ExampleTable": (
        "examples.csv",
        {
            "examples": "primarytext",
            "senses": "senseids?",
            "meta": "metalanguagereference|metalanguageid",
            "translation": "translatedtext",
            "glosses": r"alttranslation\d*",
            "source": "corpusreference|source",
            "media": SHARED["media"],
        },
    ),
    "MediaTable": ("media.csv", {"id": "id", "path": "downloadurl|url", "type": "mediatype|mimetype"}),
    "LanguageTable": ("languages.csv", {"id": "id", "code": "iso639p3code", "name": "name"}),
}
REQUIRED = {"EntryTable": ("id", "word"), "SenseTable": ("entry", "definition")}
KEYS = ("id", "languageid")
LINKS = ("synonyms", "antonyms", "references")
LISTS = (*LINKS, "forms", "tags", "senses", "media")
_CODE = re.compile(r"[a-z]{2,3}(?:-\w+)*")


class Row(NamedTuple):
    line: int
    values: dict[
        str, list[str]
    ]  # by role; in `glosses` a text follows its language, and in `notes` its column

    def one(self, role: str) -> str:
        return "".join(self.values.get(role, ())[:1])

    def all(self, role: str) -> list[str]:
        return self.values.get(role, [])

    def pairs(self, role: str) -> list[tuple[str, str]]:
        return list(zip(self.all(role)[::2], self.all(role)[1::2], strict=True))


def read_cldf(reading: Reading) -> Iterator[Entry]:
    dataset = Dataset(reading)
    entries, senses = list(dataset.rows("EntryTable")), defaultdict(list)
    for row in dataset.rows("SenseTable"):
        senses[row.one("entry")].append(row)
    examples, meta = defaultdict[str, list[Row]](list), Counter[str]()
    for row in dataset.rows("ExampleTable"):
        if len(row.one("examples")) * len(row.all("senses")) > limits.MAX_RECORD:
            raise limits.too_large(reading.path, row.line)
        meta.update(row.all("meta"))
        for sense in row.all("senses"):
            examples[sense].append(row)
    files = {row.one("id"): row for row in dataset.rows("MediaTable")}

    def media(kind: str, *rows: Row) -> tuple[Media, ...]:
        named = (files[name] for row in rows for name in row.all("media") if name in files)
        return tuple(
            Media(each.one("path"))
            for each in named
            if each.one("path") and each.one("type").startswith(kind)
        )

    def example(row: Row) -> Example:
        translations = ((reading.definition_language or gloss, row.one("translation")), *row.pairs("glosses"))
        return Example(row.one("examples"), translations, row.one("source") or None, media("audio", row))

    known = {row.one("id"): row for row in dataset.rows("LanguageTable")}
    codes = {name: _code(name, known.get(name)) for name in {row.one("language") for row in entries}}
    language = reading.pick("language", Counter(codes[row.one("language")] for row in entries))
    stated = next((_code(name, known.get(name)) for name, _ in meta.most_common(1)), UNNAMED_HEADWORDS)
    gloss = stated if stated != UNNAMED_HEADWORDS else dataset.language or UNNAMED_DEFINITIONS
    reading.file_says(language, gloss)
    words = {row.one("id"): row.one("word")[: limits.MAX_HEADWORD] for row in entries}
    words = {row.one("id"): words.get(key, "") for key, found in senses.items() for row in found} | words
    reading.file = dataset.names["EntryTable"]
    for entry in entries:
        own = senses.pop(entry.one("id"), [])
        if codes[entry.one("language")] != language:
            reading.report.leave_out("entry in another language", entry.line)
            continue
        made = []
        for row in own:
            both = (row, entry) if row is own[0] else (row,)  # an entry's links go to its first sense
            links: dict[str, Any] = {
                role: [words.get(to, to) for each in both for to in each.all(role)] for role in LINKS
            }
            short = "" if "$" in row.one("gloss") else row.one("gloss").replace("_", " ")  # $ marks grammar
            definition, tag = plain_text(row.one("definition") or short), reading.definition_language or gloss
            made.append(
                reading.sense(
                    definition,
                    examples=list(map(example, examples.pop(row.one("id"), ()))),
                    tags=[name for each in both for name in each.all("tags")],
                    pos=entry.one("pos")[:100],
                    id=row.one("id") or None,
                    entry_id=entry.one("id") or None,
                    glosses=[(tag, definition), (tag, short), *row.pairs("glosses")],
                    pictures=media("image", *both),
                    scientific_name=row.one("scientific_name") or None,
                    notes=tuple(starmap(Note, row.pairs("notes"))),
                    place=Place(row.line, dataset.names["SenseTable"]),
                    **links,
                )
            )
        spoken = [*map(Pronunciation, entry.all("pronunciations"))]
        spoken += [Pronunciation(sounds=sounds) for sounds in [media("audio", entry, *own)] if sounds]
        heading = Heading(
            tuple(spoken),
            etymology=plain_text("; ".join(entry.all("etymology"))) or None,
            notes=tuple(starmap(Note, entry.pairs("notes"))),
        )
        yield from reading.entry(entry.line, entry.one("word"), made, entry.all("forms"), heading=heading)
    for row in chain(*senses.values()):
        reading.report.skip("sense whose entry does not exist", Place(row.line, dataset.names["SenseTable"]))


def _code(name: str, row: Row | None) -> str:
    """A language's id is the dataset's own choice. Often it is an ISO code, or a Glottocode."""
    codes = (code for code in (row.one("code") if row else "", name) if _CODE.fullmatch(code))
    return short_code(next(codes, None) or code_for(row.one("name") if row else name))


class Dataset:
    def __init__(self, reading: Reading) -> None:
        self._reading = reading
        self._folder = reading.path if reading.path.is_dir() else reading.path.parent
        self.names: dict[str, str] = {}  # of each table's file
        self._files = files_of(reading.path)
        self._about = {} if reading.path.is_dir() else _map(Scanner(reading).value())
        module = _term(self._about.get("dc:conformsTo"))
        if module not in ("", "Dictionary", "Generic"):
            raise reading.error(
                None,
                f"this is a CLDF {module}, which has no entries with senses. Only a CLDF Dictionary is read. "
                "To read one of its tables, name that file and its columns.",
            )
        contexts = map(_map, _list(self._about.get("@context")))
        self.language = next(
            (short_code(_text(each["@language"])) for each in contexts if "@language" in each), None
        )
        licence = self._about.get("dc:license")
        reading.report.licence = (
            _text(_map(licence).get("url") or _map(licence).get("name") or licence) or None
        )

    def rows(self, kind: str) -> Iterator[Row]:
        usual, patterns = TABLES[kind]
        tables = [*map(_map, _list(self._about.get("tables")))]
        about = next((each for each in tables if _term(each.get("dc:conformsTo")) == kind), None)
        about = about or next((each for each in tables if each.get("url") == usual), {})
        if (path := self._file(_text(about.get("url")) or usual, kind, is_named=bool(about))) is None:
            return
        part = self._reading.beside(path)
        self.names[kind] = path.name
        dialect = _map(about.get("dialect") or self._about.get("dialect"))
        found = _in_dialect(part, dialect)
        declared = map(_map, _list(_map(about.get("tableSchema")).get("columns")))
        schema = {_text(column.get("name")): column for column in declared if not column.get("virtual")}
        headers = _count(dialect.get("headerRowCount", dialect.get("header", True)))
        line, names = next(iter(list(islice(found, headers))), (1, [] if headers else list(schema)))
        schema = {title: c for c in schema.values() for title in map(_text, _list(c.get("titles")))} | schema
        places = [
            (at, role, column)
            for at, name in enumerate(names[:256])
            if (role := _role(patterns, name, column := schema.get(name, {})))
        ]
        places.sort(key=lambda place: "propertyUrl" not in place[2])
        roles = {role: [names[at] for at, own, _ in places if own == role] for _, role, _ in places}
        if missing := [role for role in REQUIRED.get(kind, ()) if role not in roles]:
            wanted = patterns[missing[0]].rpartition("|")[2]
            raise part.error(
                line, f"a CLDF {kind} needs the column {wanted!r}. Found: {', '.join(names[:30]):.300}."
            )
        if kind in (*REQUIRED, "ExampleTable"):
            self._reading.report.use(roles, [name for name in names if columns.plain(name) not in KEYS])
        # A column inherits `null` from its schema, its table and the whole dataset.
        above = (_map(about.get("tableSchema")), about, self._about)
        nulls = {
            at: next((_list(each["null"]) for each in (column, *above) if "null" in each), [])
            for at, _, column in places
        }
        for line, cells in found:
            if "".join(cells[len(names) :]).strip():
                part.report.skip(
                    f"row of {path.name} with more cells than the header", Place(line, path.name)
                )
                continue
            values: dict[str, list[str]] = {}
            for at, role, column in places:
                if at < len(cells) and (cell := cells[at].strip()) and cell not in nulls[at]:
                    items = [names[at], cell] if role == "notes" else _items(role, column, cell)
                    values.setdefault(role, []).extend(items)
            yield Row(line, values)

    def _file(self, url: str, kind: str, is_named: bool) -> Path | None:
        """Only the files of the dataset's own folder are opened, whatever address the metadata gives."""
        paths = (self._folder / f"{url}{packed}" for packed in ("", ".zip", ".gz"))
        if path := next((path for path in paths if path in self._files), None):
            return path
        if kind in REQUIRED:
            raise self._reading.error(None, f"its {kind}, {url[:200]}, is not in its folder. Copy it there.")
        if is_named:
            self._reading.note(f"The {kind}, {url[:200]}, is not in the dataset's folder, and is not read.")
        return None


def _in_dialect(part: Reading, dialect: dict[str, Any]) -> Iterator[table.Row]:
    """The rows of a table, without what CSVW's dialect says to pass over."""
    delimiter, comment = _text(dialect.get("delimiter")), _text(dialect.get("commentPrefix"))
    separators = ",\t;" + (delimiter if len(delimiter) == 1 and delimiter not in '"\r\n' else "")
    above, beside = (_count(dialect.get(key)) for key in ("skipRows", "skipColumns"))

    def is_data(row: table.Row) -> bool:
        return row[0] > above and table.is_filled(row) and not (comment and row[1][0].startswith(comment))

    found = rows(part, lambda start: next((len(row[1]) for row in start if is_data(row)), 0), separators)
    return ((line, cells[beside:]) for line, cells in filter(is_data, found))


def _role(patterns: dict[str, str], name: str, column: dict[str, Any]) -> str | None:
    keys = (_term(column.get("propertyUrl")).lower(), columns.plain(name[:100]))
    return next(
        (role for key in keys for role, pattern in patterns.items() if re.fullmatch(pattern, key)), None
    )


def _items(role: str, column: dict[str, Any], cell: str) -> list[str]:
    if role == "glosses":  # Dictionaria gives the language as the column's title, if at all
        named = (
            _text(column.get("lang")) or code_for(_text(title)) for title in _list(column.get("titles") or "")
        )
        return [next(named, None) or UNNAMED_DEFINITIONS, cell]
    separator = _text(column.get("separator")).strip() or _text(column.get("separator")) or ";"
    return [item.strip() for item in cell.split(separator) if item.strip()] if role in LISTS else [cell]


def _term(address: Any) -> str:
    return _text(address).rpartition("#")[2][:100]


# The metadata is whatever its author wrote, so no value is sure to be of its stated type.
def _map(value: Any) -> dict[str, Any]:
    return value if isinstance(value, dict) else {}


def _list(value: Any) -> list[Any]:
    return value if isinstance(value, list) else [] if value is None else [value]


def _count(value: Any) -> int:
    return min(max(value, 0), 10_000) if isinstance(value, int) else 0


def _text(value: Any) -> str:
    return value if isinstance(value, str) else ""
