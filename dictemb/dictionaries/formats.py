"""The table of formats, and reading a dictionary in any of them."""

import logging
from collections.abc import Iterable, Iterator

from dictemb.dictionaries import streams
from dictemb.dictionaries.entry import Entry, Sense
from dictemb.dictionaries.json_records import json_lines
from dictemb.dictionaries.reading import Reading
from dictemb.dictionaries.records import RecordReader
from dictemb.dictionaries.report import Report
from dictemb.dictionaries.source import Source, check_exists
from dictemb.dictionaries.wiktextract import read_wiktextract
from dictemb.dictionaries.wordnet import read_wordnet

__all__ = ["Report", "merged", "read"]

log = logging.getLogger(__name__)


def read_json_lines(reading: Reading) -> Iterator[Entry]:
    reader = RecordReader(reading)
    for line, record in json_lines(reading):
        for item in record.get("list", [record]):
            yield from reader.entry(line, item)


FORMATS = {"wordnet": read_wordnet, "wiktextract": read_wiktextract, "jsonl": read_json_lines}


def read(source: Source, report: Report | None = None) -> Iterator[Entry]:
    """Stream the entries. A headword may come again later. With no `report`, what is skipped is logged."""
    check_exists(source.path)
    reading = Reading(source, report or Report())
    if source.path.is_dir() or streams.members(source.path):
        name = "wordnet"
    else:
        name = "wiktextract" if b'"glosses"' in streams.head(source.path) else "jsonl"
    reading.report.format = name
    for entry in FORMATS[name](reading):
        reading.report.entries += 1
        reading.report.senses += len(entry.senses)
        yield entry
    if not reading.report.senses:
        raise reading.error(None, "there is no entry with a definition.")
    if report is None:
        for line in reading.report.summary():
            log.warning("%s: %s", source.path.name, line)


def merged(entries: Iterable[Entry]) -> list[Entry]:
    """One entry per headword, in the order of first appearance."""
    groups: dict[str, list[Entry]] = {}
    for entry in entries:
        groups.setdefault(entry.word, []).append(entry)
    return [group[0] if len(group) == 1 else _joined(group) for group in groups.values()]


def _joined(group: list[Entry]) -> Entry:
    senses: list[Sense] = [sense for entry in group for sense in entry.senses]
    forms = dict.fromkeys(form for entry in group for form in entry.forms)
    return Entry(group[0].word, tuple(senses), group[0].language, tuple(forms))
