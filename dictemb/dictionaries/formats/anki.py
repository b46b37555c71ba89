"""Anki's "Notes in Plain Text", with the `#key:value` lines of its newer versions, or without."""

import re
from collections import Counter
from collections.abc import Iterator
from itertools import chain, islice, takewhile

from dictemb.dictionaries import limits
from dictemb.dictionaries.articles import html_lines
from dictemb.dictionaries.entry import Entry
from dictemb.dictionaries.formats.delimited import SEPARATORS, Rows
from dictemb.dictionaries.markup import from_html, without_html
from dictemb.dictionaries.reading import Reading
from dictemb.dictionaries.tabular import columns, table
from dictemb.dictionaries.tabular.cells import paths
from dictemb.dictionaries.tabular.choosing.choice import ROWS_JUDGED, choose
from dictemb.dictionaries.tabular.choosing.content import Column, judged, kind_of
from dictemb.dictionaries.tabular.columns import NOTE, Usual
from dictemb.dictionaries.tabular.records import RecordReader

NAMED = {"tab": "\t", "comma": ",", "semicolon": ";", "space": " ", "pipe": "|", "colon": ":"}
SPECIAL = {"guid column": "guid", "notetype column": "notetype", "deck column": "deck", "tags column": "tags"}
STATED = {"guid": Usual("id", 0, None), "notetype": NOTE, "deck": NOTE}
MAX_FIELDS = 256  # as in a workbook
_SETTING = re.compile(r"#([\w ]+):(.*)")
# Sounds, boxes to type in, and the front of a card where its back repeats it.
_NOT_TEXT = re.compile(r"\[sound:[^\[\]]*\]|\[\[type:[^\[\]]*\]\]|\A.*<hr id=\W?answer\W?>", re.DOTALL)
_CLOZE = re.compile(r"\{\{c\d+::")


def read_anki(reading: Reading) -> Iterator[Entry]:
    head = reading.head.lstrip().split("\n")
    comments = next((at for at, line in enumerate(head) if not line.startswith("#")), len(head))
    matches = filter(None, map(_SETTING.match, head[:comments]))
    settings = {match[1].strip().lower(): match[2] for match in matches}
    separator = _separator(reading, settings.get("separator", ""), "".join(head[comments:][:1]))
    above = reading.head.count("\n", 0, len(reading.head) - len(reading.head.lstrip())) + comments
    lines = ("\n" if at < above else line for at, line in enumerate(reading.lines()))
    rows = _notes(reading, Rows(reading, reading.report, lines, separator))
    start = list(islice(rows, ROWS_JUDGED))
    to_text = html_lines if settings.get("html", "").strip().lower().startswith("true") else without_html
    if not start:
        return
    reader = RecordReader(reading)
    names = _names(reader, settings, separator, [cells for _, cells in start])
    texts = [[to_text(_NOT_TEXT.sub("", cell)) for cell in cells] for _, cells in start]
    fields = [
        Column(name, [row[at] if at < len(row) else "" for row in texts]) for at, name in enumerate(names)
    ]
    stated = {name: said for name, said in STATED.items() if name in names}
    reader.adopt(start[0][0], choose(fields, reading.source, reader.named, stated, in_order=True))
    reader.layout(start[0][0], names, [*columns.REQUIRED, *reader.named])
    common = settings.get("tags", "")[: limits.MAX_HEADWORD].split()
    tags = reader.roles(names).get("tags", ["tags"])[0]
    for line, cells in chain(start, rows):
        record: dict[str, str | list[str]] = dict.fromkeys(names, "")
        record |= {name: to_text(_NOT_TEXT.sub("", cell)) for name, cell in zip(names, cells, strict=False)}
        if "guid" in record:  # made of any printable characters
            record["guid"] = "".join(cells[names.index("guid") :][:1])
        record[tags] = [*str(record.get(tags, "")).split(), *common]
        yield from reader.entry(line, record | _media(dict(zip(names, cells, strict=False)), reader))
    reader.finish()


def _notes(reading: Reading, rows: Rows) -> Iterator[table.Row]:
    for line, cells in filter(table.is_filled, rows):
        if rows.raw.startswith("#"):  # Anki puts a field that starts so in quotes.
            reading.report.leave_out("comment", line)
        elif any(map(_CLOZE.search, cells)) and _is_cloze(cells):
            reading.report.leave_out("cloze note, which has no headword", line)
        else:
            yield line, cells


def _is_cloze(cells: list[str]) -> bool:
    """A vocabulary note may have a gap in its example. A cloze note has no word and meaning before that."""
    before = takewhile(lambda cell: not _CLOZE.search(cell), cells)
    return sum(kind_of(judged(cell)) == "text" for cell in before) < 2 or "Cloze" in cells


def _media(fields: dict[str, str], reader: RecordReader) -> dict[str, str | list[str]]:
    """The sounds and pictures within the headword's and the definition's fields, or alone in a field."""
    found: dict[str, list[str]] = {}
    for name, cell in fields.items():
        is_embedded = "[sound:" in cell or "<img" in cell
        role = next(iter(reader.roles([name])), None) if is_embedded else None
        if is_embedded and (
            role in columns.REQUIRED or (role != "notes" and not from_html(_NOT_TEXT.sub("", cell)).strip())
        ):
            for path in paths(cell):
                found.setdefault("sound" if f"[sound:{path}]" in cell else "picture", []).append(path)
    return dict(found)


def _separator(reading: Reading, stated: str, first_row: str) -> str:
    stated = reading.source.separator or stated
    # A spreadsheet pads the line with empty cells.
    named = NAMED.get(stated.strip("\t,; ").lower().replace("\\t", "tab"), stated[:1])
    if named == '"' or named.isalnum():
        raise reading.error(
            1, f"the separator {stated[:20]!r} is not one of {', '.join(NAMED)}. Mend that line."
        )
    # It may also have saved the rows with a separator of its own.
    return next((each for each in named + SEPARATORS if each in first_row), named or "\t")


def _names(
    reader: RecordReader, settings: dict[str, str], separator: str, start: list[list[str]]
) -> list[str]:
    """Anki does not export its fields' names, so most go by their numbers."""
    given = [name.strip() for name in settings["columns"].split(separator)] if "columns" in settings else []
    names = [str(at + 1) for at in range(min(max(len(given), *map(len, start), 2), MAX_FIELDS))]
    asked = set(reader.named.values())
    special = {settings[key].strip("\t,; "): name for key, name in SPECIAL.items() if key in settings}
    counts = Counter(given)
    for at, number in enumerate(names):
        stated = given[at] if at < len(given) and counts[given[at]] == 1 else ""
        names[at] = number if number in asked else special.get(number) or stated or number
    return names
