"""The table of formats, and reading a dictionary in any of them."""

import logging
from collections.abc import Callable, Iterator
from contextlib import nullcontext
from importlib import import_module

from dictemb.dictionaries import bundles
from dictemb.dictionaries.documents.parsing import PARSERS
from dictemb.dictionaries.entry import Entry
from dictemb.dictionaries.reading import Reading
from dictemb.dictionaries.recognise import recognise
from dictemb.dictionaries.report import Report
from dictemb.dictionaries.source import Source, check_exists, option
from dictemb.errors import DictembError

__all__ = ["FORMATS", "Report", "read"]

log = logging.getLogger(__name__)

FEW = 5  # odd lines, which never refuse a file

Reader = Callable[[Reading], Iterator[Entry]]


def _reader(module: str, function: str) -> Reader:
    """Imported when it is used, so that no file waits for the parsers of the other formats."""
    return lambda reading: getattr(import_module(f"{__package__}.formats.{module}"), function)(reading)


FORMATS: dict[str, Reader] = {
    "csv": _reader("delimited", "read_delimited"),
    "tsv": _reader("delimited", "read_delimited"),
    "xlsx": _reader("workbook", "read_workbook"),
    "json": _reader("json_shapes", "read_json"),
    "jsonl": _reader("json_shapes", "read_json_lines"),
    "yaml": _reader("yaml_shapes", "read_yaml"),
    **dict.fromkeys(PARSERS, _reader("documents", "read_document")),
    "folder": _reader("documents", "read_folder"),
    "yomitan": _reader("yomitan", "read_yomitan"),
    "lift": _reader("lift", "read_lift"),
    "mdf": _reader("mdf", "read_mdf"),
    "lmf": _reader("lmf", "read_lmf"),
    "tei": _reader("tei", "read_tei"),
    "cldf": _reader("cldf", "read_cldf"),
    "tbx": _reader("tbx", "read_tbx"),
    "skos": _reader("skos", "read_skos"),
    "obo": _reader("obo", "read_obo"),
    "stardict": _reader("stardict", "read_stardict"),
    "dictd": _reader("dictd", "read_dictd"),
    "tabfile": _reader("tabfile", "read_tabfile"),
    "anki": _reader("anki", "read_anki"),
    "cedict": _reader("cedict", "read_cedict"),
    "jmdict": _reader("jmdict", "read_jmdict"),
    "wiktextract": _reader("wiktextract", "read_wiktextract"),
    "wordnet": _reader("wordnet", "read_wordnet"),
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
    name, bundle = _format(reading)
    reading.report.format = name
    with bundles.opened(bundle) if bundle else nullcontext(source.path) as path:
        for entry in FORMATS[name](reading if path == source.path else reading.beside(path)):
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
    is_stated = source.format or source.layout or source.separator
    if reading.report.unparsed > max(reading.report.entries, FEW) and not is_stated:
        raise reading.error(
            None,
            f"read as {name}, most of it is not understood, and its entries number only "
            f"{reading.report.entries:,}. {''.join(f'{line}. ' for line in skipped)}"
            f"Mend those lines or, to read it without them, set {option('format', name)}.",
        )
    if report is None:
        for line in skipped:
            log.warning("%s: %s", source.path.name, line)


def _format(reading: Reading) -> tuple[str, bundles.Bundle | None]:
    source = reading.source
    if source.format and source.format.lower() not in FORMATS:
        raise DictembError(
            f"The format {source.format!r} is not known. The formats are {', '.join(FORMATS)}."
        )
    bundle = bundles.find(source.path)
    found = bundle.format if bundle else recognise(reading)
    if source.format and source.format.lower() != found and not source.path.is_dir():
        return source.format.lower(), None
    if not source.format and found not in EXPECTED.get(source.name, (found,)):
        raise reading.error(
            None,
            f"this looks like {found}, but the dictionary {source.name!r} comes as "
            f"{' or '.join(EXPECTED[source.name])}. Check the path, or use dictionary=file.",
        )
    return found, bundle
