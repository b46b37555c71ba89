"""Anki's "Notes in Plain Text", with the `#key:value` lines of its newer versions, or without."""

import re
from collections import Counter
from collections.abc import Iterator
from itertools import chain, islice

from dictemb.dictionaries import limits
from dictemb.dictionaries.articles import html_lines
from dictemb.dictionaries.entry import Entry
from dictemb.dictionaries.formats.delimited import SEPARATORS, Rows
from dictemb.dictionaries.markup import without_html
from dictemb.dictionaries.reading import Reading
from dictemb.dictionaries.source import option
from dictemb.dictionaries.tabular import columns, table
from dictemb.dictionaries.tabular.records import RecordReader

NAMED = {"tab": "\t", "comma": ",", "semicolon": ";", "space": " ", "pipe": "|", "colon": ":"}
SPECIAL = {"guid column": "guid", "notetype column": "notetype", "deck column": "deck", "tags column": "tags"}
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
    rows = filter(table.is_filled, Rows(reading, reading.report, lines, separator))
    start = list(islice(rows, table.ROWS_SEARCHED))
    to_text = html_lines if settings.get("html", "").strip().lower().startswith("true") else without_html
    if not start:
        return
    reader = RecordReader(reading)
    names = _names(
        reader, settings, separator, [[to_text(_NOT_TEXT.sub("", c)) for c in row] for _, row in start]
    )
    common = settings.get("tags", "")[: limits.MAX_HEADWORD].split()
    word, tags = reader.roles(names)["word"][0], reader.roles(names).get("tags", ["tags"])[0]
    for line, cells in chain(start, rows):
        record: dict[str, str | list[str]] = dict.fromkeys(names, "")
        record |= {name: to_text(_NOT_TEXT.sub("", cell)) for name, cell in zip(names, cells, strict=False)}
        if _CLOZE.search(str(record[word])):
            reading.report.leave_out("cloze note, which has no headword", line)
            continue
        if "guid" in record:  # made of any printable characters
            record["guid"] = "".join(cells[names.index("guid") :][:1])
        record[tags] = [*str(record.get(tags, "")).split(), *common]
        yield from reader.entry(line, record)
    reader.finish()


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
    """Anki does not export its fields' names. By default, the first two that hold words are read."""
    given = [name.strip() for name in settings["columns"].split(separator)] if "columns" in settings else []
    names = [str(at + 1) for at in range(min(max(len(given), *map(len, start), 2), MAX_FIELDS))]
    asked = set(reader.named.values())
    special = {settings[key].strip("\t,; "): name for key, name in SPECIAL.items() if key in settings}
    counts = Counter(given)
    for at, number in enumerate(names):
        stated = given[at] if at < len(given) and counts[given[at]] == 1 else ""
        names[at] = number if number in asked else special.get(number) or stated or number
    roles = reader.roles(names)
    worded = {at for cells in start for at, cell in enumerate(cells) if any(map(str.isalpha, cell))}
    taken = {*SPECIAL.values(), *chain(*roles.values())}
    free = [name for at, name in enumerate(names) if at in worded and name not in taken]
    guessed = dict(zip([role for role in columns.REQUIRED if role not in roles], free, strict=False))
    if len(free) > len(guessed) > 0:
        read = " and ".join(f"field {name} as the {role}" for role, name in guessed.items())
        reader.reading.note(f"Read {read}. For another, set {option('columns.definition', 'NUMBER')}.")
    reader.named.update(guessed | ({"id": "guid"} if "guid" in names and "id" not in roles else {}))
    reader.layout(1, names, [*columns.REQUIRED, *reader.named])
    return names
