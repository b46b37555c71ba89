"""What PyGlossary writes about a dictionary, above the rows of a CSV file or among the keys of a JSON map."""

import re
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from dictemb.dictionaries.languages import short_code
from dictemb.dictionaries.reading import Reading
from dictemb.dictionaries.tabular.cells import word_set
from dictemb.dictionaries.tabular.columns import Usual, usual

COLUMNS = {"1": Usual("word", 0, None), "2": Usual("definition", 0, None), "3": Usual("forms", 0, None)}
_USUAL_KEYS = word_set("name title bookname sourcelang targetlang author copyright license description")
_KEY = re.compile(r"##?([A-Za-z][\w-]*)")


class Info(NamedTuple):
    values: dict[str, str]
    lines: set[int]


def of_rows(rows: Sequence[tuple[int, list[str]]]) -> Info:
    keyed = [at for at, (_, cells) in enumerate(rows) if _KEY.fullmatch(cells[0].strip())]
    # They stand together, at the top or below a title.
    run = [at for step, at in enumerate(keyed) if at == keyed[0] + step and keyed[0] < 5]
    above = rows[: run[-1] + 1] if run else []
    values = {rows[at][1][0].strip("# ").lower(): "".join(rows[at][1][1:2]).strip() for at in run}
    is_header = len(run) == 1 and any(usual(cell).role for cell in rows[run[0]][1][1:])  # `#name,meaning`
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
