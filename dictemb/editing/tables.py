"""A table that is no dictionary: a review, a list of domains, or a list of words."""

from collections.abc import Collection
from pathlib import Path

from dictemb.dictionaries.cleaning import clean
from dictemb.dictionaries.formats import delimited
from dictemb.dictionaries.io import streams
from dictemb.dictionaries.io.sheets import sheets
from dictemb.dictionaries.reading import Reading
from dictemb.dictionaries.report import Report
from dictemb.dictionaries.source import Source
from dictemb.dictionaries.tabular.columns import plain
from dictemb.dictionaries.tabular.table import Row, is_filled
from dictemb.errors import DictembError


def tables(path: Path, names: Collection[str]) -> dict[str, list[Row]]:
    """The filled rows of each sheet. A text file is split where that shows most of the column `names`."""

    def fit(rows: list[Row]) -> tuple[int, int]:
        named = max((sum(plain(cell) in names for cell in cells) for _, cells in rows), default=0)
        return named, min((len(cells) for _, cells in rows), default=0)

    reading = Reading(Source(path), Report())
    if streams.is_workbook(path):
        found = {name: sheet.rows for name, sheet in sheets(reading).items()}
    else:
        found = {"": list(filter(is_filled, delimited.rows(reading, fit)))}
    if skipped := reading.report.summary():
        raise DictembError(f"{path} cannot be read whole. {skipped[0]}. Mend it, or save it again.")
    return {name: [(line, list(map(clean, cells))) for line, cells in rows] for name, rows in found.items()}
