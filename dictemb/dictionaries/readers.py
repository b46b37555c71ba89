"""The table of formats, and reading a dictionary in any of them."""

import logging
from collections.abc import Callable, Iterable, Iterator

from dictemb.dictionaries.entry import Entry
from dictemb.dictionaries.formats.delimited import read_delimited
from dictemb.dictionaries.formats.json_shapes import read_json, read_json_lines
from dictemb.dictionaries.formats.lift import read_lift
from dictemb.dictionaries.formats.lmf import read_lmf
from dictemb.dictionaries.formats.mdf import read_mdf
from dictemb.dictionaries.formats.tei import read_tei
from dictemb.dictionaries.formats.wiktextract import read_wiktextract
from dictemb.dictionaries.formats.wordnet import read_wordnet
from dictemb.dictionaries.formats.workbook import read_workbook
from dictemb.dictionaries.reading import Reading
from dictemb.dictionaries.recognise import recognise
from dictemb.dictionaries.report import Report
from dictemb.dictionaries.source import Source, check_exists, option
from dictemb.errors import DictembError

__all__ = ["FORMATS", "Report", "merged", "read"]

log = logging.getLogger(__name__)

FORMATS: dict[str, Callable[[Reading], Iterator[Entry]]] = {
    "csv": read_delimited,
    "tsv": read_delimited,
    "xlsx": read_workbook,
    "json": read_json,
    "jsonl": read_json_lines,
    "lift": read_lift,
    "mdf": read_mdf,
    "lmf": read_lmf,
    "tei": read_tei,
    "wiktextract": read_wiktextract,
    "wordnet": read_wordnet,
}
# What the named dictionaries may come as. Urban Dictionary's dumps are ordinary tables or JSON.
EXPECTED = {
    "wordnet": ("wordnet", "lmf"),
    "wiktionary": ("wiktextract",),
    "urban": ("csv", "xlsx", "json", "jsonl"),
}


def read(source: Source, report: Report | None = None) -> Iterator[Entry]:
    """Stream the entries. A headword may come again later. With no `report`, what is skipped is logged."""
    check_exists(source.path)
    reading = Reading(source, report or Report())
    name = reading.report.format = _format(reading)
    for entry in FORMATS[name](reading):
        reading.report.entries += 1
        reading.report.senses += len(entry.senses)
        yield entry
    skipped = reading.report.summary()
    if not reading.report.senses:
        raise reading.error(
            None,
            f"read as {name}, it has no entry with a definition. {''.join(f'{line}. ' for line in skipped)}"
            f"Fill in the definitions, or, if the format is another, set {option('format', 'NAME')}.",
        )
    if report is None:
        for line in skipped:
            log.warning("%s: %s", source.path.name, line)


def merged(entries: Iterable[Entry]) -> list[Entry]:
    """One entry per headword, in the order of first appearance."""
    groups: dict[str, list[Entry]] = {}
    for entry in entries:
        groups.setdefault(entry.word, []).append(entry)
    return [group[0] if len(group) == 1 else _joined(group) for group in groups.values()]


def _joined(group: list[Entry]) -> Entry:
    senses = tuple(sense for entry in group for sense in entry.senses)
    forms = dict.fromkeys(form for entry in group for form in entry.forms)
    return Entry(group[0].word, senses, group[0].language, tuple(forms))


def _format(reading: Reading) -> str:
    source = reading.source
    if source.format and source.format.lower() not in FORMATS:
        raise DictembError(
            f"The format {source.format!r} is not known. The formats are {', '.join(FORMATS)}."
        )
    found = recognise(reading)
    if source.format and not source.path.is_dir():
        return source.format.lower()
    if found not in EXPECTED.get(source.name, (found,)):
        raise reading.error(
            None,
            f"this looks like {found}, but the dictionary {source.name!r} comes as "
            f"{' or '.join(EXPECTED[source.name])}. Check the path, or use dictionary=file.",
        )
    return found
