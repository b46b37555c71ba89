"""What PyGlossary writes about a dictionary, above the rows of a CSV file or among the keys of a JSON map."""

import re
from collections.abc import Mapping, Sequence
from itertools import takewhile
from typing import NamedTuple

from dictemb.dictionaries.languages import short_code
from dictemb.dictionaries.reading import Reading
from dictemb.dictionaries.tabular.cells import word_set
from dictemb.dictionaries.tabular.columns import Usual

COLUMNS = {"1": Usual("word", 0, None), "2": Usual("definition", 0, None), "3": Usual("forms", 0, None)}
_USUAL_KEYS = word_set("name title bookname sourcelang targetlang author copyright license description")
_KEY = re.compile(r"##?([A-Za-z][\w-]*)")


class Info(NamedTuple):
    values: dict[str, str]
    lines: set[int]


def of_rows(rows: Sequence[tuple[int, list[str]]]) -> Info:
    above = list(takewhile(lambda row: _KEY.fullmatch(row[1][0]) and not any(row[1][2:]), rows))
    values = {cells[0].lstrip("#").lower(): "".join(cells[1:2]) for _, cells in above}
    is_header = len(above) == 1 and values.get("name", "").lower() in ("definition", "description", "meaning")
    if is_header or _USUAL_KEYS.isdisjoint(values):
        return Info({}, set())
    after = (
        rows[len(above)][0] if len(above) < len(rows) else above[-1][0] + 1
    )  # A value may have several lines.
    return Info(values, set(range(1, after)))


def of_keys(start: Mapping[str, object]) -> dict[str, str]:
    found = {key[2:].lower(): str(value) for key, value in start.items() if is_key(key)}
    return {} if _USUAL_KEYS.isdisjoint(found) else found


def is_key(key: str) -> bool:
    return key.startswith("##") and bool(_KEY.fullmatch(key))


def take(reading: Reading, values: Mapping[str, str]) -> None:
    stated = [short_code(values[key]) if values.get(key) else None for key in ("sourcelang", "targetlang")]
    if any(stated):
        reading.file_says(*stated)
    reading.report.licence = reading.report.licence or values.get("license") or values.get("copyright")
